// Command prove prints proofs.bin: the slow proofs that judging the puzzles needs.
package main

import (
	"context"
	"log"
	"math"
	"os"

	"github.com/doublecross/doublecross/internal/engine/solver"
	"github.com/doublecross/doublecross/internal/learn/coach"
	"github.com/doublecross/doublecross/internal/learn/puzzles"
)

const memory = 128 << 20

func main() {
	c := coach.New(solver.New(memory), coach.Limits{Budget: math.MaxInt64 / 2, Proofs: coach.Proofs{}})
	for puzzle := range puzzles.Entries() {
		if err := c.WriteProofs(context.Background(), os.Stdout, puzzle.Game()); err != nil {
			log.Fatalf("puzzle %s: %v", puzzle.ID, err)
		}
	}
}
