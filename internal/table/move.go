package table

import (
	"errors"
	"slices"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/proto"
)

// move checks a person's move, in the order that the protocol promises.
func (t *Table) move(by Person, cmd *proto.Command, w World) (*Change, error) {
	number, ply, edge := *cmd.Game, *cmd.Ply, *cmd.Edge
	if t.holdsMove(by.Player, number, ply, edge) {
		return nil, nil
	}
	if err := t.checkTurn(by, cmd); err != nil {
		return nil, err
	}
	switch err := t.board.Check(edge); {
	case errors.Is(err, game.ErrEdgeTaken):
		return nil, proto.Refuse(proto.EdgeTaken, "rules.edge_taken")
	case err != nil:
		return nil, proto.Refuse(proto.IllegalEdge, "rules.illegal_edge", "edge", edge, "last", t.board.Size().Edges()-1)
	}
	return t.play(edge, w), nil
}

// checkTurn refuses a command that names a game and a ply, unless its sender is to move there.
func (s *State) checkTurn(by Person, cmd *proto.Command) error {
	inPlay := func(one seat) bool { return one.heldBy(by.Player) && !one.Resigned }
	switch {
	case s.SeatOf(by.Player) < 0:
		return errWatching()
	case !slices.ContainsFunc(s.Seats, inPlay),
		s.Status == proto.Playing && s.Seats[s.turn].heldBy(by.Player) && s.Seats[s.turn].Resigned:
		return errResigned()
	case s.Status != proto.Playing:
		return s.errNotPlaying()
	case *cmd.Game != s.Game || *cmd.Ply != s.ply:
		return proto.Refuse(proto.Stale, "rules.stale", "game", s.Game, "ply", s.ply)
	case s.takenBack(by, cmd):
		return proto.Refuse(proto.Stale, "rules.taken_back")
	case !inPlay(s.Seats[s.turn]):
		return proto.Refuse(proto.NotYourTurn, "rules.not_your_turn", "name", s.label(s.turn))
	case s.Paused:
		return proto.Refuse(proto.Paused, "rules.paused")
	}
	return nil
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

// play returns the change that a legal edge makes. It leaves t's board as it is.
func (t *Table) play(edge int, w World) *Change {
	c := &Change{State: t.State, edge: edge}
	c.runClock(w.Now)
	if t.Seats[t.turn].playedForPerson() {
		c.StandInPlies = append(slices.Clip(c.StandInPlies), t.ply)
	}
	c.timeMove()
	c.moved[t.turn], c.MovedAt, c.Takeback = true, c.At, nil
	c.ply++
	c.captures++
	if !completesBox(t.board, edge) {
		c.endTurn()
	}
	if t.board.Remaining() > 1 {
		return c
	}
	// This is the last edge, so the change is stored as the whole room, with its result.
	d := &draft{Table{State: c.State}, w}
	d.Seats = slices.Clone(d.Seats)
	d.replay(append(t.board.Moves(), edge)...)
	d.finish(proto.Complete)
	c.State, c.board = d.State, d.board
	return c
}

func completesBox(board *game.Game, edge int) bool {
	for _, box := range board.Size().Beside(edge) {
		if box != game.None && board.SidesDrawn(box) == 3 {
			return true
		}
	}
	return false
}

// BotTurn is a move that a bot is to make. Two are equal only if they call for the same thinking.
type BotTurn struct {
	Level            string
	Game, Epoch, Ply int
}

// BotTurn reports whether the next move is a bot's: one with a seat of its own, or a stand-in.
func (s *State) BotTurn() (BotTurn, bool) {
	if !s.running() || s.Seats[s.turn].playsInPerson() {
		return BotTurn{}, false
	}
	level := s.Seats[s.turn].Bot
	if level == "" {
		level = s.standInLevel()
	}
	return BotTurn{level, s.Game, s.Epoch, s.ply}, true
}

// BotMove returns the change for a bot's move, or nil if that turn has passed.
func (t *Table) BotMove(turn BotTurn, edge int, w World) (*Change, error) {
	if current, _ := t.BotTurn(); current != turn {
		return nil, nil
	}
	if err := t.board.Check(edge); err != nil {
		return nil, err
	}
	return t.play(edge, w), nil
}

// running reports whether a game is on, and is not paused.
func (s *State) running() bool { return s.Status == proto.Playing && !s.Paused }
