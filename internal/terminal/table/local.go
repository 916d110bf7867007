package table

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/bot"
	"github.com/doublecross/doublecross/proto"
)

const (
	localThinking = 500 * time.Millisecond // the most time that a local bot takes over an edge
	readerPause   = 10 * time.Millisecond  // between looks at a reader that has fallen behind
)

// FollowableDelay is a [LocalGame.BotDelay] for people to watch.
const FollowableDelay = 450 * time.Millisecond

// LocalGame describes a game with no server.
type LocalGame struct {
	Size     game.Size
	Opening  game.Opening
	Players  []string      // names, or bot levels
	BotDelay time.Duration // the least time that a bot takes over an edge, so that people can follow
}

// ParsePlayers reads a list of names with commas between them.
func ParsePlayers(text string) ([]string, error) {
	var players []string
	for name := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(",，、", r) }) {
		if name = proto.CleanName(name); name != "" {
			players = append(players, name)
		}
	}
	if len(players) < game.MinSeats || len(players) > game.MaxSeats {
		return nil, fmt.Errorf("a game has %d to %d players, not %d: give names or bot levels, such as Susan,Owen,classic",
			game.MinSeats, game.MaxSeats, len(players))
	}
	return players, nil
}

type local struct {
	feed
	delay    time.Duration
	stop     context.CancelFunc
	botsTurn chan struct{}
	bots     sync.WaitGroup

	mu   sync.Mutex
	room proto.Room
	game *game.Game
}

// Start begins the game.
func (l LocalGame) Start(ctx context.Context) (Table, error) {
	t := &local{feed: make(feed, feedLength), delay: l.BotDelay, botsTurn: make(chan struct{}, 1)}
	t.room.Options = proto.Options{Cols: l.Size.Cols, Rows: l.Size.Rows, Opening: l.Opening, Chat: proto.ChatOff}
	for _, name := range l.Players {
		seat := proto.Seat{Name: name}
		if level, err := bot.ParseLevel(name); err == nil {
			seat = proto.Seat{Name: strings.ToUpper(string(level[:1])) + string(level[1:]), Bot: string(level)}
		}
		t.room.Seats = append(t.room.Seats, seat)
	}
	if err := t.begin(); err != nil {
		return nil, err
	}
	ctx, t.stop = context.WithCancel(ctx)
	t.bots.Go(func() { t.playBots(ctx) })
	return t, nil
}

func (t *local) TurnedAway() bool { return false }

func (t *local) Close() {
	t.stop()
	t.bots.Wait()
}

func (t *local) Send(command proto.Command) <-chan error {
	t.mu.Lock()
	defer t.mu.Unlock()
	playing := t.room.Status == proto.Playing
	switch kind := command.Type; {
	case kind == proto.CmdName && command.Seat != nil:
		t.room.Seats[*command.Seat].Name = proto.CleanName(command.Name)
		t.publish(nil)
	case kind == proto.CmdRematch && playing:
		return outcome(proto.Errorf(proto.StillPlaying, "the game is not over yet"))
	case kind == proto.CmdRematch:
		return outcome(t.begin())
	case kind != proto.CmdMove && kind != proto.CmdResign:
		return outcome(errors.New("that is for rooms on a server, and this game is local"))
	case !playing:
		return outcome(proto.Errorf(proto.NotPlaying, "the game is over"))
	case kind == proto.CmdResign:
		t.room.Seats[*command.Seat].Resigned = true
		t.settle(nil)
	case *command.Ply != t.game.Ply() || t.botOnTurn() != "":
		return outcome(proto.Errorf(proto.NotYourTurn, "it is not your turn"))
	default:
		return outcome(t.play(*command.Edge))
	}
	return outcome(nil)
}

// begin sets up the next game, which the next seat starts.
func (t *local) begin() error {
	drawn, err := t.room.Opening.Edges(t.room.Size(), rand.Perm)
	if err != nil {
		return err
	}
	room := &t.room
	room.First, room.Drawn, room.Status, room.Winners = room.Game%len(room.Seats), drawn, proto.Playing, nil
	room.Moves, room.Reason = nil, ""
	room.Game++
	for seat := range room.Seats {
		room.Seats[seat].Resigned = false
	}
	if t.game, err = room.Replay(); err != nil {
		return err
	}
	t.publish(nil)
	return nil
}

func (t *local) play(edge int) error {
	move, err := t.game.Play(edge)
	if err != nil {
		return err
	}
	t.settle(&proto.Move{Game: t.room.Game, Ply: t.game.Ply() - 1, Seat: move.Seat, Edge: edge, Boxes: move.Boxes})
	return nil
}

// settle ends the game if it is over, and tells of the change. As in a room, a resigned seat cannot win.
func (t *local) settle(cause proto.Event) {
	var standing []int
	best, scores := 0, t.game.Scores()
	for seat, sitter := range t.room.Seats {
		if !sitter.Resigned {
			standing, best = append(standing, seat), max(best, scores[seat])
		}
	}
	if t.game.Over() || len(standing) == 1 {
		t.room.Status, t.room.Reason = proto.Finished, proto.Resigned
		if t.game.Over() {
			t.room.Reason = proto.Complete
		}
		t.room.Winners = slices.DeleteFunc(standing, func(seat int) bool { return scores[seat] < best })
		for _, seat := range t.room.Winners {
			t.room.Seats[seat].Wins++
		}
	}
	t.publish(cause)
}

func (t *local) publish(cause proto.Event) {
	state := State{Kind: Local, Room: t.room, Game: t.game.Clone()}
	room := &state.Room
	room.Seats, room.Moves, room.Scores, room.Turn = slices.Clone(room.Seats), t.game.Moves(), t.game.Scores(), t.game.Turn()
	if room.Status == proto.Finished {
		room.Turn = game.None
	}
	for seat, sitter := range room.Seats {
		if sitter.Bot == "" {
			state.Mine = append(state.Mine, seat)
		}
	}
	t.push(Update{State: state, Event: cause})
	select {
	case t.botsTurn <- struct{}{}:
	default:
	}
}

// botOnTurn returns the level of the bot that is to move, or "".
func (t *local) botOnTurn() bot.Level {
	if t.room.Status != proto.Playing {
		return ""
	}
	if seat := t.room.Seats[t.game.Turn()]; !seat.Resigned {
		return bot.Level(seat.Bot)
	}
	return bot.Classic
}

func (t *local) playBots(ctx context.Context) {
	bots := map[bot.Level]*bot.Bot{}
	for {
		select {
		case <-ctx.Done():
			return
		case <-t.botsTurn:
		}
		t.mu.Lock()
		level, live, position := t.botOnTurn(), t.game, t.game.Clone()
		t.mu.Unlock()
		if level == "" {
			continue
		}
		if bots[level] == nil {
			bots[level] = bot.New(level, bot.Options{})
		}
		began, pause := time.Now(), t.delay
		edge := bots[level].Choose(ctx, position, localThinking).Edge
		if move, err := position.Play(edge); err == nil && len(move.Boxes) > 0 {
			pause /= 2
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause - time.Since(began)):
		}
		if !t.awaitReader(ctx) {
			return
		}
		t.mu.Lock()
		if t.game == live && t.botOnTurn() != "" {
			_ = t.play(edge) // nobody else moves on a bot's turn, so the edge is still free
		}
		t.mu.Unlock()
	}
}

// awaitReader holds the bots back until no move can be dropped untold. It is false if ctx ends first.
func (t *local) awaitReader(ctx context.Context) bool {
	for len(t.feed) > feedLength/2 {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(readerPause):
		}
	}
	return true
}
