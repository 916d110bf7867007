package master

import (
	"testing"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins"
)

func TestDividingBuildsTheShortestWallThroughTheMiddle(t *testing.T) {
	for _, size := range []game.Size{{Cols: 8, Rows: 3}, {Cols: 10, Rows: 4}, {Cols: 16, Rows: 5}} {
		g, err := game.New(game.Setup{Size: size, Seats: 2})
		if err != nil {
			t.Fatal(err)
		}
		for range size.Rows {
			chains := coins.Read(g).Chains()
			shares, edge, most := traffic(t.Context(), chains), game.None, 0.0
			for i, chain := range chains {
				if chain.Boxes == 0 && shares[i] > most {
					edge, most = chain.Edge, shares[i]
				}
			}
			beside := size.Beside(edge)
			if left, right := size.Box(beside[0]), size.Box(beside[1]); left.X != size.Cols/2-1 || right.X != size.Cols/2 {
				t.Fatalf("%v: %v is not part of the wall", size, size.Edge(edge))
			}
			if _, err := g.Play(edge); err != nil {
				t.Fatal(err)
			}
		}
	}
}
