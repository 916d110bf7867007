package plain

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/lines"
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/internal/terminal/save"
	"github.com/doublecross/doublecross/internal/terminal/setting"
	"github.com/doublecross/doublecross/internal/terminal/slash"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// ratingTimeout is how long the end of a rated game waits for the server to count it.
const ratingTimeout = 5 * time.Second

// ErrQuit is how [Console.Play] ends when the person leaves before the game is over.
var ErrQuit = errors.New("quit")

var errOver = errors.New("the game is over")

type player struct {
	narrator
	game    live.Game
	reply   <-chan error // of the command under way; no input is read meanwhile
	started bool         // the start was asked for on behalf of piped input
}

// Play plays or watches until the game ends. TV goes on until ctx does.
func (c *Console) Play(ctx context.Context, g live.Game) error {
	p := &player{narrator: narrator{Console: c}, game: g}
	defer c.endPrompt()
	defer c.stopListening()
	err := p.run(ctx)
	if errors.Is(err, errOver) {
		p.sayRatings(ctx)
		return nil
	}
	if ctx.Err() != nil && p.state.Kind == live.OnTV {
		return nil
	}
	return err
}

func (p *player) run(ctx context.Context) (err error) {
	for err == nil {
		// Updates come first, so that input is judged against the position as it stands.
		var typing <-chan lines.Line
		reply := p.reply
		switch {
		case len(p.game.Updates()) > 0:
			reply = nil
		case !p.begun || reply != nil:
		case p.held != nil && p.wants(*p.held):
			line := *p.held
			p.promptOnTurn()
			p.held, err = nil, p.onLine(line)
			continue
		case p.held != nil && p.awaitsStart() && !p.started:
			// Piped input that has come to its moves, or to its end, has no more to arrange.
			p.started = true
			p.send(proto.Command{Type: proto.CmdStart})
			continue
		case p.held == nil && (p.typed || p.state.MyTurn() || p.outOfPlay() || p.isSlow()):
			p.promptOnTurn()
			typing = p.input.Next()
		}
		select {
		case <-ctx.Done():
			p.sayWayBack()
			return ctx.Err()
		case u := <-p.game.Updates():
			err = p.onUpdate(u)
			p.listen(ctx, p.state.Server)
		case needs := <-p.needs:
			p.sayCalls(needs, p.state.Room.Code)
		case refusal := <-reply:
			p.reply = nil
			p.onRefusal(refusal)
		case line := <-typing:
			p.input.Received()
			p.held = &line
		}
	}
	return err
}

// outOfPlay reports whether no turn is on its way: the game has not begun, or this terminal only watches it.
func (p *player) outOfPlay() bool { return len(p.state.Standing()) == 0 || p.state.IsIdle() }

// isSlow reports whether the player has days for a turn, and so may leave whenever the input ends.
func (p *player) isSlow() bool { return p.state.Room.Days > 0 && len(p.state.Mine) > 0 }

// wants reports whether a line is to be acted on now. A piped one waits for a turn, unless none is
// on its way and it is a command that needs none.
func (p *player) wants(line lines.Line) bool {
	if p.typed || p.state.MyTurn() {
		return true
	}
	text := strings.TrimSpace(line.Text)
	name, _ := slash.Split(text)
	if p.isSlow() && (line.Err != nil || text == "" || strings.HasPrefix(text, "/")) {
		return true
	}
	needsTurn := slices.Contains([]string{"resign", "takeback", "hint"}, name)
	return p.outOfPlay() && line.Err == nil && (text == "" || strings.HasPrefix(text, "/") && !needsTurn)
}

func (p *player) promptOnTurn() {
	if p.state.MyTurn() {
		p.askForPoint(p.state.Room.Seats[p.state.Room.Turn].Label)
	}
}

func (p *player) onUpdate(u live.Update) error {
	if proto.IsRefusal(u.Err, proto.RoomClosed) && u.IsOwner() {
		p.Say("you closed the room")
		return ErrQuit
	}
	if u.Err != nil {
		return u.Err
	}
	before, begun := p.state, p.begun
	if before.Room.Turn != u.Room.Turn || len(before.Room.Moves) != len(u.Room.Moves) {
		p.first = nil
	}
	if u.TurnedAway && !begun {
		p.Say("the room is full, so you are watching")
	}
	p.tell(u)
	switch {
	case u.Game == nil && (!begun || before.Game != nil):
		p.Say("type /start for a match between two bots")
	case !begun && p.typed && u.Room.Status != proto.Finished:
		p.Say("type /help for chat and the other commands")
	}
	if u.Room.Status != proto.Finished || u.Kind == live.OnTV {
		return nil
	}
	if begun && p.Ladder != nil {
		if level := p.Ladder.Note(&p.state); level != "" {
			p.Warn("%s", describe.Suggestion(level))
		}
	}
	return errOver
}

// sayRatings waits for a rated game to be counted. If the server is slow, the profile shows it later.
func (p *player) sayRatings(ctx context.Context) {
	room := p.state.Room
	if !room.Rated || room.Reason == proto.Aborted {
		return
	}
	timeout := time.After(ratingTimeout)
	for describe.RatingChanges(&room) == "" {
		select {
		case u := <-p.game.Updates():
			room = u.Room
		case <-timeout:
			return
		case <-ctx.Done():
			return
		}
	}
	p.Say("ratings: %s", describe.RatingChanges(&room))
}

func (p *player) onLine(line lines.Line) error {
	text, err := p.accept(line)
	switch {
	case errors.Is(err, io.EOF) && p.typed && len(p.state.Mine) == 0:
		return ErrQuit
	case errors.Is(err, io.EOF) && p.isSlow():
		p.Say("your seat is kept: the games command shows when it is your turn, and next opens that game")
		return ErrQuit
	case errors.Is(err, io.EOF):
		p.sayWayBack()
		return errors.New("the input ended before the game did")
	case err != nil || text == "":
		return err
	case strings.HasPrefix(text, "/"):
		return p.onSlash(text)
	case !p.state.MyTurn():
		p.Say("it is not your turn; /say chats, and /help lists the other commands")
		return nil
	}
	edge, refusal := p.enterEdge(p.state.Game, text)
	if p.onRefusal(refusal); refusal == nil && edge != game.None {
		p.reply = p.game.Send(client.Move(&p.state.Room, edge))
	}
	return nil
}

func (p *player) onRefusal(err error) {
	if proto.IsRefusal(err, proto.Stale) {
		err = errors.New("the game had moved on by the time that arrived, so it had no effect")
	}
	p.sayRefusal(err, p.state.Game, describe.Marks(p.state.Room.Seats))
}

func (p *player) onSlash(line string) error {
	switch name, args := slash.Split(line); name {
	case slash.Quit:
		if !p.holdsBack(name, p.state.IfAway()) {
			return ErrQuit
		}
	case slash.Help:
		p.sayHelp()
	case slash.Room:
		p.sayDetails()
	case slash.Mute, slash.Unmute:
		p.muted = name == slash.Mute
		p.Say("spectators' chat is %s", map[bool]string{true: "hidden", false: "shown"}[p.muted])
	case slash.Save:
		path, err := save.Room(args, &p.state.Room)
		if p.onRefusal(err); err == nil {
			p.Say("saved as %s", proto.CleanText(path))
		}
	default:
		command, err := slash.Parse(&p.state, line)
		if p.onRefusal(err); err == nil && !p.holdsBack(name, p.costElsewhere(command)) {
			p.send(command)
		}
	}
	return nil
}

func (p *player) send(command proto.Command) {
	if p.reply = p.game.Send(command); p.state.Down != nil {
		p.Warn("that will be sent when the connection is back")
	}
}

func (p *player) sayDetails() {
	if p.state.Game == nil {
		return
	}
	p.Say("seats: %s\nscores: %s", showSeats(&p.state), describe.Scores(&p.state))
	if p.state.Kind != live.Local {
		p.Say("settings: %s\nlink %s\n%d watching", setting.Summary(&p.state.Room), p.state.Link, p.state.Room.Spectators)
	}
}

func (p *player) sayHelp() {
	p.Say("draw an edge by typing its two points, each as x y, on one line or two")
	for _, command := range slash.All() {
		if command.Name != "rematch" { // this mode ends with the game
			p.Say("  %-24s%s", command.Usage(), command.Help)
		}
	}
}
