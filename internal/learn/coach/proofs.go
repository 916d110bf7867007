package coach

import (
	"context"
	"encoding/binary"
	"io"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/learn/position"
)

const (
	// quickLinks is how tangled a position may be for a move in it to be judged at once.
	quickLinks = 20
	// preparedTurns is how many of a learner's turns are prepared. Each more would multiply the positions.
	preparedTurns = 2
)

// Proofs are positions that were proved beforehand, so that a coach need not search them.
type Proofs map[diagram]proof

// diagram is a board of at most 64 edges, with a bit for each that is drawn.
type diagram struct {
	Drawn      uint64
	Cols, Rows uint8
}

// proof is what [Coach.BestEdge] and [Coach.Value] return.
type proof struct {
	Edge  uint8
	Value int8
}

// proofRecord is how a file holds each proof, with its numbers big-endian.
type proofRecord struct {
	Diagram diagram
	Proof   proof
}

func diagramOf(g *game.Game) (d diagram, fits bool) {
	size := g.Size()
	if size.Edges() > 64 {
		return d, false
	}
	d.Cols, d.Rows = uint8(size.Cols), uint8(size.Rows)
	for edge := range size.Edges() {
		if g.IsDrawn(edge) {
			d.Drawn |= 1 << edge
		}
	}
	return d, true
}

func (p Proofs) find(g *game.Game) (found proof, known bool) {
	if len(p) > 0 {
		d, _ := diagramOf(g) // no proof has the empty diagram
		found, known = p[d]
	}
	return found, known
}

// ReadProofs decodes what [Coach.WriteProofs] wrote.
func ReadProofs(file []byte) (Proofs, error) {
	records := make([]proofRecord, len(file)/binary.Size(proofRecord{}))
	_, err := binary.Decode(file, binary.BigEndian, records)
	proofs := make(Proofs, len(records))
	for _, r := range records {
		proofs[r.Diagram] = r.Proof
	}
	return proofs, err
}

// WriteProofs writes the slow proofs that [Coach.Judge] can need in the first turns of an exercise
// whose goal is to win g. It skips those in the coach's [Limits.Proofs], which must not be nil, and adds the rest there.
func (c *Coach) WriteProofs(ctx context.Context, w io.Writer, g *game.Game) error {
	p := preparation{Coach: c, learner: g.Turn()}
	p.turn(ctx, g, preparedTurns)
	if p.failed {
		return errOutOfReach()
	}
	return binary.Write(w, binary.BigEndian, p.records)
}

type preparation struct {
	*Coach
	learner int
	records []proofRecord
	failed  bool
}

func slow(g *game.Game) bool {
	p, fits := reduce(g)
	return fits && p.Rest.Tangled() > quickLinks
}

// turn proves best play after each move that the learner has, and goes on after those that win.
func (p *preparation) turn(ctx context.Context, g *game.Game, turns int) {
	if turns == 0 || !slow(g) {
		return
	}
	p.line(ctx, g)
	for _, edge := range g.Free() {
		after := position.After(g, edge)
		p.line(ctx, after)
		switch wins, _ := p.Secures(ctx, after, p.learner, 1); {
		case !wins:
		case after.Turn() == p.learner:
			p.turn(ctx, after, turns)
		default:
			defence, _ := p.playOn(ctx, after, func(g *game.Game, _ int) bool { return g.Turn() != p.learner })
			p.turn(ctx, position.After(after, defence...), turns-1)
		}
	}
}

// line proves best play from g, until that becomes quick or meets a line that is known.
func (p *preparation) line(ctx context.Context, g *game.Game) {
	if _, known := p.clock.Proofs.find(g); known || !slow(g) {
		return
	}
	d, fits := diagramOf(g)
	value, proved := p.Value(ctx, g)
	edge, found := p.BestEdge(ctx, g)
	if !fits || !proved || !found {
		p.failed = true
		return
	}
	p.clock.Proofs[d] = proof{uint8(edge), int8(value)}
	p.records = append(p.records, proofRecord{d, p.clock.Proofs[d]})
	p.line(ctx, position.After(g, edge))
}
