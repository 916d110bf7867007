package table

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/doublecross/doublecross/proto"
)

// Offline returns a finished game that someone's device sends, as a game of theirs with no code yet. Only its
// terms, seats, moves and times are believed: the result is worked out anew, and it is never public or rated.
func Offline(sent *proto.Room, by Person, now time.Time) (*proto.Room, error) {
	terms := proto.DefaultSettings()
	terms.Cols, terms.Rows, terms.Clock, terms.Opening = sent.Cols, sent.Rows, sent.Clock, sent.Opening
	terms.Seats, terms.AwayAfter, terms.Chat = nil, 0, proto.ChatOff
	for _, s := range sent.Seats {
		terms.Seats = append(terms.Seats, cmp.Or(s.Bot, proto.Open))
	}
	if err := terms.Validate(); err != nil {
		return nil, err
	}
	ended := sent.EndedAt
	if ended.Unix() <= 0 || ended.After(now) { // the device's clock is wrong
		ended = now
	}
	t, err := fromView(&proto.Room{
		Options: terms.Options, Game: 1, GameID: Digest(by.Player, sent.GameID), Seats: make([]proto.Seat, len(sent.Seats)),
		First: sent.First, Drawn: sent.Drawn, Moves: sent.Moves, Inherited: sent.Inherited, Helped: sent.Helped, Epoch: max(sent.Epoch, 0),
	})
	if err != nil {
		return nil, err
	}
	d := &draft{*t, World{Wall: ended}}
	d.Imported, d.StartedAt = true, min(max(unixMilli(sent.StartedAt), 0), ended.UnixMilli())
	d.seatSharers(sent.Seats, by)

	out := slices.IndexFunc(d.Seats, func(s seat) bool { return s.Resigned })
	switch left := len(slices.DeleteFunc(slices.Clone(d.Seats), func(s seat) bool { return s.Resigned })); {
	case sent.GameID == "" || d.SeatOf(by.Player) < 0:
		return nil, proto.Refuse(proto.BadRequest, "offline.notYours")
	case left > 0 && d.board.Over():
		d.finish(proto.Complete)
	case left == 1 && d.Seats[out].TimedOut:
		d.finish(proto.Timeout)
	case left == 1:
		d.finish(proto.Resigned)
	default:
		return nil, proto.Refuse(proto.BadRequest, "offline.notFinished")
	}
	game := d.GameView("", World{}, 0)
	game.Offline = true
	return game, nil
}

// seatSharers gives a person every seat that is not a bot's. The first is their own, and the rest are of
// those who shared their device.
func (d *draft) seatSharers(seats []proto.Seat, by Person) {
	for i, s := range seats {
		if s.Bot != "" {
			d.seatBot(i, s.Bot)
			continue
		}
		sitter, seed := Person{Player: by.Player, GeneratedName: by.GeneratedName}, fmt.Sprint(by.Player, i)
		if d.SeatOf(by.Player) < 0 {
			sitter.Handle, seed = by.Handle, by.Player
		}
		sitter = sitter.Called(s.Name)
		sitter.Name = cmp.Or(sitter.Name, MadeUpName(seed))
		d.Seats[i] = d.seatFor(sitter)
		d.Seats[i].Resigned, d.Seats[i].TimedOut = s.Resigned, s.Resigned && s.TimedOut
	}
}
