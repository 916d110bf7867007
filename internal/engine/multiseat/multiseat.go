// Package multiseat is the strongest player of games with three or more seats.
//
// Two-player theory does not carry over: nobody has control, and there is no value to prove. So it
// plays the game out many times against a model of the others, and builds a tree of its own
// decisions (UCT) to find the move that wins most often.
package multiseat

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/engine/solver"
)

const (
	// playoutsPerLink ends the search once more playouts would hardly change the move.
	playoutsPerLink = 10_000
	playoutsPerPoll = 16
	// decisionBytes is about what a decision in the tree takes.
	decisionBytes = 512

	// exploration weighs how little an option has been tried against its reward so far.
	exploration = 0.7
	// giftPenalty is the reward that an option starts without, for each box that it gives away.
	giftPenalty = 0.5
	// leastVisits is the evidence below which a rule of thumb is the better guide.
	leastVisits = 30
)

// The options of a seat that can decline boxes.
const (
	take = iota
	decline
)

// option is one way to decide, and how the games went that followed.
type option struct {
	move           uint8 // a link, or take or decline
	visits, reward float32
}

type search struct {
	rng       *rand.Rand
	seat      int
	decisions map[uint64][]option // by [playout.key]
	room      int                 // for how many of them
	path      []*option
	moves     []uint8
}

// Choose returns a move in an unfinished game before ctx ends, using about so many bytes at most.
// It fails if there is nothing to think about, or too much for the time.
func Choose(ctx context.Context, g *game.Game, memory int, rng *rand.Rand) (edge int, ok bool) {
	capture := coins.Read(g).Capture()
	if capture.Forced() {
		return game.None, false
	}
	graph, edges, fits := capture.Rest.Graph()
	if !fits {
		return game.None, false
	}
	root := playout{graph: *graph, offer: capture.Offer, turn: g.Turn(), seats: g.Seats()}
	copy(root.scores[:], g.Scores())
	s := search{rng: rng, seat: g.Turn(), decisions: map[uint64][]option{}, room: memory / decisionBytes}
	options := s.options(&root)
	if len(options) > 1 {
		s.decisions[root.key()] = options
		var p playout
		for n := 0; n < playoutsPerLink*(1+len(edges)) && (n%playoutsPerPoll != 0 || !solver.Expired(ctx)); n++ {
			p.reset(&root)
			s.playOut(&p)
		}
	}
	best := options[0]
	for _, o := range options {
		if o.visits > best.visits {
			best = o
		}
	}
	switch {
	case len(options) > 1 && best.visits < leastVisits:
		return game.None, false
	case capture.Boxes == 0:
		return edges[best.move], true
	case best.move == decline:
		return capture.Declining, true
	default:
		return capture.Taking, true
	}
}

// options lists what the seat on turn may sensibly do: while it can play safe, it opens nothing long.
func (s *search) options(p *playout) []option {
	if p.offer.Handout > 0 {
		return []option{{move: take}, {move: decline}}
	}
	s.moves = p.graph.Moves(s.moves[:0])
	shortest := p.graph.Links[p.shortest(s.rng)].Boxes
	options := make([]option, 0, len(s.moves))
	for _, move := range s.moves {
		if boxes := p.graph.Links[move].Boxes; shortest > 0 || boxes < coins.Long {
			options = append(options, option{move: move})
		}
	}
	return options
}

// playOut finishes the game, by the tree as far as that goes, and adds one decision to it.
func (s *search) playOut(p *playout) {
	s.path = s.path[:0]
	for inTree := true; ; {
		if p.offer.Handout == 0 || p.turn != s.seat || !inTree {
			p.answer(take)
		}
		if p.offer.Boxes == 0 && len(p.graph.Links) == 0 {
			break
		}
		switch {
		case p.turn != s.seat:
			p.cut(p.likelyMove(s.rng))
		case !inTree:
			p.cut(p.shortest(s.rng))
		default:
			inTree = s.decide(p)
		}
	}
	reward := p.reward(s.seat)
	for _, o := range s.path {
		o.visits, o.reward = o.visits+1, o.reward+reward
	}
}

// decide makes the searching seat's move by the tree. It reports false, and only adds the decision
// for the next time, if the tree does not have it.
func (s *search) decide(p *playout) bool {
	key := p.key()
	options, known := s.decisions[key]
	if !known {
		if len(s.decisions) < s.room {
			s.decisions[key] = s.options(p)
		}
		return false
	}
	o := mostPromising(p, options)
	if s.path = append(s.path, o); p.offer.Handout > 0 {
		p.answer(int(o.move))
	} else {
		p.cut(int(o.move))
	}
	return true
}

// mostPromising weighs how well each option has done against how little it has been tried. Until
// there is evidence, it prefers those that give less away.
func mostPromising(p *playout, options []option) (best *option) {
	total, reward := float32(1), 1/float32(p.seats)
	for _, o := range options {
		total, reward = total+o.visits, reward+o.reward
	}
	curiosity, bestScore := float32(exploration*math.Sqrt(math.Log(float64(total)+1))), float32(math.Inf(-1))
	for i := range options {
		o, gift := &options[i], float32(options[i].move)*float32(p.offer.Handout)
		if p.offer.Handout == 0 {
			gift = float32(p.graph.Links[o.move].Boxes)
		}
		mean := (o.reward + reward/total - giftPenalty*gift) / (o.visits + 1)
		if score := mean + curiosity/float32(math.Sqrt(float64(o.visits+4))); score > bestScore {
			best, bestScore = o, score
		}
	}
	return best
}
