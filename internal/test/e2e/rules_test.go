package e2e

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/learn/position"
)

// ruleVector is a game as the browser is given it.
type ruleVector struct {
	Cols  int   `json:"cols"`
	Rows  int   `json:"rows"`
	Seats []int `json:"seats"`
	First int   `json:"first"`
	Drawn []int `json:"drawn"`
	Moves []int `json:"moves"`
}

// ruleFacts is what Go and the browser must agree on about a game.
type ruleFacts struct {
	Dots      [][4]int // of each edge
	Beside    [][]int  // the boxes of each edge
	Sides     [][4]int // of each box
	Positions []positionFacts
}

type positionFacts struct {
	Turn                    int
	Scores, Owners, DrawnBy []int
	Chains, Loops           [][]int // their boxes, in ascending order
}

const browserFacts = `(async games => {
	const [geometry, {positionAt, NOBODY}, {chainsOf}] = await Promise.all(
		['board/geometry', 'board/position', 'replay/chains'].map(name => appModule(name + '.js')));
	const each = (length, fact) => Array.from({length}, (_, i) => fact(i));
	return games.map(game => ({
		Dots: each(geometry.edgeCount(game), edge => {
			const [from, to] = geometry.edgeEnds(game, edge);
			return geometry.edgeBetween(game, to, from) === edge ? [from.x, from.y, to.x, to.y] : [];
		}),
		Beside: each(geometry.edgeCount(game), edge => geometry.boxesBeside(game, edge)),
		Sides: each(game.cols * game.rows, box => geometry.boxSides(game, box)),
		Positions: each(game.moves.length + 1, ply => {
			const position = positionAt(game, ply);
			const runs = loop => chainsOf(position).filter(chain => chain.loop === loop)
				.map(chain => chain.boxes.sort((a, b) => a - b)).sort((a, b) => a[0] - b[0]);
			return {Turn: position.turn, Scores: position.scores, Owners: [...position.owners],
				DrawnBy: Array.from(position.edges, seat => Math.max(seat, NOBODY)), Chains: runs(false), Loops: runs(true)};
		}),
	}));
})(%s)`

func TestTheBrowserPlaysByTheRulesOfPackageGame(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(12, 1))
	var vectors []ruleVector
	var want []ruleFacts
	for i := range 48 {
		vector, facts := randomGame(t, random, []game.Opening{game.Empty, game.Swedish, game.Icelandic, game.Quick}[i%4])
		vectors, want = append(vectors, vector), append(want, facts)
	}
	got := read[[]ruleFacts](visit(t, desktop, startService(t).URL), browserFacts, vectors)

	loops := 0
	for i, vector := range vectors {
		for ply, position := range want[i].Positions {
			loops += len(position.Loops)
			if !reflect.DeepEqual(got[i].Positions[ply], position) {
				t.Fatalf("after %d moves of %+v the browser has\n%+v, want\n%+v", ply, vector, got[i].Positions[ply], position)
			}
		}
		if !reflect.DeepEqual(got[i], want[i]) {
			t.Fatalf("the browser numbers a %dx%d board differently", vector.Cols, vector.Rows)
		}
	}
	if loops == 0 {
		t.Error("no vector has a loop")
	}
}

// randomGame plays safe edges while there are any, so that chains and loops form.
func randomGame(t *testing.T, random *rand.Rand, opening game.Opening) (ruleVector, ruleFacts) {
	t.Helper()
	size := game.Size{Cols: 1 + random.IntN(6), Rows: 1 + random.IntN(5)}
	drawn, _ := opening.Edges(size, random.Perm) // a board that is too small for its opening starts empty
	seats := game.MinSeats + random.IntN(game.MaxSeats-1)
	first := random.IntN(seats)
	g, err := game.New(game.Setup{Size: size, Seats: seats, First: first, Drawn: drawn})
	if err != nil {
		t.Fatal(err)
	}
	facts := geometryOf(size)
	for facts.Positions = []positionFacts{factsOf(g)}; !g.Over(); facts.Positions = append(facts.Positions, factsOf(g)) {
		free := g.Free()
		random.Shuffle(len(free), func(i, j int) { free[i], free[j] = free[j], free[i] })
		if _, err := g.Play(free[max(slices.IndexFunc(free, g.IsSafe), 0)]); err != nil {
			t.Fatal(err)
		}
	}
	return ruleVector{size.Cols, size.Rows, make([]int, seats), first, append([]int{}, drawn...), g.Moves()}, facts
}

func geometryOf(size game.Size) (facts ruleFacts) {
	for edge := range size.Edges() {
		from, to := size.Edge(edge).Points()
		beside := size.Beside(edge)
		facts.Dots = append(facts.Dots, [4]int{from.X, from.Y, to.X, to.Y})
		facts.Beside = append(facts.Beside, slices.DeleteFunc(beside[:], func(box int) bool { return box == game.None }))
	}
	for box := range size.Boxes() {
		facts.Sides = append(facts.Sides, size.Sides(box))
	}
	return facts
}

func factsOf(g *game.Game) positionFacts {
	facts := positionFacts{Turn: g.Turn(), Scores: g.Scores(), Chains: [][]int{}, Loops: [][]int{}}
	for box := range g.Size().Boxes() {
		facts.Owners = append(facts.Owners, g.Owner(box))
	}
	for edge := range g.Size().Edges() {
		facts.DrawnBy = append(facts.DrawnBy, g.DrawnBy(edge))
	}
	for _, chain := range position.Chains(g) {
		if boxes := slices.Sorted(slices.Values(chain.Boxes)); chain.Loop {
			facts.Loops = append(facts.Loops, boxes)
		} else {
			facts.Chains = append(facts.Chains, boxes)
		}
	}
	slices.SortFunc(facts.Chains, slices.Compare)
	slices.SortFunc(facts.Loops, slices.Compare)
	return facts
}
