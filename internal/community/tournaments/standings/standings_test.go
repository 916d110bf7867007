package standings

import (
	"slices"
	"testing"

	"github.com/doublecross/doublecross/proto"
)

func TestAWorkedExample(t *testing.T) {
	games := []Game{
		{[2]int{1, 2}, FirstWon, [2]int{5, 4}},
		{[2]int{3, 4}, FirstWon, [2]int{9, 0}},
		{[2]int{3, 1}, Drawn, [2]int{2, 2}},
		{[2]int{0, 2}, SecondWon, [2]int{1, 8}}, // against the bot
		{[2]int{2, 4}, Void, [2]int{3, 3}},
		{[2]int{1, 4}, "", [2]int{}},
	}
	scores := map[int]*Score{1: {}, 2: {}, 3: {}, 4: {}, 5: {Byes: 1}}
	for _, g := range games {
		for side, player := range g.Players {
			if s := scores[player]; s != nil {
				s.Add(g, side)
			}
		}
	}
	SetTieBreaks(scores, games)
	SetTieBreaks(scores, games)
	for player, want := range map[int]Score{
		1: {Wins: 1, Draws: 1, Boxes: 7, Buchholz: 2.5, SonnebornBerger: 1.75},
		2: {Wins: 1, Losses: 1, Boxes: 12, Buchholz: 2.5, SonnebornBerger: 1},
		3: {Wins: 1, Draws: 1, Boxes: 11, Buchholz: 1.5, SonnebornBerger: 0.75},
		4: {Losses: 1, Buchholz: 1.5},
		5: {Byes: 1, Buchholz: 1, SonnebornBerger: 1},
	} {
		if *scores[player] != want {
			t.Errorf("player %d has %+v, want %+v", player, *scores[player], want)
		}
	}
	for format, want := range map[proto.TournamentFormat][]int{
		proto.Swiss:      {1, 3, 2, 5, 4},
		proto.RoundRobin: {1, 3, 2, 5, 4},
		proto.Arena:      {3, 1, 2, 5, 4},
	} {
		got := []int{5, 4, 3, 2, 1}
		slices.SortFunc(got, func(a, b int) int { return Compare(scores[a], scores[b], Rules(format)) })
		if !slices.Equal(got, want) {
			t.Errorf("%s ranks them %v, want %v", format, got, want)
		}
	}
	if swiss, arena := scores[1].Points(proto.Swiss), scores[1].Points(proto.Arena); swiss != 1.5 || arena != 3 {
		t.Errorf("a win and a draw are worth %v, and %v in an arena", swiss, arena)
	}
	scores[2].Remove(games[0], 1)
	if want := (Score{Wins: 1, Boxes: 8, Buchholz: 2.5, SonnebornBerger: 1}); *scores[2] != want {
		t.Errorf("without the loss: %+v", *scores[2])
	}
}
