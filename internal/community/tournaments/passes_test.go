package tournaments_test

import (
	"strings"
	"testing"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/proto"
)

func TestPassesAreFreshAndStoredOnlyAsHashes(t *testing.T) {
	eachSite(t, func(s *site) {
		e := s.create(quick(proto.Swiss, 1), 1)
		ask := func(player string, times int) (passes []string) {
			for range times {
				pass, err := e.organiser.TournamentPass(s.Context(), e.code, player)
				noError(s, err)
				passes = append(passes, pass)
			}
			return passes
		}
		own, guests := ask("", 21), ask(e.players[0].Player(), 2)
		stored, err := db.Column[string](s.Context(), s.nodes[0].lasting.DB, "SELECT state FROM tournaments UNION ALL SELECT state FROM tournament_entrants")
		noError(s, err)
		equal(s, "rows", len(stored), 2)
		for pass, want := range map[string]proto.ErrorCode{own[0]: proto.NotFound, own[1]: "", own[20]: "", guests[0]: proto.NotFound, guests[1]: ""} {
			equal(s, "a pass is in the database", strings.Contains(strings.Join(stored, ""), pass), false)
			equal(s, "claiming it", refusalOf(s.guest("").ClaimPass(s.Context(), e.code, pass)), want)
		}
	})
}
