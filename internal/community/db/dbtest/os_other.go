//go:build !unix

package dbtest

import "os/exec"

// Only Unix can freeze a process. Elsewhere the server's children end when they find it gone.
const kill, freeze, thaw = 0, 0, 0

func giveToServer(string) error { return nil }

func runAsServer(*exec.Cmd) {}

func signalServer(int, int) {}
