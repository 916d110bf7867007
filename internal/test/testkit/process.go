package testkit

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"testing"
	"time"
)

// A Process is a child that is killed, with its own children, when the test ends.
// On Linux it also dies if the test binary does, as by a panic or a timeout.
type Process struct {
	tb     testing.TB
	cmd    *exec.Cmd
	output *transcript
	exited chan struct{}
}

// Start runs cmd. Whichever of its standard output and error is unset goes to
// Output, whose end is logged if the test fails.
func Start(tb testing.TB, cmd *exec.Cmd) *Process {
	tb.Helper()
	output := new(transcript)
	tb.Cleanup(func() { output.logOnFailure(tb, filepath.Base(cmd.Path)) })
	process := start(tb, cmd, output)
	tb.Cleanup(process.Kill)
	return process
}

func start(tb testing.TB, cmd *exec.Cmd, output *transcript) *Process {
	tb.Helper()
	if cmd.Stdout == nil {
		cmd.Stdout = output
	}
	if cmd.Stderr == nil {
		cmd.Stderr = output
	}
	cmd.WaitDelay = 5 * time.Second
	tieToParent(cmd)

	p := &Process{tb: tb, cmd: cmd, output: output, exited: make(chan struct{})}
	started := make(chan error)
	go func() {
		defer close(p.exited)
		// Linux ties a child to the thread that started it, so keep that thread.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := cmd.Start()
		started <- err
		if err == nil {
			_ = cmd.Wait() // Wait reports the exit status.
		}
	}()
	if err := <-started; err != nil {
		tb.Fatalf("start %s: %v", cmd.Path, err)
	}
	return p
}

// PID returns the process's id.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Output returns all that the process has printed so far.
func (p *Process) Output() string { return p.output.String() }

// Exited reports whether the process has ended.
func (p *Process) Exited() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

// Signal sends sig to the process, which must be running.
func (p *Process) Signal(sig os.Signal) {
	p.tb.Helper()
	if err := p.cmd.Process.Signal(sig); err != nil {
		p.tb.Errorf("send %q to %s: %v", sig, p.cmd.Path, err)
	}
}

// Kill ends the process at once, like kill -9, and returns when it is gone.
func (p *Process) Kill() {
	if !p.Exited() {
		killGroup(p.cmd.Process)
		<-p.exited
	}
}

// Wait returns the exit status once the process ends: -1 if a signal ended it.
func (p *Process) Wait() int {
	p.tb.Helper()
	Eventually(p.tb, filepath.Base(p.cmd.Path)+" to exit", p.Exited)
	return p.cmd.ProcessState.ExitCode()
}

// A transcript is output that can be read while it is being written.
type transcript struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (t *transcript) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.Write(p)
}

func (t *transcript) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.String()
}

func (t *transcript) logOnFailure(tb testing.TB, name string) {
	const shown = 8 << 10
	if text := t.String(); tb.Failed() && text != "" {
		tb.Logf("the last output of %s:\n%s", name, text[max(0, len(text)-shown):])
	}
}
