//go:build !linux

package testkit

import (
	"errors"
	"os"
	"os/exec"
)

// tieToParent leaves the child in the test's process group, where Ctrl-C reaches it.
func tieToParent(*exec.Cmd) {}

func killGroup(leader *os.Process) {
	_ = leader.Kill()
}

func parentStderr() (*os.File, error) { return nil, errors.ErrUnsupported }
