//go:build unix

package faults

import (
	"time"

	"github.com/doublecross/doublecross/proto"
)

const (
	outageLength = 10 * time.Second
	// mostCharged is how much of an outage docs/guarantees.md allows a clock to be charged.
	mostCharged = 3 * time.Second
)

// stayDown is for a caller that has stopped all play.
func (s *site) stayDown() {
	s.outages = append(s.outages, time.Now())
	time.Sleep(outageLength)
}

// checkClocks compares a game's length with what its clocks ran. A slow machine adds to both.
func (s *site) checkClocks(game proto.Room) {
	free := game.EndedAt.Sub(game.StartedAt)
	for _, left := range game.Clocks {
		free -= thinkingTime - time.Duration(left)*time.Millisecond
	}
	for _, began := range s.outages {
		if game.StartedAt.After(began) || game.EndedAt.Before(began.Add(outageLength)) {
			continue
		}
		if s.figures.timedOutages++; free < outageLength-mostCharged {
			s.t.Errorf("%s: in game %d, which had an outage of %v, the clocks stood still for only %v", game.Code, game.Game, outageLength, free)
		}
	}
}
