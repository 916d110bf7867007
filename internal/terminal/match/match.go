// Package match plays engines against each other, with no server.
package match

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/bot"
	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/terminal/engine"
)

// Entrant is one side of a match: a built-in level, or else a command.
type Entrant struct {
	Name    string
	Level   bot.Level
	Command []string
}

const (
	// MaxEntrants bounds the cross-table, which grows with the square.
	MaxEntrants = 1000
	// fewEntrants is as many as there are letters to call them by.
	fewEntrants = 26
	// longestStint is the most games of one pair that a worker plays in a row, in a large field.
	longestStint = 10
)

// ErrCannotStart stops a match of two in which a program exits without ever making a move.
var ErrCannotStart = errors.New("cannot start")

// Match describes a series of games between pairs of entrants, who take turns to begin.
type Match struct {
	Entrants []Entrant
	// Graded is how many of the entrants, from the first, are being graded. They meet the others and
	// not each other, unless there are no others. With 0, every two meet.
	Graded  int
	Games   int // for each pair
	Size    game.Size
	Opening game.Opening
	Budget  time.Duration // for each edge
	Grace   time.Duration // see [engine.Program]
	Seed    uint64
	Prove   bool // find the values of as many positions as is cheap

	Parallel int `json:"-"` // it changes no result
}

// Outcome is how one game went. Its sides, 0 and 1, are the two entrants of its pair.
type Outcome struct {
	Number int         `json:"number"` // counts from 1
	Pair   int         `json:"pair"`   // an index of [Match.Pairs]
	First  int         `json:"first"`  // the side in seat 0
	Winner int         `json:"winner"` // a side, or game.None for a tie or if both forfeit
	Margin int         `json:"margin"` // side 0's boxes minus side 1's
	Faults [2]string   `json:"faults"` // why each side forfeited, if it did
	Paces  [2]Pace     `json:"paces"`
	Drawn  []int       `json:"drawn"`
	Moves  []int       `json:"moves"`
	Values map[int]int `json:"values,omitempty"` // proved, for the mover at these plies

	Forfeits [2]*engine.Forfeit `json:"-"` // the faults in full, where a program was just now asked
}

// Pace is how long an entrant took over its moves.
type Pace struct {
	Moves   int           `json:"moves"`
	Total   time.Duration `json:"total"`
	Longest time.Duration `json:"longest"`
}

func (p *Pace) add(other Pace) {
	p.Moves, p.Total, p.Longest = p.Moves+other.Moves, p.Total+other.Total, max(p.Longest, other.Longest)
}

// PlayedOut reports whether neither side forfeited.
func (o Outcome) PlayedOut() bool { return o.Faults == [2]string{} }

// Pairs returns every two entrants who meet.
func (m Match) Pairs() (pairs [][2]int) {
	allMeet := m.Graded == 0 || m.Graded == len(m.Entrants)
	for a := range m.Entrants {
		for b := a + 1; b < len(m.Entrants); b++ {
			if allMeet || a < m.Graded && b >= m.Graded {
				pairs = append(pairs, [2]int{a, b})
			}
		}
	}
	return pairs
}

// IsField reports whether the entrants are a field, and not a few whom someone follows by name.
// The programs of a field run only during their own games, and their standard error is not shown.
func (m Match) IsField() bool { return m.Graded > 0 || len(m.Entrants) > fewEntrants }

// Record returns a game between two entrants, who are given in the order of its sides.
func (m Match) Record(o Outcome, names [2]string) (record.Record, error) {
	g, err := game.New(game.Setup{Size: m.Size, Seats: 2, Drawn: o.Drawn}, o.Moves...)
	if err != nil {
		return record.Record{}, err
	}
	rec := record.Record{Game: g, Players: []string{names[o.First], names[1-o.First]}}
	rec.Ending, rec.Winners = o.ending(g)
	return rec, nil
}

// ending returns how the game ended, and the seats that won it.
func (o Outcome) ending(g *game.Game) (record.Ending, []int) {
	switch {
	case o.PlayedOut():
		return record.Complete, g.Winners()
	case o.Winner == game.None:
		return record.Aborted, nil
	}
	return record.Resigned, []int{o.Winner ^ o.First}
}

// Run plays every game whose number is not among those done, and reports each as it ends, one at a
// time. No program outlives it.
func (m Match) Run(ctx context.Context, done map[int]bool, report func(Outcome) error) error {
	r := &running{Match: m, pairs: m.Pairs(), report: report, health: make([]health, len(m.Entrants))}
	workers, ctx := errgroup.WithContext(ctx)
	stints := make(chan []int)
	workers.Go(func() error {
		defer close(stints)
		for stint := range r.stints(done) {
			select {
			case stints <- stint:
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		return nil
	})
	for range min(m.Parallel, m.Games*len(r.pairs)) {
		workers.Go(func() error { return r.work(ctx, stints) })
	}
	return workers.Wait()
}

// stints yields the numbers of the games, a few of one pair at a time. The pairs take turns, so that
// a match that is cut short is still even. In a field a stint is long enough to be worth starting two programs for.
func (r *running) stints(done map[int]bool) iter.Seq[[]int] {
	length := 1
	if r.IsField() {
		length = min(max(r.Games*len(r.pairs)/(4*r.Parallel), 1), longestStint)
	}
	return func(yield func([]int) bool) {
		for first := 0; first < r.Games; first += length {
			for pair := range r.pairs {
				var stint []int
				for round := first; round < min(first+length, r.Games); round++ {
					if number := round*len(r.pairs) + pair + 1; !done[number] {
						stint = append(stint, number)
					}
				}
				if stint != nil && !yield(stint) {
					return
				}
			}
		}
	}
}

// gameID is what programs know a game by.
func (m Match) gameID(number int) string { return fmt.Sprint(m.Seed, "-", number) }
