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
	// stderrTime is how long the standard error of a program that has ended is read, if its children hold it open.
	stderrTime = 100 * time.Millisecond
	// A program that exits is started again up to mostRestarts times for one move: at once, and then after growing pauses.
	mostRestarts = 3
	restartPause = 500 * time.Millisecond
)

// ErrNoProgram is why a command that names nothing cannot be run.
var ErrNoProgram = errors.New("give a program on your PATH, or a path such as ./mybot")

// ErrNotStarted is why a program that the system would not run gave no move.
var ErrNotStarted = errors.New("cannot start the engine")

// Program is an engine in a child process. It starts when first asked, and again after a forfeit.
// It is not safe for concurrent use.
type Program struct {
	Command []string
	Grace   time.Duration // how much later than its time an answer may come
	Quiet   bool          // keep its standard error for a forfeit to quote, in place of passing it through

	child  *exec.Cmd
	in     io.WriteCloser
	out    *os.File
	lines  *lines.Reader
	ration ration
	stderr tail          // may be read once it has ended
	ended  chan struct{} // closed once the child has been waited for

	answered     bool // it has made a legal move, in this process or an earlier one
	wantsResults bool
}

// Forfeit is an engine's failure to make a move.
type Forfeit struct {
	Cause     string
	Said      string // its answer, if it gave one
	LastWords string // the last line of a quiet program's standard error
	Asked     []byte // the line that it was sent
	Position  *game.Game
	Exited    bool // it ended without an answer
	// NeverStarted is set if the program exited without ever having made a move, as when its script is missing.
	NeverStarted bool
}

// Error gives the cause, the board, and the exchange to repeat it with.
func (f *Forfeit) Error() string {
	marks := make([]string, f.Position.Seats())
	for seat := range marks {
		marks[seat] = fmt.Sprint(seat)
	}
	text := fmt.Sprintf("%s\n%sit was sent: %s", f.Cause, board.Text(f.Position, marks), f.Asked)
	if f.Said != "" {
		text += fmt.Sprintf("\nit said: %#.300q", f.Said)
	}
	return text
}

// Brief gives the cause, and the program's own words, on one line.
func (f *Forfeit) Brief() string {
	switch {
	case f.Said != "":
		return fmt.Sprintf("%s; it said: %.80q", f.Cause, f.Said)
	case f.LastWords != "":
		return f.Cause + "; its last words: " + f.LastWords
	}
	return proto.CleanText(f.Cause)
}

// Running reports whether the program has been started, and not ended since.
func (p *Program) Running() bool { return p.child != nil }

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

// Choose asks for a move in g. If the program fails to give a legal one, the error is a *[Forfeit].
func (p *Program) Choose(ctx context.Context, g *game.Game, request proto.EngineRequest) (int, error) {
	limit := time.Duration(request.MS)*time.Millisecond + p.Grace
	if p.child == nil {
		if err := p.start(); err != nil {
			return 0, fmt.Errorf("%w (%w): a script needs a #! line, or its interpreter first, as in python3 bot.py", ErrNotStarted, err)
		}
		limit += (startGraces - 1) * p.Grace
	}
	asked, err := json.Marshal(request)
	if err != nil {
		return 0, err
	}
	line := p.exchange(ctx, asked, limit)
	if ctx.Err() != nil {
		p.Close()
		return 0, ctx.Err()
	}
	reply, cause := judge(g, line, limit)
	if cause == "" {
		p.answered, p.wantsResults = true, p.wantsResults || reply.Results
		return *reply.Edge, nil
	}
	child, ended := p.child, errors.Is(line.Err, io.EOF)
	if p.Close(); ended {
		cause += fmt.Sprintf(" (%v)", child.ProcessState)
	}
	neverStarted := !p.answered && (ended || child.ProcessState.ExitCode() > 0)
	return 0, &Forfeit{Cause: cause, Said: line.Text, LastWords: p.stderr.lastLine(), Asked: asked, Position: g.Clone(), Exited: ended, NeverStarted: neverStarted}
}

// ChooseOrRestart is [Program.Choose], but starts the program again if it exits, and asks anew.
func (p *Program) ChooseOrRestart(ctx context.Context, g *game.Game, request func() proto.EngineRequest) (int, error) {
	for restarts := 0; ; restarts++ {
		edge, err := p.Choose(ctx, g, request())
		forfeit, forfeited := errors.AsType[*Forfeit](err)
		if err == nil || forfeited && (!forfeit.Exited || forfeit.NeverStarted) || restarts == mostRestarts {
			return edge, err
		}
		select { // it may be in the middle of being replaced
		case <-ctx.Done():
			return 0, ctx.Err()
		case <-time.After(time.Duration(restarts) * restartPause):
		}
	}
}

// Tell gives a game's result to a program that has asked for results.
func (p *Program) Tell(ctx context.Context, result proto.EngineResult) {
	if p.child != nil && p.wantsResults && !p.within(ctx, p.Grace+exitTime, func() { _ = json.NewEncoder(p.in).Encode(result) }) {
		p.Close()
	}
}

// judge returns an answer that has a legal edge, or else what is wrong with it.
func judge(g *game.Game, line lines.Line, limit time.Duration) (reply proto.EngineReply, cause string) {
	switch {
	case errors.Is(line.Err, os.ErrDeadlineExceeded):
		return reply, fmt.Sprintf("it gave no answer in %v; check that it ends each answer with a newline, and flushes it", limit)
	case errors.Is(line.Err, io.EOF):
		return reply, "it ended without an answer"
	case errors.Is(line.Err, errFlood), errors.Is(line.Err, lines.ErrTooLong):
		return reply, fmt.Sprintf("it flooded its output: an answer may take %d bytes", maxLineBytes)
	case line.Err != nil:
		return reply, fmt.Sprintf("its answer could not be read: %v", line.Err)
	case json.Unmarshal([]byte(line.Text), &reply) != nil || reply.Edge == nil && reply.Error == "":
		return reply, `its answer is not like {"edge":12}; anything else belongs on standard error`
	case reply.Edge == nil:
		return reply, "it answered with an error"
	}
	if err := g.Check(*reply.Edge); err != nil {
		return reply, fmt.Sprintf("it played edge %d (%v)", *reply.Edge, err)
	}
	return reply, ""
}

// exchange sends a line, and reads the next one that is not blank.
func (p *Program) exchange(ctx context.Context, request []byte, limit time.Duration) (line lines.Line) {
	p.ration.left = maxLineBytes
	inTime := p.within(ctx, limit, func() {
		_, _ = fmt.Fprintf(p.in, "%s\n", request) // if it has ended, reading says so
		line = p.lines.Read()
		for line.Err == nil && strings.TrimSpace(line.Text) == "" {
			line = p.lines.Read()
		}
	})
	switch {
	case !inTime:
		return lines.Line{Err: os.ErrDeadlineExceeded}
	case p.ration.left < 0:
		return lines.Line{Err: errFlood}
	}
	return line
}

// within runs some talk with the program. If time or ctx runs out first, it kills the program and returns false.
func (p *Program) within(ctx context.Context, limit time.Duration, talk func()) bool {
	done := make(chan struct{})
	go func() {
		defer close(done)
		talk()
	}()
	select {
	case <-done:
		return true
	case <-ctx.Done():
	case <-time.After(limit):
	}
	killGroup(p.child.Process)
	_, _ = p.in.Close(), p.out.Close()
	<-done
	return false
}

func (p *Program) start() error {
	child := exec.Command(p.Command[0], p.Command[1:]...) //nolint:gosec // running the person's own engine is the point
	// A pipe of our own stays readable after the child has been waited for.
	out, childOut, err := os.Pipe()
	if err != nil {
		return err
	}
	defer childOut.Close()
	child.Stdout, child.Stderr, child.SysProcAttr = childOut, os.Stderr, groupAttributes()
	if p.stderr = nil; p.Quiet {
		child.Stderr, child.WaitDelay = &p.stderr, stderrTime
	}
	if p.in, err = child.StdinPipe(); err == nil {
		err = child.Start()
	}
	if err != nil {
		return errors.Join(err, out.Close())
	}
	ended := make(chan struct{})
	p.ration.Reader = out
	p.child, p.out, p.lines, p.ended = child, out, lines.NewReader(lines.Decode(&p.ration), maxLineBytes), ended
	go func() {
		defer close(ended)
		_ = child.Wait() // a forfeit reports its status
		killGroup(child.Process)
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
		killGroup(p.child.Process)
		<-p.ended
	}
	_ = p.out.Close()
	p.child, p.wantsResults = nil, false
}
