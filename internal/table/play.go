package table

import (
	"errors"
	"slices"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/proto"
)

// move checks in the order that the protocol promises.
func (t *Table) move(by Actor, number, ply, edge int, now Time) ([]byte, error) {
	if t.holdsMove(by.Player, number, ply, edge) {
		return nil, nil
	}
	inPlay := func(s seat) bool { return s.heldBy(by.Player) && !s.Resigned }
	switch turn := t.board.Turn(); {
	case t.SeatOf(by.Player) < 0:
		return nil, errWatching()
	case !slices.ContainsFunc(t.Seats, inPlay),
		t.Status == proto.Playing && t.Seats[turn].heldBy(by.Player) && t.Seats[turn].Resigned:
		return nil, proto.Errorf(proto.NotSeated, "that seat has resigned, or run out of time")
	case t.Status != proto.Playing:
		return nil, t.errNotPlaying()
	case number != t.Game || ply != t.ply:
		return nil, proto.Errorf(proto.Stale, "the board has moved on: this is game %d, ply %d", t.Game, t.ply)
	case !inPlay(t.Seats[turn]):
		return nil, proto.Errorf(proto.NotYourTurn, "it is %s's turn", t.Seats[turn].Name)
	}
	if err := t.board.Check(edge); errors.Is(err, game.ErrEdgeTaken) {
		return nil, proto.Errorf(proto.EdgeTaken, "that edge is already drawn")
	} else if err != nil {
		return nil, proto.Errorf(proto.IllegalEdge, "%v", err)
	}
	return encodeMove(edge, max(now, t.At)), nil
}

// holdsMove reports whether a player's move is already stored, in this game or the one before.
func (t *Table) holdsMove(player string, number, ply, edge int) bool {
	switch p := t.Previous; {
	case ply < 0:
		return false
	case number == t.Game:
		return ply < t.ply && t.board.Moves()[ply] == edge && t.Seats[t.board.DrawnBy(edge)].Player == player
	case number == t.Game-1 && p != nil:
		return ply < len(p.Moves) && p.Moves[ply] == edge && p.Seats[p.Movers[ply]].Player == player
	}
	return false
}

func errWatching() error {
	return proto.Errorf(proto.NotSeated, "you are watching: take a seat to play")
}

func (t *Table) errNotPlaying() error {
	if t.Status == proto.Waiting {
		return proto.Errorf(proto.NotPlaying, "the game has not begun")
	}
	return proto.Errorf(proto.NotPlaying, "the game is over")
}

func (t *Table) errOtherGame(number int) error {
	return proto.Errorf(proto.Stale, "this is game %d, not game %d", t.Game, number)
}

// BotTurn is a move that a bot is to make. Two are equal only if they call for the same thinking.
type BotTurn struct {
	Level     string
	Game, Ply int
}

// BotTurn reports whether the next move is a bot's: a true one, or one that plays for a person.
func (t *Table) BotTurn() (BotTurn, bool) {
	if t.Status != proto.Playing || t.Seats[t.board.Turn()].usesClock() {
		return BotTurn{}, false
	}
	level := t.Seats[t.board.Turn()].Bot
	if level == "" {
		level = t.Settings.FillWith
	}
	return BotTurn{level, t.Game, t.ply}, true
}

// Run returns how many moves in a row have just taken boxes.
func (t *Table) Run() int { return t.run }

// BotMove returns the entry for a bot's move, or nil if that turn has passed.
func (t *Table) BotMove(turn BotTurn, edge int, now Time) ([]byte, error) {
	if current, _ := t.BotTurn(); current != turn {
		return nil, nil
	}
	if err := t.board.Check(edge); err != nil {
		return nil, err
	}
	return encodeMove(edge, max(now, t.At)), nil
}

func (d *draft) resign(by Actor, number int, only *int) error {
	seats := d.Seats
	if number == d.Game-1 && d.Previous != nil {
		seats = d.Previous.Seats
	}
	var meant []int
	for i, s := range seats {
		if s.Player == by.Player && (only == nil || *only == i) {
			meant = append(meant, i)
		}
	}
	switch {
	case len(meant) > 1:
		return proto.Errorf(proto.BadRequest, "you hold several seats: say which seat resigns")
	case len(meant) == 1 && seats[meant[0]].Resigned && (number == d.Game || number == d.Game-1):
		return nil
	case d.SeatOf(by.Player) < 0:
		return errWatching()
	case only != nil && !d.Seats[*only].heldBy(by.Player):
		return proto.Errorf(proto.NotSeated, "seat %d is not yours", *only)
	case d.Status != proto.Playing:
		return d.errNotPlaying()
	case number != d.Game:
		return d.errOtherGame(number)
	}
	d.forfeit(meant[0], proto.Resigned)
	return nil
}

// forfeit resigns a seat, and ends the game if that leaves only one.
func (d *draft) forfeit(i int, reason proto.Reason) {
	d.Seats[i].Resigned, d.Seats[i].StandIn = true, false
	left := 0
	for _, s := range d.Seats {
		if !s.Resigned {
			left++
		}
	}
	if left == 1 {
		d.finish(reason)
	}
}

func (d *draft) askRematch(by Actor, number int) error {
	switch {
	case number >= 1 && number < d.Game:
		return nil
	case d.SeatOf(by.Player) < 0:
		return errWatching()
	case d.Status == proto.Playing:
		return proto.Errorf(proto.StillPlaying, "the game is still on")
	case d.Status == proto.Waiting:
		return d.errNotPlaying()
	case number != d.Game:
		return d.errOtherGame(number)
	}
	for i, s := range d.Seats {
		if s.heldBy(by.Player) {
			d.Seats[i].Rematch = true
		}
	}
	return nil
}
