package game_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/game"
)

// naive is the rules as one would explain them, with no ids and no counters.
type naive struct {
	size   game.Size
	drawn  map[game.Edge]bool
	owners map[game.Box]int
	seats  int
	turn   int
}

func (n *naive) closed(b game.Box) bool {
	corners := []game.Point{{X: b.X, Y: b.Y}, {X: b.X + 1, Y: b.Y}, {X: b.X + 1, Y: b.Y + 1}, {X: b.X, Y: b.Y + 1}}
	for i, corner := range corners {
		if !n.drawn[game.Between(corner, corners[(i+1)%4])] {
			return false
		}
	}
	return true
}

func (n *naive) play(e game.Edge) (boxes []int) {
	n.drawn[e] = true
	for y := range n.size.Rows {
		for x := range n.size.Cols {
			b := game.Box{X: x, Y: y}
			if _, owned := n.owners[b]; !owned && n.closed(b) {
				n.owners[b] = n.turn
				boxes = append(boxes, y*n.size.Cols+x)
			}
		}
	}
	if len(n.owners) == n.size.Cols*n.size.Rows {
		n.turn = game.None
	} else if boxes == nil {
		n.turn = (n.turn + 1) % n.seats
	}
	return boxes
}

func (n *naive) scores() []int {
	scores := make([]int, n.seats)
	for _, seat := range n.owners {
		scores[seat]++
	}
	return scores
}

func TestAgreesWithANaiveModel(t *testing.T) {
	for seed := range uint64(400) {
		random := rand.New(rand.NewPCG(seed, 1))
		size, seats := game.Size{Cols: 1 + random.IntN(7), Rows: 1 + random.IntN(7)}, 2+random.IntN(7)
		opening := []game.Opening{game.Empty, game.Icelandic, game.Quick}[random.IntN(3)]
		drawn, err := opening.Edges(size, random.Perm)
		if err != nil {
			t.Fatal(err)
		}
		setup := game.Setup{Size: size, Seats: seats, First: random.IntN(seats), Drawn: drawn}
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { playBeside(t, setup, random.Perm(size.Edges())) })
	}
}

func playBeside(t *testing.T, setup game.Setup, order []int) {
	t.Helper()
	g, err := game.New(setup)
	if err != nil {
		t.Fatal(err)
	}
	model := &naive{size: setup.Size, drawn: map[game.Edge]bool{}, owners: map[game.Box]int{}, seats: setup.Seats, turn: setup.First}
	for _, edge := range setup.Drawn {
		model.drawn[setup.Size.Edge(edge)] = true
	}
	for _, edge := range order {
		if !model.drawn[setup.Size.Edge(edge)] {
			if g.Over() || g.Winners() != nil || !slices.Contains(g.Free(), edge) {
				t.Fatalf("edge %d should still be playable", edge)
			}
			seat := model.turn
			boxes := model.play(setup.Size.Edge(edge))
			move, err := g.Play(edge)
			if err != nil || move.Seat != seat || g.DrawnBy(edge) != seat || !slices.Equal(move.Boxes, boxes) {
				t.Fatalf("edge %d: got %+v, %v; want seat %d and boxes %v", edge, move, err, seat, boxes)
			}
		}
		if _, err := g.Play(edge); !errors.Is(err, game.ErrEdgeTaken) {
			t.Fatalf("edge %d a second time: %v", edge, err)
		}
		if g.Turn() != model.turn || !slices.Equal(g.Scores(), model.scores()) {
			t.Fatalf("after edge %d: turn %d and scores %v, want %d and %v", edge, g.Turn(), g.Scores(), model.turn, model.scores())
		}
	}
	for box, seat := range model.owners {
		if got := g.Owner(setup.Size.BoxID(box)); got != seat {
			t.Errorf("box %v is owned by %d, want %d", box, got, seat)
		}
	}
	for seat, score := range model.scores() {
		if slices.Contains(g.Winners(), seat) != (score == slices.Max(model.scores())) {
			t.Errorf("winners are %v with scores %v", g.Winners(), model.scores())
		}
	}
}

func TestSetupsThatAreRefused(t *testing.T) {
	two := game.Size{Cols: 2, Rows: 2}
	for want, setup := range map[string]game.Setup{
		"cols must be 1 to 50":  {Size: game.Size{Rows: 1}, Seats: 2},
		"rows must be 1 to 50":  {Size: game.Size{Cols: 1, Rows: 51}, Seats: 2},
		"2 to 8 seats, not 1":   {Size: two, Seats: 1},
		"2 to 8 seats, not 9":   {Size: two, Seats: 9},
		"first must be a seat":  {Size: two, Seats: 2, First: 2},
		"illegal edge: 12":      {Size: two, Seats: 2, Drawn: []int{12}},
		"already drawn":         {Size: two, Seats: 2, Drawn: []int{3, 3}},
		"would complete a box ": {Size: two, Seats: 2, Drawn: []int{0, 2, 6, 7}},
	} {
		if _, err := game.New(setup); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", setup, err, want)
		}
	}
}

func TestACloneIsIndependent(t *testing.T) {
	g, _ := game.New(game.Setup{Size: game.Size{Cols: 1, Rows: 1}, Seats: 2}, 0, 1, 2)
	if _, err := g.Clone().Play(3); err != nil {
		t.Fatal(err)
	}
	if g.Over() || g.IsDrawn(3) || g.Ply() != 3 || g.Owner(0) != game.None || g.Scores()[1] != 0 {
		t.Error("playing on the clone changed the original")
	}
}

// The time of a move should be the same on every board.
func BenchmarkPlay(b *testing.B) {
	for _, side := range []int{5, 50} {
		b.Run(fmt.Sprintf("%dx%d", side, side), func(b *testing.B) {
			empty, _ := game.New(game.Setup{Size: game.Size{Cols: side, Rows: side}, Seats: 2})
			g, order := empty.Clone(), rand.New(rand.NewPCG(1, 1)).Perm(empty.Remaining())
			b.ReportAllocs()
			for b.Loop() {
				if g.Over() {
					g = empty.Clone()
				}
				_, _ = g.Play(order[g.Ply()])
			}
		})
	}
}

func Example() {
	size := game.Size{Cols: 1, Rows: 1}
	g, _ := game.New(game.Setup{Size: size, Seats: 2}, 0, 1, 2)
	last, _ := size.EdgeID(game.Between(game.Point{X: 1, Y: 1}, game.Point{X: 1, Y: 0}))
	move, _ := g.Play(last)
	fmt.Println(move.Boxes, g.Scores(), g.Winners())
	// Output: [0] [0 1] [1]
}
