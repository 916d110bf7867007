package main

import (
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
