//go:build unix

package faults

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/anishathalye/porcupine"

	"github.com/doublecross/doublecross/proto"
)

// The model: each ply of each game is a register that is written once, with an edge. A takeback begins
// a new epoch, which has registers of its own.
const undrawn = -1

type opKind string

const (
	confirmed opKind = "confirmed" // a move that got ok
	refused   opKind = "refused"   // a move that got an error, which is right only if another was first
	perhaps   opKind = "perhaps"   // a move that may take effect at any time from its call, or never
	seen      opKind = "seen"      // a move event, a welcome or the stored game showed this edge, or undrawn
	shown     opKind = "shown"     // a room event showed this edge
	unmade    opKind = "unmade"    // an event took this edge back within its epoch, which is never right

	// These are about no one register. withoutTakebacks uses them up.
	asked  opKind = "asked"  // a seat asked for a takeback in this epoch, or agreed to one
	agreed opKind = "agreed" // the same, and it got ok
	length opKind = "length" // an event showed this many moves in this epoch
)

type ply struct{ game, epoch, n int }

func (p ply) compare(q ply) int { return cmp.Or(p.game-q.game, p.epoch-q.epoch, p.n-q.n) }

func (p ply) before(q ply) bool { return p.compare(q) < 0 }

// op is something that a client did or saw. Its times count from the start of the tests.
type op struct {
	kind opKind
	ply
	seat, edge int
	from, to   time.Duration
}

func (o op) String() string {
	return fmt.Sprintf("%s %d at %.3f-%.3f", o.kind, o.edge, o.from.Seconds(), o.to.Seconds())
}

var began = time.Now()

func now() time.Duration { return time.Since(began) }

var writeOnce = porcupine.Model{
	Init: func() any { return undrawn },
	Step: func(state, input, _ any) (bool, any) {
		held, o := state.(int), input.(op)
		switch o.kind {
		case confirmed:
			return held == undrawn || held == o.edge, o.edge
		case refused:
			return held != undrawn && held != o.edge, held
		case perhaps:
			if held == undrawn {
				return true, o.edge
			}
			return true, held
		case seen, shown:
			return held == o.edge, held
		default:
			return false, held
		}
	},
}

// A window lasts from when a replica had everything until only the new master takes writes.
type window struct{ from, to time.Duration }

// aftermath is how long after a failover a client may still hold moves that were lost in it.
const aftermath = 10 * time.Second

// excuse weakens an op as far as failovers require, and reports whether it still says anything.
func excuse(o op, failovers []window) (op, bool) {
	during := func(extra time.Duration) bool {
		return slices.ContainsFunc(failovers, func(w window) bool { return o.to >= w.from && o.from <= w.to+extra })
	}
	switch o.kind {
	case confirmed, refused:
		if during(0) {
			o.kind = perhaps
			return o, true
		}
		return o, o.kind == confirmed || !during(aftermath)
	case shown, unmade:
		return o, !during(aftermath)
	case seen:
		return o, !during(0)
	default:
		return o, true
	}
}

// unlinearizable describes each ply whose history no register could have had.
func unlinearizable(ops []op, failovers []window) []string {
	byPly := map[ply][]op{}
	for _, o := range ops {
		if o, counts := excuse(o, failovers); counts {
			byPly[o.ply] = append(byPly[o.ply], o)
		}
	}
	var problems []string
	for p, ops := range byPly {
		var history []porcupine.Operation
		for _, o := range ops {
			if o.kind == perhaps {
				o.to = math.MaxInt64
			}
			history = append(history, porcupine.Operation{Input: o, Call: int64(o.from), Return: int64(o.to)})
		}
		if !porcupine.CheckOperations(writeOnce, history) {
			problems = append(problems, fmt.Sprintf("ply %d of game %d, epoch %d, is not linearizable: %v", p.n, p.game, p.epoch, ops))
		}
	}
	return problems
}

// violations describes all that is wrong with a table's history, given its stored games.
func violations(c kind, games []proto.Room, history []op, failovers []window) []string {
	ops, problems := withoutTakebacks(c, games, slices.Concat(history, storedOps(games, history, c.isBot)))
	return append(problems, unlinearizable(ops, failovers)...)
}

// storedOps turns the stored games into the last word on every ply in the history.
// The server's own moves, which no client proposed, may have been made at any time.
func storedOps(games []proto.Room, history []op, isBot func(seat int) bool) []op {
	const at = math.MaxInt64 / 2 // after all else that ended
	var ops []op
	for _, g := range games {
		for n, edge := range g.Moves {
			ops = append(ops, op{seen, ply{g.Game, g.Epoch, n}, g.Movers[n], edge, at, at})
			if isBot(g.Movers[n]) || slices.Contains(g.StandInPlies, n) {
				ops = append(ops, op{kind: perhaps, ply: ply{g.Game, g.Epoch, n}, edge: edge})
			}
		}
	}
	for _, o := range history {
		if o.kind == confirmed && !ended(games, o.ply) && storedEdge(games, o.ply) == undrawn {
			ops = append(ops, op{seen, o.ply, o.seat, undrawn, at, at})
		}
	}
	return ops
}

func storedEdge(games []proto.Room, p ply) int {
	if p.game > len(games) || p.epoch != games[p.game-1].Epoch || p.n >= len(games[p.game-1].Moves) {
		return undrawn
	}
	return games[p.game-1].Moves[p.n]
}
