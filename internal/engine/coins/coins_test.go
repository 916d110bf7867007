package coins_test

import (
	"math/rand/v2"
	"testing"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/engine/coins/coinstest"
)

// contract returns the graph of what is left of a board once its open boxes are taken.
func contract(t *testing.T, board *coins.Board) (g *coins.Graph, edges []int) {
	t.Helper()
	g, edges, ok := board.Capture().Rest.Graph()
	if !ok {
		t.Fatal("the board does not fit a graph")
	}
	return g, edges
}

func TestCuttingALinkMatchesDrawingItsEdge(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 1000 {
		position := coinstest.Random(t, rng, 4+rng.IntN(30))
		board := coins.Read(position).Capture().Rest
		g, edges := contract(t, board)
		for i, edge := range edges {
			var got coins.Graph
			offer, after := g.Cut(i, &got), board.Clone()
			after.Draw(edge)
			want, _ := contract(t, after)
			if offer != after.Capture().Offer || got.Key() != want.Key() || got.Boxes != want.Boxes ||
				got.Junctions != want.Junctions || got.Crossings != want.Crossings {
				t.Fatalf("%v after %v, edge %d: %+v and %+v, want %+v and %+v",
					position.Setup(), position.Moves(), edge, offer, got, after.Capture().Offer, *want)
			}
		}
	}
}

func TestTakingAndDecliningKeepTheirWord(t *testing.T) {
	rng, handouts := rand.New(rand.NewPCG(3, 3)), map[int]int{}
	for range 3000 {
		g := coinstest.Random(t, rng, 4+rng.IntN(20))
		offer, seat := coins.Read(g).Capture().Offer, g.Turn()
		handouts[offer.Handout]++
		before, taking := g.Scores()[seat], g.Clone()
		for c := coins.Read(taking).Capture(); c.Boxes > 0; c = coins.Read(taking).Capture() {
			coinstest.Play(t, taking, c.Taking)
		}
		if taken := taking.Scores()[seat] - before; taken != offer.Boxes {
			t.Fatalf("%v after %v: took %d of %+v", g.Setup(), g.Moves(), taken, offer)
		}
		if offer.Handout == 0 {
			continue
		}
		for g.Turn() == seat {
			coinstest.Play(t, g, coins.Read(g).Capture().Declining)
		}
		taken, left := g.Scores()[seat]-before, coins.Read(g).Capture().Offer
		if taken != offer.Boxes-offer.Handout || left != (coins.Offer{Boxes: offer.Handout}) {
			t.Fatalf("%v after %v: took %d of %+v and left %+v", g.Setup(), g.Moves(), taken, offer, left)
		}
	}
	if handouts[coins.ChainHandout] == 0 || handouts[coins.LoopHandout] == 0 {
		t.Errorf("the positions lacked a kind of handout: %v", handouts)
	}
}

func TestUnwindIsExactForPlainChains(t *testing.T) {
	// With every horizontal edge drawn, each row is a chain.
	for _, size := range []game.Size{{Cols: 1, Rows: 3}, {Cols: 2, Rows: 3}, {Cols: 3, Rows: 3}, {Cols: 3, Rows: 4}, {Cols: 5, Rows: 2}} {
		drawn := coinstest.New(t, game.Setup{Size: size, Seats: 2}).Free()[:size.Cols*(size.Rows+1)]
		g := coinstest.New(t, game.Setup{Size: size, Seats: 2, Drawn: drawn})
		if want, _ := coinstest.BruteForce(g); coins.Read(g).Unwind() != want {
			t.Errorf("%v: %d, want %d", size, coins.Read(g).Unwind(), want)
		}
	}
}
