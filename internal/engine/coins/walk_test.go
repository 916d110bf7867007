package coins_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/engine/coins/coinstest"
)

func TestAWalkMatchesCuttingTheGraph(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	var walk coins.Walk
	for range 1000 {
		g, _ := contract(t, coins.Read(coinstest.Random(t, rng, 4+rng.IntN(30))))
		g.DropPairs()
		walk.Start(g)
		checkDescent(t, &walk, rng)
	}
}

// checkDescent checks every move of each position along a random line, and the way back.
func checkDescent(t *testing.T, walk *coins.Walk, rng *rand.Rand) {
	var g, got coins.Graph
	walk.Graph(&g)
	plain, others := walk.Survey()
	for i := range walk.Links().All {
		index, rest, step := walk.Links().Below(i), coins.Graph{}, coins.Step{}
		if skipped := (plain|others)>>i&1 == 0; skipped != (g.Links[index].Alone() && g.Dominated(index)) {
			t.Fatalf("link %d of %+v: skipped is %v", index, g, skipped)
		}
		want := coins.Outcome{Offer: g.Cut(index, &rest), Joins: (g.Junctions &^ rest.Junctions).Len()}
		rest.DropPairs()
		want.Key = rest.Key()

		// A cut that makes both chains of a pair at once may leave the pair in the key.
		foreseen := walk.Try(i)
		for boxes := range uint16(coins.Long) {
			if want.Joins == 2 && foreseen.Key == want.Key+2*(coins.Link{Boxes: boxes}).Hash() {
				foreseen.Key = want.Key
			}
		}
		if foreseen != want || plain>>i&1 != 0 && want.Offer != (coins.Offer{Boxes: int(walk.Link(i).Boxes)}) {
			t.Fatalf("link %d of %+v: foresaw %+v, want %+v", index, g, foreseen, want)
		}
		offer := walk.Cut(i, &step)
		if walk.Graph(&got); offer != want.Offer || got.Key() != want.Key || got.Boxes != rest.Boxes ||
			got.Junctions != rest.Junctions || got.Crossings != rest.Crossings {
			t.Fatalf("link %d of %+v: %+v and %+v, want %+v and %+v", index, g, offer, got, want.Offer, rest)
		}
		walk.Back(&step)
	}
	if len(g.Links) == 0 {
		return
	}
	i, left := walk.Links().Pop()
	for range rng.IntN(len(g.Links)) {
		i, left = left.Pop()
	}
	var step coins.Step
	walk.Cut(i, &step)
	checkDescent(t, walk, rng)
	walk.Back(&step)
	if walk.Graph(&got); !slices.Equal(got.Links, g.Links) {
		t.Fatalf("came back to %+v, want %+v", got, g)
	}
}
