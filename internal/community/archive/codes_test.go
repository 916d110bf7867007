package archive

import (
	"testing"
	"time"

	"github.com/doublecross/doublecross/proto"
)

func TestAnOldRoomGivesWayToANewOneWithItsCode(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s site) {
		susan, owen, ada := s.member("Susan"), s.member("Owen"), guest("Ada")
		code := proto.NewCode()
		as := func(number int) func(*proto.Room) { return func(g *proto.Room) { g.Code, g.Game = code, number } }
		s.add(won(ada, guest("B"), as(1), ago(3*time.Hour)), won(ada, guest("B"), as(2), ago(2*time.Hour)))

		later := won(susan, owen, as(1), rated)
		sameUnderAnotherID := *later
		sameUnderAnotherID.GameID = "rewritten"
		for _, kept := range append(s.add(later, later), s.add(later, &sameUnderAnotherID)...) {
			s.equal("the later game's result", changes(kept), "1500+162 1500-162")
		}
		s.equal("the winner's totals", s.profile(susan, susan).Rated, proto.Totals{Wins: 1})
		latest, err := s.Game(t.Context(), code, 0)
		s.ok(err)
		s.equal("the code's latest game", latest.GameID, later.GameID)

		moved := s.listed(ada, ada, proto.GameFilter{})
		s.equal("the old games, under one new code", []any{len(moved), moved[0] == moved[1], moved[0] == code}, []any{2, true, false})
		s.equal("the first of them", s.read(&proto.Room{Code: moved[0], Game: 1}).Seats[0].Name, "Ada")
	})
}

func TestUnusedCodesPassOverArchivedOnes(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s site) {
		draws := []string{"AAAAAAAA", s.add(won(guest("A"), guest("B")))[0].Code, "BBBBBBBB"}
		got, err := UnusedCodes(t.Context(), s.db, 2, func() (code string) {
			code, draws = draws[0], draws[1:]
			return code
		})
		s.ok(err)
		s.equal("the codes", got, []string{"AAAAAAAA", "BBBBBBBB"})
	})
}
