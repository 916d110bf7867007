package testkit

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"
)

func tieToParent(cmd *exec.Cmd) {
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = new(syscall.SysProcAttr)
	}
	cmd.SysProcAttr.Setpgid = !cmd.SysProcAttr.Setsid // A new session is a new group already.
	cmd.SysProcAttr.Pdeathsig = syscall.SIGKILL
}

func killGroup(leader *os.Process) {
	_ = syscall.Kill(-leader.Pid, syscall.SIGKILL)
}

// parentStderr opens the parent's standard error. A pipe or a terminal can be opened
// anew, but a file's offset must be shared, or the parent would write over ours.
func parentStderr() (*os.File, error) {
	path := fmt.Sprintf("/proc/%d/fd/2", os.Getppid())
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() && info.Mode()&os.ModeSocket == 0 {
		return os.OpenFile(path, os.O_WRONLY, 0)
	}
	parent, err := unix.PidfdOpen(os.Getppid(), 0)
	if err != nil {
		return nil, err
	}
	defer unix.Close(parent)
	shared, err := unix.PidfdGetfd(parent, 2, 0)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(shared), path), nil
}
