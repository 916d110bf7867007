package review

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/bot"
	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/engine/coins/coinstest"
	"github.com/doublecross/doublecross/internal/engine/solver"
	"github.com/doublecross/doublecross/internal/learn/coach"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/proto"
)

// unhurried leaves the speed of the machine out of a test.
var unhurried = Options{Limits: coach.Limits{Budget: time.Hour}}

func newGame(t testing.TB, cols, rows int, moves ...int) *game.Game {
	t.Helper()
	return coinstest.New(t, game.Setup{Size: game.Size{Cols: cols, Rows: rows}, Seats: 2}, moves...)
}

// played returns the record of a game that the board decided, if it is over.
func played(g *game.Game) record.Record { return record.Record{Game: g, Winners: g.Winners()} }

// botGame has a bot play both sides to the end.
func botGame(t testing.TB, side int, level bot.Level, seed uint64) *game.Game {
	t.Helper()
	g, player := newGame(t, side, side), bot.New(level, bot.Options{Seed: seed})
	for !g.Over() {
		coinstest.Play(t, g, player.Choose(t.Context(), g, time.Second).Edge)
	}
	return g
}

// proveDownTo reviews a game from its end, and stops at a ply.
func proveDownTo(t testing.TB, s *solver.Solver, g *game.Game, ply int) *Report {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	report := NewReport(g)
	c := coach.New(s, unhurried.Limits)
	newReviewer(played(g), nil, func(line proto.ReviewLine) {
		if report.Add(line); report.Proofs[ply] != nil {
			stop()
		}
	}).proveBackward(ctx, provers{values: c, edges: c, lines: c})
	if report.Proofs[ply] == nil {
		t.Fatalf("ply %d of %v is not proved", ply, g.Moves())
	}
	return report
}

func TestKnownEndgames(t *testing.T) {
	s := solver.New(4 << 20)
	for _, known := range coinstest.ReadKnown(t, "../../engine/solver/testdata/endgames.jsonl") {
		g, ply, edge := known.Game, known.Game.Ply(), known.Game.Free()[0]
		coinstest.Play(t, g, edge)
		report := proveDownTo(t, s, g, ply)
		proof := report.Proofs[ply]
		if best := BestEdges(proof); proof.Value != known.Value || !slices.Equal(best, known.Best) {
			t.Errorf("%v: value %d by %v, want %d by %v", g.Moves(), proof.Value, best, known.Value, known.Best)
		}
		if loss, _ := report.Loss(ply); (loss == 0) != slices.Contains(known.Best, edge) || (loss == 0) != (proof.Mistake == nil) {
			t.Errorf("%v: loss %d and mistake %v, but the best edges are %v", g.Moves(), loss, proof.Mistake, known.Best)
		}
	}
}

func TestMarginsAgreeWithBruteForceAndAddUp(t *testing.T) {
	s, rng := solver.New(1<<20), rand.New(rand.NewPCG(7, 7))
	for range 60 {
		g := coinstest.Random(t, rng, 12)
		from := g.Ply()
		for !g.Over() {
			coinstest.Play(t, g, g.Free()[rng.IntN(g.Remaining())])
		}
		report := proveDownTo(t, s, g, from)
		margin := report.Proofs[from].Margin
		for ply := from; ply < g.Ply(); ply++ {
			before, proof := position.At(g, ply), report.Proofs[ply]
			value, want := coinstest.BruteForce(before)
			for edge := range want {
				want[edge] += position.Lead(before, before.Turn())
			}
			if proof.Value != value || !maps.Equal(proof.Edges, want) {
				t.Fatalf("%+v, ply %d of %v: %+v, want %d and %v", g.Setup(), ply, g.Moves(), proof, value, want)
			}
			if proof.Mistake != nil && !slices.Contains(BestEdges(proof), proof.Mistake.Better) {
				t.Fatalf("ply %d of %v: %+v is not among the best of %v", ply, g.Moves(), proof.Mistake, want)
			}
			loss, _ := report.Loss(ply)
			margin -= sign(before.Turn()) * loss
		}
		if margin != position.Lead(g, 0) {
			t.Fatalf("%v: the losses lead to %d, but the score is %v", g.Moves(), margin, g.Scores())
		}
	}
}

func TestAWholeReview(t *testing.T) {
	g := newGame(t, 3, 2, 13, 2, 0, 15, 1, 10, 5, 14, 12, 11, 4, 7, 6, 3, 9, 8, 16)
	report := NewReport(g)
	var plies []int
	err := RunRecord(t.Context(), played(g), unhurried, func(line proto.ReviewLine) {
		if report.Add(line); line.Proof != nil {
			plies = append(plies, g.Ply()-line.Proof.Ply)
		}
	})
	if err != nil || !report.Done || len(plies) != g.Ply()+1 || !slices.IsSorted(plies) {
		t.Fatalf("error %v, positions from the end %v, report %+v", err, plies, report)
	}
	if margin := report.Proofs[0].Margin; margin != -2 {
		t.Errorf("the empty board is worth %d, not the known -2", margin)
	}
	if len(report.Deciding) == 0 || slices.ContainsFunc(report.Deciding, func(ply int) bool { return report.Proofs[ply].Mistake == nil }) {
		t.Errorf("the deciding moves are %v", report.Deciding)
	}
}

func TestTheLastTurnOfTheGameIsAlwaysDeciding(t *testing.T) {
	// Seat 0 moves at even plies. Plies 0 to 4 swing widely, 6 barely turns the game, and 8 only deepens it.
	report := NewReport(newGame(t, 9, 9, 0, 1, 2, 3, 4, 5, 6, 7, 8))
	for ply, margin := range []int{9, -9, 7, -5, 3, -1, 1, -1, -1, -21} {
		report.Proofs[ply] = &proto.Proof{Ply: ply, Margin: margin, Mistake: &proto.Mistake{}}
	}
	if got := report.chooseDeciding(&proto.ReviewSummary{}); !slices.Equal(got, []int{0, 1, 2, 6}) {
		t.Errorf("got %v", got)
	}
	report.Proofs[8].Mistake.Kind = "took-all"
	if got := report.chooseDeciding(&proto.ReviewSummary{}); !slices.Equal(got, []int{0, 2, 6, 8}) {
		t.Errorf("with another kind of lesson at ply 8, got %v", got)
	}
}

func TestABoardThatIsFarTooOpenHasNeitherProofsNorChances(t *testing.T) {
	report := reviewOf(t, played(newGame(t, 9, 9, 0, 9, 90, 91)))
	if report.Summary.From != 5 || len(report.Proofs)+len(report.Chances) > 0 {
		t.Errorf("got %+v", report)
	}
}

func TestASpentBudgetEndsTheReviewOfTheLargestBoard(t *testing.T) {
	g := newGame(t, game.MaxSide, game.MaxSide)
	g = newGame(t, game.MaxSide, game.MaxSide, g.Free()...)
	report := NewReport(g)
	if err := RunRecord(t.Context(), played(g), Options{Limits: coach.Limits{Budget: time.Nanosecond}}, report.Add); err != nil || !report.Done || len(report.Proofs) != 1 {
		t.Errorf("error %v, done %v, %d proofs", err, report.Done, len(report.Proofs))
	}
}

func TestACancelledReviewIsNotDone(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	report := NewReport(botGame(t, 5, bot.Classic, 1))
	err := RunRecord(ctx, played(report.Game), unhurried, func(line proto.ReviewLine) { report.Add(line); cancel() })
	if !errors.Is(err, context.Canceled) || report.Done {
		t.Errorf("error %v, done %v", err, report.Done)
	}
}

// BenchmarkLast36Edges reviews the last 36 moves of 5x5 games, every edge and sentence included.
func BenchmarkLast36Edges(b *testing.B) {
	var seed uint64
	var slowest time.Duration
	for b.Loop() {
		seed++
		g, began := botGame(b, 5, bot.Strong, seed), time.Now()
		proveDownTo(b, solver.New(solverMemory), g, g.Ply()-36)
		slowest = max(slowest, time.Since(began))
	}
	b.ReportMetric(slowest.Seconds(), "slowest-s")
}

// BenchmarkReach reports how far back a review with the default budget gets.
func BenchmarkReach(b *testing.B) {
	for _, side := range []int{5, 7, 10, game.MaxSide} {
		b.Run(fmt.Sprintf("%dx%d", side, side), func(b *testing.B) {
			var games, proved, weighed, size float64
			for b.Loop() {
				games++
				b.StopTimer()
				report := NewReport(botGame(b, side, bot.Classic, uint64(games)))
				b.StartTimer()
				if err := RunRecord(b.Context(), played(report.Game), Options{}, func(line proto.ReviewLine) {
					report.Add(line)
					size += float64(len(encodeLine(line)))
				}); err != nil {
					b.Fatal(err)
				}
				proved += float64(len(report.Proofs) - 1)
				weighed += float64(len(report.Chances) - len(report.Proofs))
			}
			b.ReportMetric(proved/games, "moves-proved")
			b.ReportMetric(weighed/games, "chances")
			b.ReportMetric(size/games/1000, "kB")
		})
	}
}
