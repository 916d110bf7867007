//go:build unix

package engine

import (
	"os"
	"syscall"
)

// groupAttributes put a child in a process group of its own, which its children then share.
func groupAttributes() *syscall.SysProcAttr {
	attributes := &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(attributes)
	return attributes
}

func killGroup(child *os.Process) {
	_ = syscall.Kill(-child.Pid, syscall.SIGKILL) // fails only if none of them is left
}
