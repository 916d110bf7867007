package book_test

import (
	"math/rand/v2"
	"testing"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/book"
	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/engine/coins/coinstest"
	"github.com/doublecross/doublecross/internal/engine/solver"
)

// Against any replies the book goes on until master can prove its own moves. Its last move of a line
// is cheap enough to prove again here.
func TestTheBookLeadsToWhereMasterCanProve(t *testing.T) {
	rng, prover, proved := rand.New(rand.NewPCG(1, 2)), solver.New(0), map[game.Size]bool{}
	for i := range 600 {
		size := []game.Size{{Cols: 3, Rows: 4}, {Cols: 4, Rows: 3}, {Cols: 4, Rows: 4}}[i%3]
		g, last := coinstest.New(t, game.Setup{Size: size, Seats: 2, First: i % 2}), book.Entry{}
		var before *game.Game
		for {
			if free := g.Free(); g.Turn() == 1 {
				coinstest.Play(t, g, free[rng.IntN(len(free))])
				continue
			}
			entry, ok := book.Find(g, rng)
			if !ok {
				break
			}
			before, last = g.Clone(), entry
			coinstest.Play(t, g, entry.Edge)
		}
		if rest, _, _ := coins.Read(g).Capture().Rest.Graph(); rest.Tangled() > book.Reach {
			t.Fatalf("the book ends after %v on %v, with %d links left", g.Moves(), size, rest.Tangled())
		}
		if proved[size] || before.Ply() < 3 || !before.IsSafe(last.Edge) {
			continue
		}
		proved[size] = true
		value, _ := prover.Value(t.Context(), before)
		coinstest.Play(t, before, last.Edge)
		if reply, _ := prover.Value(t.Context(), before); value != last.Value || reply != -value {
			t.Errorf("%v: the book says %d; the position is worth %d and the move %d", before.Moves(), last.Value, value, -reply)
		}
	}
	if len(proved) < 3 {
		t.Errorf("entries were proved again only on %v", proved)
	}
}

func TestOtherBoardsAreNotInTheBook(t *testing.T) {
	for _, size := range []game.Size{{Cols: 2, Rows: 2}, {Cols: 3, Rows: 5}, {Cols: 50, Rows: 50}} {
		if entry, ok := book.Find(coinstest.New(t, game.Setup{Size: size, Seats: 2}), rand.New(rand.NewPCG(1, 2))); ok {
			t.Errorf("%v: %v", size, entry)
		}
	}
}
