package engine

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/terminal/board"
	"github.com/doublecross/doublecross/internal/terminal/lines"
	"github.com/doublecross/doublecross/proto"
)

const (
	// DefaultGrace is a [Program.Grace] that forgives a busy machine.
	DefaultGrace = 2 * time.Second
	// startGraces is how many graces the first answer gets, since the program has yet to start.
	startGraces = 5
	// exitTime is how long a program has to end by itself once its input does.
	exitTime = 500 * time.Millisecond
)

// ErrNoProgram is why a command that names nothing cannot be run.
var ErrNoProgram = errors.New("give a program on your PATH, or a path such as ./mybot")

// Program is an engine in a child process. It starts when first asked, and again after a forfeit.
// Its standard error is this process's. It is not safe for concurrent use.
type Program struct {
	Command []string
	Grace   time.Duration // how much later than its time an answer may come

	child *exec.Cmd
	in    io.WriteCloser
	out   *os.File
	lines *lines.Reader
	ended chan struct{} // closed once the child has been waited for
}

// Forfeit is an engine's failure to make a move.
type Forfeit struct {
	Cause    string
	Said     string // its answer, if it gave one
	Asked    []byte // the line that it was sent
	Position *game.Game
}

// Error gives the cause, the board, and the exchange to repeat it with.
func (f *Forfeit) Error() string {
	names := make([]string, f.Position.Seats())
	for seat := range names {
		names[seat] = fmt.Sprint(seat)
	}
	text := fmt.Sprintf("%s\n%sit was sent: %s", f.Cause, board.Text(f.Position, names), f.Asked)
	if f.Said != "" {
		text += fmt.Sprintf("\nit said: %#.300q", f.Said)
	}
	return text
}

// Find reports whether the program exists, so that a mistyped name is not taken for a forfeit.
// If there is no such file either, the error is an [ErrNoProgram].
func (p *Program) Find() error {
	name := p.Command[0]
	_, err := exec.LookPath(name)
	if err == nil {
		return nil
	}
	if info, err := os.Stat(name); err != nil || info.IsDir() {
		return fmt.Errorf("cannot run %q: %w", name, ErrNoProgram)
	}
	if filepath.Base(name) == name {
		name = "." + string(filepath.Separator) + name
	}
	return fmt.Errorf("cannot run %q (%w): put its interpreter first, as in python3 bot.py, or make it executable and write %s",
		p.Command[0], errors.Unwrap(err), name)
}

// Choose asks for a move. If the program fails to give a legal one, the error is a *[Forfeit].
func (p *Program) Choose(ctx context.Context, g *game.Game, budget time.Duration) (int, error) {
	limit := budget + p.Grace
	if p.child == nil {
		if err := p.start(); err != nil {
			return 0, fmt.Errorf("cannot start the engine (%w): a script needs a #! line, or its interpreter first, as in python3 bot.py", err)
		}
		limit = budget + startGraces*p.Grace
	}
	request, err := json.Marshal(proto.NewEngineRequest(g, int(budget.Milliseconds())))
	if err != nil {
		return 0, err
	}
	line := p.exchange(ctx, request, limit)
	if ctx.Err() != nil {
		p.Close()
		return 0, ctx.Err()
	}
	edge, cause := judge(g, line, limit)
	if cause == "" {
		return edge, nil
	}
	child := p.child
	p.Close()
	if errors.Is(line.Err, io.EOF) {
		cause += fmt.Sprintf(" (%v)", child.ProcessState)
	}
	return 0, &Forfeit{Cause: cause, Said: line.Text, Asked: request, Position: g.Clone()}
}

// judge returns the edge in an answer, or else what is wrong with it.
func judge(g *game.Game, line lines.Line, limit time.Duration) (edge int, cause string) {
	var reply proto.EngineReply
	switch {
	case errors.Is(line.Err, os.ErrDeadlineExceeded):
		return 0, fmt.Sprintf("it gave no answer in %v; check that it ends each answer with a newline, and flushes it", limit)
	case errors.Is(line.Err, io.EOF):
		return 0, "it ended without an answer"
	case line.Err != nil:
		return 0, fmt.Sprintf("its answer could not be read: %v", line.Err)
	case json.Unmarshal([]byte(line.Text), &reply) != nil || reply.Edge == nil && reply.Error == "":
		return 0, `its answer is not like {"edge":12}; anything else belongs on standard error`
	case reply.Edge == nil:
		return 0, "it answered with an error"
	}
	if err := g.Check(*reply.Edge); err != nil {
		return 0, fmt.Sprintf("it played edge %d (%v)", *reply.Edge, err)
	}
	return *reply.Edge, ""
}

// exchange sends a line, and reads the next one that is not blank. If time or ctx runs out first,
// it kills the program.
func (p *Program) exchange(ctx context.Context, request []byte, limit time.Duration) lines.Line {
	answer := make(chan lines.Line, 1)
	go func() {
		_, _ = fmt.Fprintf(p.in, "%s\n", request) // if it has ended, reading says so
		line := p.lines.Read()
		for line.Err == nil && strings.TrimSpace(line.Text) == "" {
			line = p.lines.Read()
		}
		answer <- line
	}()
	select {
	case line := <-answer:
		return line
	case <-ctx.Done():
	case <-time.After(limit):
	}
	killFamily(p.child.Process)
	_, _ = p.in.Close(), p.out.Close()
	<-answer
	return lines.Line{Err: os.ErrDeadlineExceeded}
}

func (p *Program) start() error {
	child := exec.Command(p.Command[0], p.Command[1:]...) //nolint:gosec // running the person's own engine is the point
	// A pipe of our own stays readable after the child has been waited for.
	out, childOut, err := os.Pipe()
	if err != nil {
		return err
	}
	defer childOut.Close()
	child.Stdout, child.Stderr, child.SysProcAttr = childOut, os.Stderr, familyAttributes()
	if p.in, err = child.StdinPipe(); err == nil {
		err = child.Start()
	}
	if err != nil {
		return errors.Join(err, out.Close())
	}
	ended := make(chan struct{})
	p.child, p.out, p.lines, p.ended = child, out, lines.NewReader(out, maxLineBytes), ended
	go func() {
		defer close(ended)
		_ = child.Wait() // a forfeit reports its status
		killFamily(child.Process)
	}()
	return nil
}

// Close ends the program and whatever it started, and waits for it.
func (p *Program) Close() {
	if p.child == nil {
		return
	}
	_ = p.in.Close()
	select {
	case <-p.ended:
	case <-time.After(exitTime):
		killFamily(p.child.Process)
		<-p.ended
	}
	_ = p.out.Close()
	p.child = nil
}
