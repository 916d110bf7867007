package multiseat

import (
	"math/rand/v2"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins"
)

// care is how often the others are taken to give away the least, when they must give something.
const care = 0.3

// marginWorth is the reward for owning every box, beside 1 for the win. It keeps play sensible when
// the winner is no longer in doubt.
const marginWorth = 0.3

// playout is a game being played out.
type playout struct {
	graph, spare coins.Graph
	offer        coins.Offer // to the seat on turn
	turn, seats  int
	scores       [game.MaxSeats]int
}

// reset makes p a copy of another playout, keeping its own memory.
func (p *playout) reset(to *playout) {
	links, spare := p.graph.Links[:0], p.spare
	links = append(links, to.graph.Links...)
	*p = *to
	p.graph.Links, p.spare = links, spare
}

func (p *playout) cut(link int) {
	p.offer = p.graph.Cut(link, &p.spare)
	p.graph, p.spare = p.spare, p.graph
	p.turn = (p.turn + 1) % p.seats
}

// answer takes the offer, or declines it, in which case the next seat takes the handout.
func (p *playout) answer(choice int) {
	if choice == decline {
		p.scores[p.turn] += p.offer.Boxes - p.offer.Handout
		p.turn, p.offer.Boxes = (p.turn+1)%p.seats, p.offer.Handout
	}
	p.scores[p.turn] += p.offer.Boxes
	p.offer = coins.Offer{}
}

// shortest returns a link that gives away the least, at random among equals.
func (p *playout) shortest(rng *rand.Rand) int {
	var equals [coins.MaxLinks]uint8
	count, least := 0, p.graph.Links[0].Boxes
	for i, link := range p.graph.Links {
		if link.Boxes < least {
			count, least = 0, link.Boxes
		}
		if link.Boxes == least {
			equals[count] = uint8(i)
			count++
		}
	}
	return int(equals[rng.IntN(count)])
}

// likelyMove is the model of the others. They play safe while they can. Then they sometimes count
// the chains, and otherwise draw any edge.
func (p *playout) likelyMove(rng *rand.Rand) int {
	move := p.shortest(rng)
	if p.graph.Links[move].Boxes == 0 || rng.Float64() < care {
		return move
	}
	edge := rng.IntN(p.graph.Boxes - p.graph.Junctions.Len() + len(p.graph.Links))
	for move = 0; edge > int(p.graph.Links[move].Boxes); move++ {
		edge -= int(p.graph.Links[move].Boxes) + 1
	}
	return move
}

// reward returns a seat's share of the win in a finished game, and a little for each of its boxes.
func (p *playout) reward(seat int) float32 {
	own, total, equals, beaten := p.scores[seat], 0, 0, false
	for _, score := range p.scores[:p.seats] {
		total, beaten = total+score, beaten || score > own
		if score == own {
			equals++
		}
	}
	reward := marginWorth * float32(own) / float32(total)
	if !beaten {
		reward += 1 / float32(equals)
	}
	return reward
}

// key hashes the playout as it is, the order of its links included, since options refer to that.
func (p *playout) key() uint64 {
	const prime = 0x9e3779b97f4a7c15
	var key uint64
	add := func(n int) { key = (key>>32 ^ key + uint64(n) + 1) * prime }
	for _, link := range p.graph.Links {
		add(int(link.A)<<24 | int(link.B)<<16 | int(link.Boxes))
	}
	for _, score := range p.scores[:p.seats] {
		add(score)
	}
	add(p.offer.Handout)
	return key
}
