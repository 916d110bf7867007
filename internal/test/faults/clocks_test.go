//go:build unix

package faults

import (
	"slices"
	"time"

	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

const (
	outageLength = 10 * time.Second
	// mostCharged is how much of an outage docs/guarantees.md allows a clock to be charged.
	mostCharged = 3 * time.Second
)

// holdTimedGames keeps a game under way at each timed table until the end of stayDown, so that the
// outage cannot fall between two games, where no clock runs.
func (s *site) holdTimedGames() {
	for _, tb := range s.tables {
		if tb.timed {
			tb.ending.Lock()
			api := client.New(pick(s, s.nodes).URL, client.Options{Fallbacks: s.urls()})
			s.awaitAt(tb, "a game to be under way", func() bool {
				room, err := api.Room(s.t.Context(), tb.code)
				return err == nil && room.Status == proto.Playing
			})
		}
	}
}

// stayDown is for a caller that has held the timed games, and then stopped all play.
func (s *site) stayDown() {
	s.wentDown = time.Now()
	time.Sleep(outageLength)
	for _, tb := range s.tables {
		if tb.timed {
			tb.ending.Unlock()
		}
	}
}

// checkClocks compares the length of the game that had the latest outage with what its clocks ran.
// A slow machine adds to both.
func (s *site) checkClocks(tb *table, games []proto.Room) {
	if !tb.timed || s.outage == nil {
		return
	}
	i := slices.IndexFunc(games, func(game proto.Room) bool {
		return game.StartedAt.Before(s.wentDown) && game.EndedAt.After(s.wentDown.Add(outageLength))
	})
	if i < 0 {
		s.t.Errorf("%s: none of its %d games lasted through the outage", tb.code, len(games))
		return
	}
	game := games[i]
	free := game.EndedAt.Sub(game.StartedAt) - 2*thinkingTime + time.Duration(game.Clocks[0]+game.Clocks[1])*time.Millisecond
	if s.figures.timedOutages++; free < outageLength-mostCharged {
		s.t.Errorf("%s: in game %d, which had an outage of %v, the clocks stood still for only %v", game.Code, game.Game, outageLength, free)
	}
}
