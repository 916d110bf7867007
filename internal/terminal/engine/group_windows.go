package engine

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

func groupAttributes() *syscall.SysProcAttr { return nil }

func killGroup(child *os.Process) {
	// Once a child has been waited for, its id may be another process's.
	if err := child.Signal(syscall.Signal(0)); errors.Is(err, syscall.EWINDOWS) {
		_ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(child.Pid)).Run()
		_ = child.Kill()
	}
}
