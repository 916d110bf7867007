// Package plain plays line by line, for pipes, screen readers and simple terminals.
package plain

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/terminal/board"
	"github.com/doublecross/doublecross/internal/terminal/lines"
	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/internal/terminal/practice"
	"github.com/doublecross/doublecross/proto"
)

// maxLineBytes holds the longest chat line in any script.
const maxLineBytes = 4096

// Console is where lines are read and written. It can serve one game after another.
type Console struct {
	Ladder *practice.Ladder // is told each result, unless it is nil
	// Service returns the player at a server, to hear where else they are needed. It may be nil.
	Service func(server string) (*online.Service, error)
	Server  string // the one to listen to during a local game

	listener
	out, progress io.Writer
	input         *lines.Reader
	typed         bool

	prompt string      // the one that the cursor is at, or ""
	held   *lines.Line // piped input that was read early, and waits for a turn
	first  *game.Point // the first point of the edge being entered
	muted  bool        // spectators' chat is hidden
}

// NewConsole returns a console that writes the game to out, and news of the connection to progress.
// If a person is typing the input, it is read at any time.
func NewConsole(in io.Reader, typed bool, out, progress io.Writer) *Console {
	if !typed {
		in = lines.Decode(in)
	}
	return &Console{out: out, progress: progress, input: lines.NewReader(in, maxLineBytes), typed: typed}
}

// Say prints a line.
func (c *Console) Say(format string, args ...any) {
	c.endPrompt()
	_, _ = fmt.Fprintf(c.out, format+"\n", args...)
}

// Warn prints a line that is not part of the game.
func (c *Console) Warn(format string, args ...any) {
	c.endPrompt()
	_, _ = fmt.Fprintf(c.progress, format+"\n", args...)
}

func (c *Console) sayBoard(g *game.Game, marks []string) {
	c.Say("\n%s", strings.TrimSuffix(board.Text(g, marks), "\n"))
}

// askForPoint shows the prompt for an edge's next point, unless the cursor is at it already.
func (c *Console) askForPoint(name string) {
	number := 1
	if c.first != nil {
		number = 2
	}
	if prompt := fmt.Sprintf("%s enter point %d> ", name, number); c.prompt != prompt {
		c.endPrompt()
		c.prompt = prompt
		_, _ = io.WriteString(c.out, prompt)
	}
}

func (c *Console) endPrompt() {
	if c.prompt != "" {
		c.prompt = ""
		_, _ = io.WriteString(c.out, "\n")
	}
}

// accept returns a line's text, and shows it as a terminal would have. A line that is too long counts as blank.
func (c *Console) accept(line lines.Line) (string, error) {
	text := strings.TrimSpace(line.Text)
	switch {
	case errors.Is(line.Err, lines.ErrTooLong):
		c.Say("that line is too long: the limit is %d bytes", maxLineBytes)
	case line.Err != nil:
		return "", fmt.Errorf("reading the input: %w", line.Err)
	case c.typed:
		c.prompt = ""
	case text != "":
		c.prompt = ""
		c.Say("%s", proto.CleanText(strings.ReplaceAll(text, "\t", " ")))
	}
	return text, nil
}

// enterEdge takes a line of one point or two. It returns the edge once both are in, and until then game.None.
func (c *Console) enterEdge(g *game.Game, text string) (int, error) {
	points := board.ParsePoints(text)
	switch {
	case c.first == nil && points == nil:
		return game.None, errors.New("type a point as two numbers, x then y, such as 0 1; or /help")
	case c.first == nil && len(points) == 1:
		if p, size := points[0], g.Size(); p.X < 0 || p.X > size.Cols || p.Y < 0 || p.Y > size.Rows {
			return game.None, fmt.Errorf("%v is off the board: x is 0 to %d, and y is 0 to %d", p, size.Cols, size.Rows)
		}
		c.first = &points[0]
		return game.None, nil
	case c.first != nil && len(points) != 1:
		return game.None, fmt.Errorf("type the point to join to %v as two numbers, x then y, such as 1 1", *c.first)
	case c.first != nil:
		points, c.first = append(points, *c.first), nil
	}
	return board.FreeEdge(g, points[0], points[1])
}

// sayRefusal says why something was not done. After a bad edge it shows the board again.
func (c *Console) sayRefusal(err error, g *game.Game, marks []string) {
	switch {
	case err == nil:
	case errors.Is(err, game.ErrIllegalEdge):
		c.Say("that edge is illegal, try again")
		c.sayBoard(g, marks)
	case errors.Is(err, game.ErrEdgeTaken):
		c.Say("that edge is used, try again")
		c.sayBoard(g, marks)
	default:
		c.Say("%s", proto.CleanText(err.Error()))
	}
}
