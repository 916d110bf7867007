// Package plain plays a game line by line, for pipes, screen readers and simple terminals.
package plain

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/terminal/board"
	"github.com/doublecross/doublecross/internal/terminal/lines"
	"github.com/doublecross/doublecross/internal/terminal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// maxLineBytes holds the longest chat line in any script.
const maxLineBytes = 4096

// Console is where a game is played.
type Console struct {
	In       io.Reader
	Out, Err io.Writer
	// Typed is set if a person is typing In. It is then read at any time, and not only on their turn.
	Typed bool
}

var errQuit = errors.New("quit")

type player struct {
	*Narrator
	table table.Table
	typed bool
	first *game.Point  // the first point of the edge being entered
	reply <-chan error // of the command under way; no input is read meanwhile
}

// Play plays or watches until the game ends. TV goes on until ctx does.
func Play(ctx context.Context, t table.Table, console Console) error {
	p := &player{Narrator: NewNarrator(console.Out, console.Err), table: t, typed: console.Typed}
	defer p.endPrompt()
	if t.TurnedAway() {
		p.say("the room is full, so you are watching")
	}
	err := p.run(ctx, lines.NewReader(console.In, maxLineBytes))
	if errors.Is(err, errQuit) || ctx.Err() != nil && p.state.Kind == table.OnTV {
		return nil
	}
	return err
}

func (p *player) run(ctx context.Context, input *lines.Reader) (err error) {
	for err == nil {
		// Updates come first, so that input is judged against the position as it stands.
		var typing <-chan lines.Line
		reply := p.reply
		if len(p.table.Updates()) > 0 {
			reply = nil
		} else if p.begun && reply == nil && (p.typed || p.state.MyTurn()) {
			p.askForPoint()
			typing = input.Next()
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case u := <-p.table.Updates():
			err = p.onUpdate(u)
		case refusal := <-reply:
			p.reply = nil
			p.onRefusal(refusal)
		case line := <-typing:
			input.Received()
			err = p.onLine(line)
		}
	}
	return err
}

func (p *player) askForPoint() {
	if !p.state.MyTurn() {
		return
	}
	number := 1
	if p.first != nil {
		number = 2
	}
	p.ask(fmt.Sprintf("%s enter point %d> ", p.state.Room.Seats[p.state.Room.Turn].Name, number))
}

func (p *player) onUpdate(u table.Update) error {
	if u.Err != nil {
		return u.Err
	}
	before, begun := p.state, p.begun
	if before.Room.Turn != u.Room.Turn || len(before.Room.Moves) != len(u.Room.Moves) {
		p.first = nil
	}
	p.Tell(u)
	switch {
	case u.Game == nil && (!begun || before.Game != nil) && p.typed:
		p.say("type /start for a match between two bots")
	case u.Game == nil && (!begun || before.Game != nil):
		p.say("the command \"new --public --seats master,strong\" starts a match between two bots")
	case !begun && p.typed && u.Room.Status != proto.Finished:
		p.say("type /help for chat and the other commands")
	}
	if u.Room.Status == proto.Finished && u.Kind != table.OnTV {
		return errQuit
	}
	return nil
}

func (p *player) onLine(line lines.Line) error {
	text := strings.TrimSpace(line.Text)
	switch {
	case errors.Is(line.Err, lines.ErrTooLong):
		p.say("that line is too long: the limit is %d bytes", maxLineBytes)
		return nil
	case errors.Is(line.Err, io.EOF) && p.typed && len(p.state.Mine) == 0:
		return errQuit
	case errors.Is(line.Err, io.EOF):
		return errors.New("the input ended before the game did")
	case line.Err != nil:
		return fmt.Errorf("reading the input: %w", line.Err)
	case p.typed:
		p.prompt = "" // the terminal has echoed the line
	case text != "":
		p.prompt = ""
		p.say("%s", proto.CleanText(strings.ReplaceAll(text, "\t", " ")))
	}
	switch {
	case text == "":
	case strings.HasPrefix(text, "/"):
		return p.onSlash(text)
	case !p.state.MyTurn():
		p.say("it is not your turn; /say chats, and /help lists the other commands")
	default:
		p.onPoints(board.ParsePoints(text))
	}
	return nil
}

func (p *player) onPoints(points []game.Point) {
	switch {
	case p.first == nil && points == nil:
		p.say("type a point as two numbers, x then y, such as 0 1; or /help")
		return
	case p.first == nil && len(points) == 1:
		p.first = &points[0]
		return
	case p.first != nil && len(points) != 1:
		p.say("type the point to join to %v as two numbers, x then y, such as 1 1", *p.first)
		return
	case p.first != nil:
		points, p.first = append(points, *p.first), nil
	}
	edge, err := board.FreeEdge(p.state.Game, points[0], points[1])
	if err != nil {
		p.onRefusal(err)
		return
	}
	p.reply = p.table.Send(client.Move(&p.state.Room, edge))
}

func (p *player) onRefusal(err error) {
	switch {
	case err == nil:
	case errors.Is(err, game.ErrIllegalEdge):
		p.say("that edge is illegal, try again")
		p.sayBoard()
	case errors.Is(err, game.ErrEdgeTaken):
		p.say("that edge is used, try again")
		p.sayBoard()
	default:
		p.say("%s", proto.CleanText(err.Error()))
	}
}

func (p *player) onSlash(line string) error {
	switch strings.ToLower(line) {
	case "/quit":
		return errQuit
	case "/help":
		p.sayHelp()
	case "/room":
		if p.state.Game != nil {
			p.say("seats: %s\nscores: %s", showSeats(&p.state), p.state.Scores())
			if p.state.Kind != table.Local {
				p.say("settings: %s\nlink %s\n%d watching", showSettings(&p.state.Room), p.state.Link, p.state.Room.Spectators)
			}
		}
	default:
		command, err := p.state.ParseSlash(line)
		if p.onRefusal(err); err == nil {
			p.reply = p.table.Send(command)
		}
	}
	return nil
}

func (p *player) sayHelp() {
	p.say("draw an edge by typing its two points, each as x y, on one line or two")
	p.say("  %-22s%s", "/room", "show the seats, scores and settings")
	p.say("  %-22s%s", "/quit", "leave, keeping your seat")
	for _, slash := range table.Slashes() {
		if slash.Name != "rematch" { // this mode ends with the game
			p.say("  %-22s%s", slash.Usage(), slash.Help)
		}
	}
}
