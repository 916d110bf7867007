package review

import (
	"slices"
	"testing"

	"github.com/doublecross/doublecross/internal/engine/coins/coinstest"
	"github.com/doublecross/doublecross/internal/engine/solver"
	"github.com/doublecross/doublecross/proto"
)

func TestEachKindOfSentence(t *testing.T) {
	var (
		gameA = []int{19, 15, 18, 3, 14, 4, 16, 1, 7, 20, 12, 2, 6, 10}
		gameB = []int{13, 2, 0, 15, 1, 10, 5, 14, 12, 11, 4, 7, 6}
		gameC = []int{21, 8, 3, 12, 7, 10, 16, 15, 18, 5, 14, 11, 20, 4, 17, 0, 9}
	)
	for _, c := range []struct {
		cols, rows int
		moves      []int
		ply        int
		kind       string
		better     int
		text       string
	}{
		{4, 2, gameA, 12, "took-all", 10, "Taking both boxes gave up control. Leaving them would have tied."},
		{4, 2, gameA[:13], 12, "took-all", 10, "Taking this box gave up control. Leaving the last two would have tied."},
		{
			4, 3, []int{21, 23, 25, 0, 4, 18, 2, 3, 28, 27, 30, 10, 1, 26, 11, 20, 13, 9, 24, 29, 15, 14, 7, 19, 6}, 22,
			"took-all", 19, "Taking the last four boxes gave up control. Leaving them would have won by 4 instead of 2.",
		},
		{
			3, 3, []int{4, 16, 2, 0, 14, 20, 23, 8, 21, 19, 7, 3, 17, 18, 5, 15, 9}, 16,
			"needless-gift", 6, "Leaving two boxes was too high a price for control. Taking them would have won by 5 instead of 1.",
		},
		{
			3, 2, []int{12, 7, 9, 6, 0, 14, 2, 3, 13, 10, 1, 16, 8, 11, 15}, 14,
			"needless-gift", 4, "Leaving four boxes was too high a price for control. Taking them would have won by 6.",
		},
		{
			4, 3, []int{24, 30, 6, 18, 27, 21, 25, 4, 3, 26, 17, 20, 0, 7, 9, 11, 16, 19, 2, 14, 22, 8, 12, 5, 23}, 24,
			"wrong-order", 1, "This box was taken too soon. Taking the one shown first would have lost by only 4 instead of 6.",
		},
		{4, 2, gameA, 7, "missed-box", 7, "This passed up a box that was there to take. Taking it would have tied."},
		{
			4, 2, gameA, 11, "soft-offer", 6,
			"Offering two boxes from the end let the opponent refuse them and keep control. Drawing the line between them would have won by 2.",
		},
		{4, 2, gameA, 6, "needless-offer", 0, "This gave away a single box while a safe move was left. The safe move shown would have won by 2."},
		{
			3, 3, []int{2, 4, 22, 13, 15, 7, 1, 14, 5, 3, 20, 9, 23}, 12,
			"missed-sacrifice", 17, "Playing safe was a mistake here. Sacrificing a single box would have lost by only 5 instead of 7.",
		},
		{3, 2, gameB, 12, "wrong-chain", 8, "This opened a chain of 2. Opening a single box would have won by 4 instead of 2."},
		{4, 2, gameC, 11, "wrong-chain", 1, "This opened a single box. Opening the one shown would have tied."},
		{
			3, 3, []int{7, 22, 19, 18, 16, 11, 15, 4, 17, 0, 14, 20}, 11, "lost-control", 12,
			"This lost the fight for control: the best line from here hands the opponent the first long chain. The better move would have won by 3.",
		},
		{3, 2, gameB, 7, "quiet", 6, "This gave nothing away at once, but it led to a worse ending. The better move would have won by 4 instead of 2."},
		{4, 2, gameC, 16, "other", 1, "This move led to a worse ending. The better move would have won by 2."},
	} {
		t.Run(c.kind, func(t *testing.T) {
			g, s := newGame(t, c.cols, c.rows, c.moves...), solver.New(1<<20)
			report := proveDownTo(t, s, g, c.ply)
			proof, want := *report.Proofs[c.ply], proto.Mistake{Kind: c.kind, Better: c.better, Text: c.text}
			if proof.Mistake == nil || *proof.Mistake != want {
				t.Fatalf("got %+v", proof.Mistake)
			}
			position := At(g, c.ply)
			if value, byEdge := coinstest.BruteForce(position); byEdge[c.better] != value || byEdge[c.moves[c.ply]] == value {
				t.Errorf("brute force disagrees: %v", byEdge)
			}

			// Where the edges were out of reach, a best one is searched for.
			best := BestEdges(&proof)
			proof.Edges = nil
			loss, _ := report.Loss(c.ply)
			if got := newReviewer(g, s, unhurried, nil).explain(t.Context(), position, &proof, loss); !slices.Contains(best, got.Better) {
				t.Errorf("without the edges: %+v, but the best are %v", got, best)
			}
		})
	}
}
