package coach

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/evaluator"
	"github.com/doublecross/doublecross/internal/engine/solver"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/proto"
)

const (
	// glanceShare is the share of the budget for proving everything at once. It spares most positions
	// estimates that would be replaced before they could be read.
	glanceShare = 0.02
	// controlShare is the share by whose end it stops looking for the edges that keep control.
	controlShare = 0.2

	// A proof is not begun if [solver.Effort], at positionTime each, is hopeless times the budget.
	positionTime = 1500 * time.Nanosecond
	hopeless     = 100

	// Larger positions are too unlike those that the evaluator has learned from.
	mostEstimatedBoxes, mostEstimatedLinks = 100, 76
)

// Analyse passes what it finds about a position to emit, as it is found. The last line is Done,
// unless ctx ends first.
func (c *Coach) Analyse(ctx context.Context, g *game.Game, emit func(proto.AnalysisLine)) error {
	if !g.Over() {
		c.analyse(ctx, g, emit)
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	emit(proto.AnalysisLine{Done: true})
	return nil
}

func (c *Coach) analyse(ctx context.Context, g *game.Game, emit func(proto.AnalysisLine)) {
	p, fits := reduce(g)
	provable := fits && solver.Effort(p.Rest) <= hopeless*float64(c.clock.Budget/positionTime)
	if provable {
		if margins := c.Until(glanceShare).Margins(ctx, g); margins != nil {
			emit(proto.AnalysisLine{Margin: new(slices.Max(slices.Collect(maps.Values(margins))))})
			emit(proto.AnalysisLine{Edges: margins})
			return
		}
	}
	var estimates map[int]int
	if fits && p.Offer.Boxes+p.Rest.Boxes <= mostEstimatedBoxes && len(p.Rest.Links) <= mostEstimatedLinks {
		estimates = estimate(g)
		emit(proto.AnalysisLine{Estimates: estimates})
	}
	c.Until(controlShare).analyseControl(ctx, g, emit)
	if !provable {
		return
	}
	margin, proved := c.Margin(ctx, g, g.Turn())
	if !proved {
		return
	}
	emit(proto.AnalysisLine{Margin: &margin})
	likeliestFirst := g.Free()
	slices.SortStableFunc(likeliestFirst, func(a, b int) int { return cmp.Compare(estimates[b], estimates[a]) })
	for _, edge := range likeliestFirst {
		margin, proved := c.Margin(ctx, position.After(g, edge), g.Turn())
		if !proved {
			return
		}
		emit(proto.AnalysisLine{Edges: map[int]int{edge: margin}})
	}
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

// estimate returns the evaluator's guess at the mover's final margin after each free edge.
func estimate(g *game.Game) map[int]int {
	network, estimates := evaluator.New(evaluator.Trained()), map[int]int{}
	for _, edge := range g.Free() {
		next := position.After(g, edge)
		p, fits := reduce(next)
		if !fits {
			continue
		}
		value := p.Offer.Value(network.Margin(p.Rest))
		if next.Turn() != g.Turn() {
			value = -value
		}
		estimates[edge] = position.Lead(next, g.Turn()) + value
	}
	return estimates
}
