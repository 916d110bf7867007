// Command prove finds the value of the empty boards that its arguments name, such as 3x4,
// and writes the opening book.
//
// The book follows one best move of its own, from either seat, and every move of the opponent's. It
// is the same whatever the number of cores, since it depends only on values.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/book"
	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/engine/solver"
)

// reach is the most links at which master is left to prove its own moves.
const reach = 25

func main() {
	out := flag.String("out", "", "the book to write; without it, only the empty boards are proved")
	memory := flag.Int("memory", 4096, "the table's size in MiB")
	flag.Parse()

	w := writer{solver: solver.New(*memory << 20), entries: map[book.Position]book.Entry{}}
	w.solver.UseCores(runtime.GOMAXPROCS(0))
	for _, size := range flag.Args() {
		empty, err := w.prove(size)
		if err != nil {
			log.Fatal(err)
		}
		for turns := append(replies(empty), empty); *out != "" && len(turns) > 0; {
			turns = w.answer(turns)
		}
	}
	if *out != "" {
		if err := os.WriteFile(*out, book.Encode(w.entries), 0o600); err != nil {
			log.Fatal(err)
		}
	}
}

type writer struct {
	solver  *solver.Solver
	entries map[book.Position]book.Entry
}

// prove prints the value of an empty board, and returns that board.
func (w *writer) prove(text string) (*game.Game, error) {
	size, err := game.ParseSize(text)
	if err != nil || size.Cols > book.MaxSide || size.Rows > book.MaxSide {
		return nil, fmt.Errorf("%q is not a size of up to %dx%[2]d", text, book.MaxSide)
	}
	empty, err := game.New(game.Setup{Size: size, Seats: 2})
	if err != nil {
		return nil, err
	}
	start, before := time.Now(), w.solver.Searched()
	w.solver.UseMirrors(size)
	value, _ := w.solver.Value(context.Background(), empty)
	fmt.Printf("%v is worth %d to the first player: %d positions in %v\n", size, value, w.solver.Searched()-before, time.Since(start).Round(time.Second/10))
	return empty, nil
}

// answer enters those of the book's turns that are beyond master's reach, and returns its next turns.
func (w *writer) answer(turns []*game.Game) (next []*game.Game) {
	for _, g := range turns {
		position, mirrors := book.Orient(g)
		if _, entered := w.entries[position]; entered || reduce(g).Rest.Tangled() <= reach {
			continue
		}
		edge, value := w.best(g, mirrors[0])
		w.entries[position] = book.Entry{Edge: mirrors[0].Edges[edge], Value: value}
		if after := play(g, edge); after.Turn() == g.Turn() {
			next = append(next, after)
		} else {
			next = append(next, replies(after)...)
		}
	}
	return next
}

// best returns the best move that leaves the fewest links, so that the book ends soon.
func (w *writer) best(g *game.Game, mirror coins.Mirror) (edge, value int) {
	ctx := context.Background()
	value, _ = w.solver.Value(ctx, g)
	if capture := coins.Read(g).Capture(); capture.Forced() {
		return capture.Taking, value
	}
	edges, links := g.Free(), map[int]int{}
	for _, edge := range edges {
		after := reduce(play(g, edge))
		links[edge] = after.Rest.Tangled() + 4*after.Offer.Boxes // a sacrifice is seldom best
	}
	slices.SortFunc(edges, func(a, b int) int { return cmp.Or(links[a]-links[b], mirror.Edges[a]-mirror.Edges[b]) })
	return edges[slices.IndexFunc(edges, func(edge int) bool {
		after := play(g, edge)
		p := reduce(after)
		if after.Turn() == g.Turn() {
			need := value - (after.Scores()[g.Turn()] - g.Scores()[g.Turn()])
			return w.solver.Decide(ctx, p, need).With(p.Offer).Low >= need
		}
		return w.solver.Decide(ctx, p, 1-value).With(p.Offer).High <= -value
	})], value
}

// replies returns the position at the end of every turn that the mover can play.
func replies(g *game.Game) (ends []*game.Game) {
	for _, edge := range g.Free() {
		if after := play(g, edge); after.Turn() == g.Turn() {
			ends = append(ends, replies(after)...)
		} else {
			ends = append(ends, after)
		}
	}
	return ends
}

func play(g *game.Game, edge int) *game.Game {
	g = g.Clone()
	if _, err := g.Play(edge); err != nil {
		panic(err) // it is one of the free edges
	}
	return g
}

func reduce(g *game.Game) solver.Position {
	capture := coins.Read(g).Capture()
	rest, _, _ := capture.Rest.Graph() // these boards always fit
	rest.DropPairs()
	return solver.Position{Offer: capture.Offer, Rest: rest}
}
