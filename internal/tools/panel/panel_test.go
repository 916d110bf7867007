package main

import (
	"context"
	"testing"
	"time"

	"github.com/doublecross/doublecross/game"
)

func TestEveryStylePlaysItsGamesOut(t *testing.T) {
	s := series{size: game.Size{Cols: 5, Rows: 4}, games: 2, turn: time.Millisecond, seed: 1}
	for name := range styles {
		if tally, _, err := s.play(t.Context(), [2]string{name, "alphabeta"}); err != nil || tally.Games != s.games {
			t.Errorf("%s: %+v, %v", name, tally, err)
		}
	}
}

// Master plays 3x3 from its book, and the second player wins it.
func TestSeatsAlternate(t *testing.T) {
	s := series{size: game.Size{Cols: 3, Rows: 3}, games: 2, turn: time.Hour, seed: 1}
	tally, _, err := s.play(t.Context(), [2]string{"master", "master"})
	if err != nil || tally.WinsSecond != [2]int{1, 1} || tally.MeanMargin != 0 {
		t.Errorf("%+v, %v", tally, err)
	}
}

func TestLateAnswersAreCounted(t *testing.T) {
	var clock punctuality
	p := clock.watch(func(context.Context, *game.Game, time.Duration) (int, error) { return 0, nil })
	for _, budget := range []time.Duration{time.Hour, -time.Minute, -time.Second} {
		_, _ = p(t.Context(), nil, budget)
	}
	if clock.answers != 3 || clock.late != 2 || clock.worst < time.Minute {
		t.Errorf("%+v", clock)
	}
}
