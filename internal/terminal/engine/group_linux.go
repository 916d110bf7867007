package engine

import "syscall"

// dieWithParent covers even a kill -9 of this process.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }
