package table

import (
	"fmt"
	"slices"
	"time"

	"github.com/doublecross/doublecross/proto"
)

// Need returns what the room needs of a player now, if anything.
func (t *Table) Need(player, code string, w World) (proto.Need, bool) {
	if t.SlowRematchOffered() {
		return t.rematchNeed(player, code, w)
	}
	inPlay := func(s seat) bool { return s.heldBy(player) && !s.Resigned }
	i := slices.IndexFunc(t.Seats, inPlay)
	if i < 0 || !t.Engaged() {
		return proto.Need{}, false
	}
	onTurn := t.running() && inPlay(t.Seats[t.turn])
	if onTurn {
		i = t.turn
	}
	need := proto.Need{
		Room: code, Tournament: t.Tournament(), Rated: t.Settings.Rated, Days: t.Settings.Days,
		Paused: t.Paused, Present: w.Presence.Connected(player),
	}
	if t.Seats[i].playsInPerson() {
		need.IfAway = t.ifAway()
	}
	someoneWaits := t.waitingSince(t.Seats[i], w.Presence) != Never
	switch {
	case t.Slow() && onTurn:
		need.Kind = proto.NeedTurn
	case t.Slow(), !someoneWaits && !t.competitive() && t.Clocks == nil, t.Ready && (need.Present || !someoneWaits):
		return proto.Need{}, false
	case t.Ready:
		need.Kind = proto.NeedTable
	case t.Tournament() != "":
		need.Kind = proto.NeedPairing
	default:
		need.Kind = proto.NeedGame
	}
	if need.Key = fmt.Sprintf("%s:%s/%d", need.Kind, code, t.Game); t.Slow() {
		need.Key += fmt.Sprintf("/%d/%d", t.Epoch, t.turnBegan())
	}
	need.Names = t.othersNames(player, w)
	if t.followsTurns(i, w.Presence) {
		need.YourTurn = onTurn
		if at, action := t.lapseAt(i, w.Presence); at != Never && at > w.Now {
			need.Deadline = w.Wall.Add(time.Duration(at-w.Now) * time.Millisecond).Round(time.Second).UTC()
			need.Otherwise = action
		}
	}
	return need, true
}

func (t *Table) rematchNeed(player, code string, w World) (proto.Need, bool) {
	if i := t.SeatOf(player); i < 0 || t.Seats[i].Rematch {
		return proto.Need{}, false
	}
	return proto.Need{
		Key: fmt.Sprintf("%s:%s/%d", proto.NeedRematch, code, t.Game), Kind: proto.NeedRematch, Room: code,
		Names: t.othersNames(player, w), Rated: t.Settings.Rated, Days: t.Settings.Days, Present: w.Presence.Connected(player),
	}, true
}

// othersNames returns whom a player is playing. On one shared device, that is all but its first seat.
func (s *State) othersNames(player string, w World) []string {
	names := []string{}
	shared := !slices.ContainsFunc(s.Seats, func(one seat) bool { return one.Player != player })
	for i, view := range s.seatViews(w) {
		if s.Seats[i].Player != player || shared && i > 0 {
			names = append(names, view.Label)
		}
	}
	return names
}

// Engaged reports whether the room's game is on, or will be as soon as its players are all here.
func (s *State) Engaged() bool { return s.Status == proto.Playing || s.Ready }

// followsTurns reports whether a seat's need says whose turn it is. Someone who is playing at the board
// knows that, and telling them would cost every move a message.
func (s *State) followsTurns(i int, p Presence) bool {
	return s.Seats[i].person() && (s.Slow() || !s.moved[i] || !p.Connected(s.Seats[i].Player))
}

// turnBegan returns the ply at which the present turn began.
func (t *Table) turnBegan() int {
	seats := movers(t.board)
	for len(seats) > 0 && seats[len(seats)-1] == t.turn {
		seats = seats[:len(seats)-1]
	}
	return len(seats)
}

// lapseAt returns when the game stops waiting for a seat's player, as things stand, and what it does then.
func (s *State) lapseAt(i int, p Presence) (Time, proto.IdleAction) {
	at, action := s.missedAt(i, p), proto.IdleStandIn
	if s.owesFirstMove(i) {
		action = proto.IdleAbort
	} else if s.Settings.Rated {
		action = proto.IdleForfeit
	}
	if i != s.turn {
		return at, action
	}
	if idle, then := s.idleAt(); idle < at {
		at, action = idle, then
	}
	if timeout := s.timeoutAt(); timeout < at {
		if at, action = timeout, proto.IdleForfeit; s.timeoutAborts(p) {
			action = proto.IdleAbort
		}
	}
	return at, action
}

// Summons returns the players whose needs a change may alter.
func (s *State) Summons(next *Change, p Presence) (players []string) {
	if !s.Engaged() && !next.Engaged() && !s.SlowRematchOffered() && !next.SlowRematchOffered() {
		return nil
	}
	if next.IsWholeRoom() {
		return slices.Compact(slices.Sorted(slices.Values(append(s.Players(), next.Players()...))))
	}
	for i, one := range s.Seats {
		if next.turn != s.turn && s.followsTurns(i, p) {
			players = append(players, one.Player)
		}
	}
	return players
}
