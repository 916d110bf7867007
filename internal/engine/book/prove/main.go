// Command prove finds the value of the empty boards that its arguments name, such as 3x4, and writes
// the opening book. It does not use the solver, so each checks the other. 4x4 needs 14 GiB of memory.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/book"
)

func main() {
	out := flag.String("out", "", "the book to write; without it, only the empty boards are proved")
	flag.Parse()

	entries := map[book.Position]book.Entry{}
	for _, size := range flag.Args() {
		empty, err := emptyBoard(size)
		if err != nil {
			log.Fatal(err)
		}
		start := time.Now()
		values := solve(empty, beyondReach)
		fmt.Printf("%v is worth %d to the first player, proved in %v\n", empty.Size(), values.of(empty), time.Since(start).Round(time.Second/10))
		if *out != "" {
			write(entries, values, empty)
		}
	}
	if *out != "" {
		if err := os.WriteFile(*out, book.Encode(entries), 0o600); err != nil {
			log.Fatal(err)
		}
	}
}

func emptyBoard(text string) (*game.Game, error) {
	size, err := game.ParseSize(text)
	if err != nil || min(size.Cols, size.Rows) < 3 || max(size.Cols, size.Rows) > book.MaxSide {
		return nil, fmt.Errorf("%q is not a size from 3x3 to %dx%[2]d", text, book.MaxSide)
	}
	return game.New(game.Setup{Size: size, Seats: 2})
}
