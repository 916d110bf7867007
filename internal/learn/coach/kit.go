package coach

import (
	"cmp"
	"sync"
	"time"

	"github.com/doublecross/doublecross/internal/engine/chance"
	"github.com/doublecross/doublecross/internal/engine/nimstring"
	"github.com/doublecross/doublecross/internal/engine/solver"
)

const controlMemory, treeMemory = 4 << 20, 24 << 20

// Kit is the searches that a coach works with, each made on first use. It serves one coach at a time,
// and remembers what it has found for the next.
type Kit struct {
	solver   *solver.Solver
	regions  func() *nimstring.Solver
	searcher func() *chance.Searcher
}

// NewKit returns a kit that is built around a solver.
func NewKit(s *solver.Solver) *Kit {
	regions := sync.OnceValue(func() *nimstring.Solver { return nimstring.New(controlMemory) })
	return &Kit{s, regions, sync.OnceValue(func() *chance.Searcher { return chance.New(s, regions(), treeMemory) })}
}

// NewKitOf returns a kit whose solver remembers about so many bytes.
func NewKitOf(memory int) *Kit { return NewKit(solver.New(memory)) }

// Coach returns a coach that works with the kit. Its pauses may replace what the kit holds.
func (k *Kit) Coach(limits Limits) *Coach {
	limits.Budget = cmp.Or(limits.Budget, DefaultBudget)
	return &Coach{kit: k, clock: &workClock{Limits: limits, since: time.Now()}, share: 1}
}
