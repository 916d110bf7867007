package archive

import (
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms"
)

func TestAGameThatWasRemovedIsNotTakenForLost(t *testing.T) {
	eachDatabase(t, func(_ *testing.T, s site) {
		ledger, susan := NewLedger(s.db), s.member("Susan")
		kept, expired := won(s.member("Owen"), guest("Max")), won(guest("Ada"), guest("Max"), ago(time.Hour))
		erased, lost := won(susan, proto.Seat{Bot: proto.Easy}), won(susan, guest("Max"))
		s.add(kept, expired, erased)
		_, err := s.RemoveGuestGames(s.Context(), time.Now())
		s.ok(err)
		s.ok(s.registrar().Delete(s.Context(), s.account(susan), password, players.Origin{}))
		s.ok(ledger.Sweep(s.Context()))
		s.equal("the removed games", []*proto.Room{s.read(expired), s.read(erased)}, []*proto.Room{nil, nil})

		ref := func(game *proto.Room) rooms.GameRef { return rooms.GameRef{Code: game.Code, Number: game.Game} }
		has, err := ledger.Has(s.Context(), []rooms.GameRef{ref(kept), ref(expired), ref(erased), ref(lost)})
		s.ok(err)
		s.equal("the games accounted for", has, map[rooms.GameRef]bool{ref(kept): true, ref(expired): true, ref(erased): true})
	})
}

func TestASavedRoomOnlyMovesForwardAndLastsUntilItsGameEnds(t *testing.T) {
	eachDatabase(t, func(_ *testing.T, s site) {
		ledger, game := NewLedger(s.db), won(guest("Ada"), guest("Max"))
		save := func(code string, progress int64, left time.Duration) {
			s.ok(ledger.Save(s.Context(), rooms.SavedRoom{
				GameRef: rooms.GameRef{Code: code, Number: game.Game}, Progress: progress, Head: -progress, Expires: time.Now().Add(left), Data: []byte("room"),
			}))
		}
		check := func(what string, wantHeads ...int64) {
			var heads []int64
			s.ok(ledger.SavedRooms(s.Context(), func(page []rooms.SavedRoom) error {
				for _, room := range page {
					heads = append(heads, room.Head)
				}
				return nil
			}))
			expected, err := ledger.Expects(s.Context(), game.Code)
			s.ok(err)
			s.equal(what, []any{heads, expected}, []any{wantHeads, wantHeads != nil})
		}
		save("EXPIRED0", 9, -time.Second)
		for _, progress := range []int64{1, 1 << 41, 2} {
			save(game.Code, progress, time.Hour)
		}
		check("after a late save", -1<<41)
		s.add(game)
		check("after the game")
	})
}
