//go:build unix && !linux

package engine

import "syscall"

// dieWithParent cannot be arranged here. An engine whose parent is killed sees its input end.
func dieWithParent(*syscall.SysProcAttr) {}
