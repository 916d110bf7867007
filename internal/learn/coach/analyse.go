package coach

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/chance"
	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/engine/solver"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/proto"
)

// FirstAnalysis is the most work that an analysis does before it has numbers to show, and pauses.
const FirstAnalysis = 50 * time.Millisecond

const (
	// firstProofShare is the share of that for proving everything at once.
	firstProofShare = 0.3

	// The shares of the whole budget by whose end each later stage stops.
	glanceShare, controlShare, chancesShare = 0.05, 0.25, 0.5

	// The visits for each edge, in each round of chances.
	firstVisits, secondVisits, thirdVisits, lastVisits = 32, 256, 2000, 8000

	// aboutEqual is how far apart chances may be, for the choice between them not to matter.
	aboutEqual = 0.15

	// A proof is not begun if [solver.Effort], at positionTime each, is hopeless times the budget.
	positionTime = 1500 * time.Nanosecond
	hopeless     = 100
)

// analysis is what has been found of a position so far.
type analysis struct {
	game    *game.Game
	emit    func(proto.AnalysisLine)
	margin  *int
	chances map[int]float64
	even    bool
}

// Analyse passes what it finds about a position to emit, as it is found. The last line is Done,
// unless ctx ends first.
func (c *Coach) Analyse(ctx context.Context, g *game.Game, emit func(proto.AnalysisLine)) error {
	if !g.Over() {
		(&analysis{game: g, emit: emit, chances: map[int]float64{}}).run(ctx, c)
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	emit(proto.AnalysisLine{Done: true})
	return nil
}

func (a *analysis) run(ctx context.Context, c *Coach) {
	first := c.First(FirstAnalysis)
	if a.proveAll(ctx, first.Until(firstProofShare)) {
		return
	}
	groups := alike(a.game)
	a.weigh(ctx, first, groups, firstVisits)
	c.Pause(ctx)

	provable := c.provable(a.game)
	if provable && a.proveAll(ctx, c.Until(glanceShare)) {
		return
	}
	a.weigh(ctx, c.Until(controlShare), groups, secondVisits)
	c.Until(controlShare).analyseControl(ctx, a.game, a.emit)
	a.weigh(ctx, c.Until(chancesShare), groups, thirdVisits)
	if provable && a.proveMargin(ctx, c) {
		a.proveEach(ctx, c, groups)
	} else {
		a.weigh(ctx, c, groups, lastVisits)
	}
}

// provable reports whether a proof is worth beginning.
func (c *Coach) provable(g *game.Game) bool {
	p, fits := reduce(g)
	return fits && solver.Effort(p.Rest) <= hopeless*float64(c.clock.Budget/positionTime)
}

func (a *analysis) proveMargin(ctx context.Context, c *Coach) bool {
	if a.margin == nil {
		if margin, proved := c.Margin(ctx, a.game, a.game.Turn()); proved {
			a.margin = &margin
			a.emit(proto.AnalysisLine{Margin: a.margin})
		}
	}
	return a.margin != nil
}

// proveAll proves every edge, or reports that it could not.
func (a *analysis) proveAll(ctx context.Context, c *Coach) bool {
	if !a.proveMargin(ctx, c) {
		return false
	}
	margins := c.Margins(ctx, a.game)
	if margins != nil {
		a.addProofs(margins)
		a.sendChances()
	}
	return margins != nil
}

// proveEach proves as many edges as there is time for, the likeliest first.
func (a *analysis) proveEach(ctx context.Context, c *Coach, groups [][]int) {
	defer a.sendChances()
	slices.SortStableFunc(groups, func(x, y []int) int { return cmp.Compare(a.chances[y[0]], a.chances[x[0]]) })
	for _, group := range groups {
		margin, proved := c.Margin(ctx, position.After(a.game, group[0]), a.game.Turn())
		if !proved {
			return
		}
		margins := map[int]int{}
		for _, edge := range group {
			margins[edge] = margin
		}
		a.addProofs(margins)
	}
}

func (a *analysis) addProofs(margins map[int]int) {
	a.emit(proto.AnalysisLine{Edges: margins})
	for edge, margin := range margins {
		a.chances[edge] = chance.Exact(margin)
	}
}

// weigh searches after each group of edges alike, for as long as there is time.
func (a *analysis) weigh(ctx context.Context, c *Coach, groups [][]int, visits int) {
	before := maps.Clone(a.chances)
	for _, group := range groups {
		if v, known := c.Chance(ctx, position.After(a.game, group[0]), a.game.Turn(), visits); known {
			for _, edge := range group {
				a.chances[edge] = v.Chance
			}
		}
	}
	if maps.Equal(before, a.chances) {
		return
	}
	a.sendChances()
	if even := a.safeEdgesAreEven(); even != a.even {
		a.even = even
		a.emit(proto.AnalysisLine{Even: &even})
	}
}

func (a *analysis) sendChances() { a.emit(proto.AnalysisLine{Chances: maps.Clone(a.chances)}) }

// safeEdgesAreEven reports whether there is a choice of safe edges, each about as good as the best edge.
func (a *analysis) safeEdgesAreEven() bool {
	best, safe := slices.Max(slices.Collect(maps.Values(a.chances))), 0
	for _, edge := range a.game.Free() {
		if a.game.IsSafe(edge) {
			if safe++; a.chances[edge] < best-aboutEqual {
				return false
			}
		}
	}
	return safe > 1 && best > aboutEqual
}

// alike groups the free edges that lead to the same position, or to its mirror image. It is empty
// if the position is too large to search.
func alike(g *game.Game) (groups [][]int) {
	if _, fits := reduce(g); !fits {
		return nil
	}
	type outcome struct {
		key        uint64
		offer      coins.Offer
		turn, lead int
	}
	index, symmetries := map[outcome]int{}, position.Symmetries(g)
	for _, edge := range g.Free() {
		next := position.After(g, symmetries.Images(edge)[0])
		p, fits := reduce(next)
		if !fits {
			continue
		}
		o := outcome{p.Rest.Key(), p.Offer, next.Turn(), position.Lead(next, 0)}
		if _, seen := index[o]; !seen {
			index[o], groups = len(groups), append(groups, nil)
		}
		groups[index[o]] = append(groups[index[o]], edge)
	}
	return groups
}

func (c *Coach) analyseControl(ctx context.Context, g *game.Game, emit func(proto.AnalysisLine)) {
	seat, known := c.Control(ctx, g)
	if !known {
		return
	}
	control := &proto.Control{Seat: seat}
	if seat == g.Turn() {
		control.Keep = c.keepingControl(ctx, g)
	}
	emit(proto.AnalysisLine{Control: control})
}
