// Package review works out why a game was won and lost.
//
// [RunRecord] proves positions from the end of a game backward, explains the moves that threw margin
// away, finds the chances before the proofs, and sums up. It does all that twice: quickly, and then as
// deeply as time allows. A [Report] gathers what it finds. On a server, a [Service] sees to it that
// each game is reviewed once.
package review

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/engine/chance"
	"github.com/doublecross/doublecross/internal/engine/solver"
	"github.com/doublecross/doublecross/internal/learn/coach"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/proto"
)

// DefaultBudget is how long a review works, at most, unless it is told otherwise.
const DefaultBudget = coach.DefaultBudget

const (
	solverMemory = 32 << 20

	// The counted work of each stage of the first answer.
	firstProofs, firstControl, firstChances, firstFall = 60 * time.Millisecond, time.Millisecond, 25 * time.Millisecond, 15 * time.Millisecond
	// firstLinesShare of its proofs' work is kept for explaining the earliest mistake.
	firstLinesShare = 0.2

	// The shares of the budget by whose end each deeper stage stops. A position's value costs a fraction
	// of what all its edges' do, so values reach further back. The earliest mistake still gets its lines.
	edgesShare, proofsShare, linesShare, controlShare, chancesShare = 0.4, 0.58, 0.64, 0.68, 0.9

	// The visits for each position, in each round of chances.
	firstVisits, secondVisits, lastVisits = 100, 2000, 16000
	// The visits in search of a better move than the one at which the chance fell.
	firstFallVisits, lastFallVisits = 500, 4000

	// These keep the review of the largest board to about two megabytes.
	mostEdgeMargins = 30_000
	mostMistakes    = 1_000
)

// Options bound a review. The zero value is ready to use.
type Options struct {
	coach.Limits
	Cores int // that each proof may use; 0 means 1
}

// reviewer is a review under way.
type reviewer struct {
	record record.Record
	// earlier is an outdated review of the same game, or nil. Its proofs are taken as they are, and the
	// rest is made anew.
	earlier *Report
	report  *Report
	emit    func(proto.ReviewLine) // which also adds the line to the report

	from                    int // every position from this ply on is proved
	edgesLeft, mistakesLeft int
	searched                map[int]chance.Verdict // by ply: seat 0's, without hindsight
}

func newReviewer(rec record.Record, earlier *Report, emit func(proto.ReviewLine)) *reviewer {
	report := NewReport(rec.Game)
	return &reviewer{
		record: rec, earlier: earlier, report: report, emit: func(line proto.ReviewLine) { report.Add(line); emit(line) },
		from: rec.Game.Ply() + 1, edgesLeft: mostEdgeMargins, mistakesLeft: mostMistakes, searched: map[int]chance.Verdict{},
	}
}

// RunRecord reviews a game, finished or not, and passes each finding to emit as it is made. The last
// line is Done, unless ctx ends first. With more than two seats it is the only one.
func RunRecord(ctx context.Context, rec record.Record, options Options, emit func(proto.ReviewLine)) error {
	s := solver.New(min(solverMemory, 64<<min(rec.Game.Size().Edges(), 20))) // a tiny board has few positions
	s.UseCores(options.Cores)
	return RunWith(ctx, coach.New(s, options.Limits), rec, emit)
}

// RunWith is [RunRecord] for a caller that has a coach, and no memory to spare for another.
func RunWith(ctx context.Context, c *coach.Coach, rec record.Record, emit func(proto.ReviewLine)) error {
	return run(ctx, c, rec, nil, emit)
}

func run(ctx context.Context, c *coach.Coach, rec record.Record, earlier *Report, emit func(proto.ReviewLine)) error {
	if rec.Game.Seats() == 2 {
		r := newReviewer(rec, earlier, emit)
		if r.answerQuickly(ctx, c); r.from > 0 {
			c.Pause(ctx)
			r.deepen(ctx, c)
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	emit(proto.ReviewLine{Done: true})
	return nil
}

// answerQuickly goes as far as a summary. Its work is counted, so it is as good on a slow machine.
func (r *reviewer) answerQuickly(ctx context.Context, c *coach.Coach) {
	first := c.First(firstProofs)
	proving := first.Until(1 - firstLinesShare)
	r.proveBackward(ctx, provers{values: proving, edges: proving, lines: first, whole: true})
	r.controlBefore(ctx, c.First(firstControl))
	r.weighBackward(ctx, c.First(firstChances), firstVisits)
	r.sumUp(ctx, c.First(firstFall), firstFallVisits)
}

func (r *reviewer) deepen(ctx context.Context, c *coach.Coach) {
	r.proveBackward(ctx, provers{values: c.Until(proofsShare), edges: c.Until(edgesShare), lines: c.Until(linesShare)})
	r.repeatEstimates()
	r.controlBefore(ctx, c.Until(controlShare))
	r.weighBackward(ctx, c.Until(chancesShare), secondVisits)
	r.weighBackward(ctx, c.Until(chancesShare), lastVisits)
	r.sumUp(ctx, c.For(1-chancesShare), lastFallVisits)
}

// repeatEstimates passes on what an outdated review had in place of chances.
func (r *reviewer) repeatEstimates() {
	if r.earlier != nil {
		for _, estimate := range r.earlier.estimates {
			r.emit(proto.ReviewLine{Estimate: estimate})
		}
	}
}

// sumUp sends the moves that mattered and the summary, where those have changed.
func (r *reviewer) sumUp(ctx context.Context, c *coach.Coach, visits int) {
	s := newSummarizer(r.report, r.record, r.from)
	if kind := s.story().Kind; s.loser != game.None && (kind == proto.StorySettled || kind == proto.StoryUnproved) {
		s.fall = s.findFall(ctx, c, visits)
	}
	if ctx.Err() != nil {
		return
	}
	summary := s.summary()
	if deciding := r.report.chooseDeciding(summary); !slices.Equal(deciding, r.report.Deciding) {
		r.emit(proto.ReviewLine{Deciding: deciding})
	}
	if !reflect.DeepEqual(summary, r.report.Summary) {
		r.emit(proto.ReviewLine{Summary: summary})
	}
}

// provers are the coaches for each part of a proof.
type provers struct {
	values, edges, lines *coach.Coach
	// whole wants no proof that lacks a part. Each is sent once, and deeper work is still to come.
	whole bool
}

// proveBackward proves one position after another, from where it last stopped.
func (r *reviewer) proveBackward(ctx context.Context, p provers) {
	for ply := r.from - 1; ply >= 0; ply-- {
		g := position.At(r.record.Game, ply)
		proof, best := r.prove(ctx, p, g)
		if proof == nil || !r.explain(ctx, p, g, proof, best) {
			return
		}
		r.from, r.edgesLeft = ply, r.edgesLeft-g.Remaining()
		r.emit(proto.ReviewLine{Proof: proof})
		r.sendChance(ply, chance.Exact(proof.Margin))
	}
}

// prove returns the proof of a position, or nil, and those of its best edges that are known.
func (r *reviewer) prove(ctx context.Context, p provers, g *game.Game) (proof *proto.Proof, best []int) {
	if r.earlier != nil {
		old := r.earlier.Proofs[g.Ply()]
		if old == nil || ctx.Err() != nil {
			return nil, nil
		}
		if best = BestEdges(old); best == nil && old.Mistake != nil {
			best = []int{old.Mistake.Better}
		}
		return &proto.Proof{Ply: old.Ply, Value: old.Value, Margin: old.Margin, Edges: old.Edges}, best
	}
	value, proved := p.values.Value(ctx, g)
	if !proved {
		return nil, nil
	}
	proof = &proto.Proof{Ply: g.Ply(), Value: value, Margin: position.Lead(g, 0) + sign(g.Turn())*value}
	if !g.Over() && r.edgesLeft >= g.Remaining() {
		if proof.Edges = p.edges.Margins(ctx, g); proof.Edges == nil && p.whole {
			return nil, nil
		}
	}
	return proof, BestEdges(proof)
}

// explain gives a proof its mistake, if its move was one. It reports whether the proof may be sent.
func (r *reviewer) explain(ctx context.Context, p provers, g *game.Game, proof *proto.Proof, best []int) bool {
	next := r.report.Proofs[proof.Ply+1]
	if next == nil || next.Margin == proof.Margin || proof.Ply < r.record.Inherited || r.mistakesLeft == 0 {
		return true
	}
	mover := sign(g.Turn())
	slip := coach.Slip{Game: r.record.Game, Ply: proof.Ply, Could: mover * proof.Margin, Did: mover * next.Margin, Best: best}
	if m := p.lines.Explain(ctx, slip); m != nil {
		m.Level, m.StandIn = p.lines.Level(ctx, slip), slices.Contains(r.record.StandIns, proof.Ply)
		proof.Mistake = m
		if r.earlier != nil && m.Lines == nil {
			if old := r.earlier.MistakeAt(proof.Ply); old != nil && old.Better == m.Better {
				m.Lines = old.Lines
			}
		}
	}
	if p.whole && p.lines.OutOfTime() {
		return false
	}
	r.mistakesLeft--
	return true
}

// BestEdges returns every edge that achieves a position's value, in ascending order, or nil if that
// is not known.
func BestEdges(proof *proto.Proof) []int {
	if len(proof.Edges) == 0 {
		return nil
	}
	most := slices.Max(slices.Collect(maps.Values(proof.Edges)))
	return slices.DeleteFunc(slices.Sorted(maps.Keys(proof.Edges)), func(edge int) bool { return proof.Edges[edge] < most })
}

// sign turns seat 0's margin into that of the given seat, and back.
func sign(seat int) int {
	if seat == 1 {
		return -1
	}
	return 1
}
