package solver

import (
	"syscall"
	"unsafe"
)

// preferHugePages spares the table's scattered reads most of their walks through the page tables.
func (t table) preferHugePages() {
	memory := unsafe.Slice((*byte)(unsafe.Pointer(&t[0])), len(t)*bucketBytes) //nolint:gosec // only its address and length are used
	_ = syscall.Madvise(memory, syscall.MADV_HUGEPAGE)                         // the table works without
}
