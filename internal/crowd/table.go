package crowd

import (
	"math/rand/v2"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/coins"
)

// care is how often the others are taken to give away the least, when they must give something.
const care = 0.3

// marginWorth is the reward for owning every box, beside 1 for the win. It keeps play sensible when
// the winner is no longer in doubt.
const marginWorth = 0.3

// table is a game being played out.
type table struct {
	graph, spare coins.Graph
	offer        coins.Offer // to the seat on turn
	turn, seats  int
	scores       [game.MaxSeats]int
}

// reset makes t a copy of another table, keeping its own memory.
func (t *table) reset(to *table) {
	links, spare := t.graph.Links[:0], t.spare
	links = append(links, to.graph.Links...)
	*t = *to
	t.graph.Links, t.spare = links, spare
}

func (t *table) cut(link int) {
	t.offer = t.graph.Cut(link, &t.spare)
	t.graph, t.spare = t.spare, t.graph
	t.turn = (t.turn + 1) % t.seats
}

// answer takes the offer, or declines it, in which case the next seat takes the handout.
func (t *table) answer(choice int) {
	if choice == decline {
		t.scores[t.turn] += t.offer.Boxes - t.offer.Handout
		t.turn, t.offer.Boxes = (t.turn+1)%t.seats, t.offer.Handout
	}
	t.scores[t.turn] += t.offer.Boxes
	t.offer = coins.Offer{}
}

// shortest returns a link that gives away the least, at random among equals.
func (t *table) shortest(rng *rand.Rand) int {
	var equals [coins.MaxLinks]uint8
	count, least := 0, t.graph.Links[0].Boxes
	for i, link := range t.graph.Links {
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
func (t *table) likelyMove(rng *rand.Rand) int {
	move := t.shortest(rng)
	if t.graph.Links[move].Boxes == 0 || rng.Float64() < care {
		return move
	}
	edge := rng.IntN(t.graph.Boxes - t.graph.Junctions.Len() + len(t.graph.Links))
	for move = 0; edge > int(t.graph.Links[move].Boxes); move++ {
		edge -= int(t.graph.Links[move].Boxes) + 1
	}
	return move
}

// reward returns a seat's share of the win in a finished game, and a little for each of its boxes.
func (t *table) reward(seat int) float32 {
	own, total, equals, beaten := t.scores[seat], 0, 0, false
	for _, score := range t.scores[:t.seats] {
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

// key hashes the table as it is, the order of its links included, since options refer to that.
func (t *table) key() uint64 {
	const prime = 0x9e3779b97f4a7c15
	var key uint64
	add := func(n int) { key = (key>>32 ^ key + uint64(n) + 1) * prime }
	for _, link := range t.graph.Links {
		add(int(link.A)<<24 | int(link.B)<<16 | int(link.Boxes))
	}
	for _, score := range t.scores[:t.seats] {
		add(score)
	}
	add(t.offer.Handout)
	return key
}
