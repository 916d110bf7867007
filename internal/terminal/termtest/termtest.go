//go:build unix

// Package termtest runs a program in a pseudo-terminal, and reads its screen as a person would.
package termtest

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"

	"github.com/doublecross/doublecross/internal/test/testkit"
)

// Some keys.
const (
	Enter = "\r"
	Esc   = "\x1b[27u" // the form that cannot be mistaken for the start of another key
	CtrlC = "\x03"
	Up    = "\x1b[A"
	Down  = "\x1b[B"
	Right = "\x1b[C"
	Left  = "\x1b[D"
)

// Terminal is a terminal with a program running in it.
type Terminal struct {
	*testkit.Process
	tb             testing.TB
	master, device *os.File
	modes          *term.State // as they were before the program ran

	mu       sync.Mutex
	emulator *vt.Emulator
	raw      bytes.Buffer
}

// Start runs a command in a colour terminal of 80x24. Variables in cmd.Env are added to the terminal's.
func Start(tb testing.TB, cmd *exec.Cmd) *Terminal {
	tb.Helper()
	master, device, err := pty.Open()
	if err != nil {
		tb.Fatal(err)
	}
	t := &Terminal{tb: tb, master: master, device: device, emulator: vt.NewEmulator(80, 24)}
	t.check(pty.Setsize(master, &pty.Winsize{Cols: 80, Rows: 24}))
	t.modes, err = term.GetState(device.Fd())
	t.check(err)

	var copiers sync.WaitGroup
	copiers.Go(func() { _, _ = io.Copy(screenWriter{t}, master) })
	copiers.Go(func() { _, _ = io.Copy(master, t.emulator); _, _ = io.Copy(io.Discard, t.emulator) }) // its answers to queries
	tb.Cleanup(func() {
		if tb.Failed() {
			tb.Logf("the screen:\n%s", t.Screen())
		}
		_, _ = device.Close(), master.Close()
		if answers, ok := t.emulator.InputPipe().(io.Closer); ok {
			_ = answers.Close()
		}
		copiers.Wait()
	})
	cmd.Stdin, cmd.Stdout, cmd.Stderr = device, device, device
	cmd.Env = append([]string{"TERM=xterm-256color", "LANG=C.UTF-8", "PATH=" + os.Getenv("PATH")}, cmd.Env...)
	t.Process = testkit.Start(tb, cmd)
	return t
}

type screenWriter struct{ *Terminal }

func (w screenWriter) Write(output []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.raw.Write(output)
	return w.emulator.Write(output)
}

func (t *Terminal) check(err error) {
	t.tb.Helper()
	if err != nil {
		t.tb.Fatal(err)
	}
}

// Screen returns the text in sight.
func (t *Terminal) Screen() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.emulator.String()
}

// Raw returns every byte that the program has written.
func (t *Terminal) Raw() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.raw.String()
}

// AwaitEchoOff waits until what is typed would not be shown. A prompt appears a moment before that.
func (t *Terminal) AwaitEchoOff() {
	t.tb.Helper()
	testkit.Eventually(t.tb, "the echo to go off", func() bool {
		modes, err := term.GetState(t.device.Fd())
		return err == nil && modes.Lflag&syscall.ECHO == 0
	})
}

// Type presses keys.
func (t *Terminal) Type(keys ...string) {
	t.tb.Helper()
	_, err := t.master.WriteString(strings.Join(keys, ""))
	t.check(err)
}

// Click presses and releases the left button on a cell. The top left one is 0, 0.
func (t *Terminal) Click(x, y int) {
	t.tb.Helper()
	t.Type(fmt.Sprintf("\x1b[<0;%d;%dM\x1b[<0;%[1]d;%[2]dm", x+1, y+1))
}

// See waits until some text is on the screen, and returns the cell where it starts.
func (t *Terminal) See(text string) (x, y int) {
	t.tb.Helper()
	testkit.Eventually(t.tb, fmt.Sprintf("%q on the screen", text), func() bool {
		before, _, found := strings.Cut(t.Screen(), text)
		x, y = ansi.StringWidthWc(before[strings.LastIndex(before, "\n")+1:]), strings.Count(before, "\n")
		return found
	})
	return x, y
}

// SeeNo waits until some text is not on the screen.
func (t *Terminal) SeeNo(text string) {
	t.tb.Helper()
	testkit.Eventually(t.tb, fmt.Sprintf("%q to leave the screen", text), func() bool { return !strings.Contains(t.Screen(), text) })
}

// Resize changes the size of the window.
func (t *Terminal) Resize(width, height int) {
	t.tb.Helper()
	t.mu.Lock()
	t.emulator.Resize(width, height)
	t.mu.Unlock()
	t.check(pty.Setsize(t.master, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)}))
	t.Signal(syscall.SIGWINCH) // this is not the program's controlling terminal, so the kernel sends none
}

// Finish waits for the program to exit, checks that it left the terminal as it found it, and returns its status.
func (t *Terminal) Finish() int {
	t.tb.Helper()
	status := t.Wait()
	testkit.Eventually(t.tb, "the main screen, the cursor and the mouse to be given back", func() bool {
		t.mu.Lock()
		defer t.mu.Unlock()
		raw := t.raw.String()
		mouseOff := strings.LastIndex(raw, ansi.ResetModeMouseAnyEvent) >= strings.LastIndex(raw, ansi.SetModeMouseAnyEvent)
		return !t.emulator.IsAltScreen() && !t.emulator.CursorHidden() && mouseOff
	})
	if modes, err := term.GetState(t.device.Fd()); err != nil || !reflect.DeepEqual(modes, t.modes) {
		t.tb.Errorf("the terminal's modes are %+v (%v), and were %+v", modes, err, t.modes)
	}
	return status
}
