package position

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins/coinstest"
	"github.com/doublecross/doublecross/proto"
)

func TestChains(t *testing.T) {
	//	+-+-+-+-+
	//	|   |   |
	//	+ + +-+ +
	//	|   |   |
	//	+-+-+ + +
	g := coinstest.New(t, game.Setup{Size: game.Size{Cols: 4, Rows: 2}, Seats: 2}, 0, 1, 2, 3, 6, 8, 9, 12, 14, 16, 17, 19, 21)
	var got []Chain
	for _, chain := range Chains(g) {
		got = append(got, *chain)
	}
	if fmt.Sprint(got) != "[{[0 4 1 5] true 0} {[2 3] false 1} {[6] false 0}]" {
		t.Error(got)
	}
}

func TestEveryBoardThatPlayReachesCanBeSetUp(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	for range 2000 {
		want := BoardOf(coinstest.Random(t, rng, rng.IntN(25)))
		g, err := Game(proto.Variation{Board: want})
		if err != nil || !reflect.DeepEqual(BoardOf(g), want) {
			t.Fatalf("%+v: %v", want, err)
		}
	}
}

func TestBoardsThatCannotBeSetUp(t *testing.T) {
	closed := []int{0, 2, 4, 5}
	for want, board := range map[string]proto.Board{
		"1 to 50 columns":             {Cols: 51, Rows: 1},
		"the turn must be":            {Cols: 1, Rows: 1, Turn: 2},
		"so 4 is not one of them":     {Cols: 1, Rows: 1, Drawn: []int{4}},
		"for each of the 2 boxes":     {Cols: 2, Rows: 1, Owners: []int{-1}},
		"column 2, row 1 has an":      {Cols: 2, Rows: 1, Owners: []int{-1, 0}},
		"all four sides, but no":      {Cols: 2, Rows: 1, Drawn: closed},
		"the owners must be -1, 0 or": {Cols: 2, Rows: 1, Drawn: closed, Owners: []int{2, -1}},
	} {
		if _, err := Game(proto.Variation{Board: board}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", board, err, want)
		}
	}
}

func TestTheLongChainRuleCountsDots(t *testing.T) {
	for side := 1; side <= 6; side++ {
		g := coinstest.New(t, game.Setup{Size: game.Size{Cols: side, Rows: 4}, Seats: 2})
		oddDots := 5*(side+1)%2 == 1
		for _, g := range []*game.Game{g, After(g, 0)} {
			if WantsOdd(g, 0) != oddDots || WantsOdd(g, 1) == oddDots {
				t.Errorf("%v, after %v", g.Size(), g.Moves())
			}
		}
	}
}
