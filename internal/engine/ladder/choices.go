package ladder

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins"
)

// Sees reports whether a level plays an unfinished two-seat game perfectly from here on.
func Sees(level int, g *game.Game) bool {
	rest, _, fits := coins.Read(g).Capture().Rest.Graph()
	return fits && skills[level].sight > 0 && skills[level].sees(rest)
}

// Visits returns how many positions a level looks at for a move that it does not see.
func Visits(level int) int { return skills[level].visits }

// Choices returns the edges among which a level picks in an unfinished two-seat game, when it forgets
// nothing that it knows. Of a level that looks ahead, it is the edge of one search.
func Choices(level int, g *game.Game) []int {
	s := skills[level]
	s.forgetsToPlan = 0
	if s.sight > 0 {
		if edge, ok := s.lookAhead(g, rand.New(rand.NewPCG(uint64(level), 0))); ok {
			return []int{edge}
		}
	}
	if s.givesLeast > 0 {
		s.doubleCrosses = math.Ceil(s.doubleCrosses) // which leaves nothing to chance
		return s.chainChoices(coins.Read(g))
	}
	switch captures, safe, sacrifices := sortEdges(g); {
	case len(captures) > 0:
		return captures
	case len(safe) > 0:
		return safe
	default:
		return sacrifices
	}
}

func (s skill) chainChoices(board *coins.Board) (edges []int) {
	if capture := board.Capture(); capture.Boxes > 0 {
		return []int{s.takeOrDecline(capture, nil)}
	}
	chains, order := board.Chains(), s.order()
	least := slices.MinFunc(chains, order)
	for _, chain := range chains {
		switch {
		case order(chain, least) != 0:
		case s.hardHearted:
			edges = append(edges, chain.Edge)
		default:
			edges = append(edges, board.Edges(chain)...)
		}
	}
	return edges
}
