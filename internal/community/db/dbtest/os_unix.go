//go:build unix

package dbtest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

const (
	kill   = syscall.SIGKILL
	freeze = syscall.SIGSTOP
	thaw   = syscall.SIGCONT

	nobody = 65534 // PostgreSQL refuses to run as root
)

func giveToServer(dir string) error {
	if os.Geteuid() != 0 {
		return nil
	}
	return os.Chown(dir, nobody, nobody)
}

func runAsServer(cmd *exec.Cmd) {
	if os.Geteuid() == 0 {
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
}

// signalServer signals a server and its children. Each child leads a process group of its own, so they
// are found in /proc, with the server stopped so that it starts no more.
func signalServer(server int, signal syscall.Signal) {
	_ = syscall.Kill(server, syscall.SIGSTOP)
	files, _ := filepath.Glob("/proc/[0-9]*/status")
	for _, file := range files {
		status, _ := os.ReadFile(file)
		if child, err := strconv.Atoi(filepath.Base(filepath.Dir(file))); err == nil &&
			strings.Contains(string(status), "\nPPid:\t"+strconv.Itoa(server)+"\n") {
			_ = syscall.Kill(child, signal)
		}
	}
	_ = syscall.Kill(server, signal)
}
