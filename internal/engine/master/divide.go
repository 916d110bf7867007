package master

import (
	"context"
	"slices"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/coins"
	"github.com/doublecross/doublecross/internal/engine/solver"
)

// traffic returns, for each chain, how many of the shortest paths between junctions run through it, as
// a share of the most. Drawing the busiest edge time after time builds a wall across the largest
// region, as in Girvan and Newman's method.
func traffic(ctx context.Context, chains []coins.Chain) []float64 {
	n := newNetwork(chains)
	for _, source := range n.junctions {
		if n.sendFrom(source); solver.Expired(ctx) {
			break
		}
	}
	most := max(slices.Max(n.traffic), 1)
	for i := range n.traffic {
		n.traffic[i] /= most
	}
	return n.traffic
}

// network is the junctions, and the short chains that hold them together in regions.
type network struct {
	chains    []coins.Chain
	traffic   []float64 // by chain
	junctions []int
	at        [][]int // by box: its short chains to other junctions
}

func newNetwork(chains []coins.Chain) *network {
	n := &network{chains: chains, traffic: make([]float64, len(chains))}
	for i, chain := range chains {
		if chain.Boxes >= coins.Long || slices.Contains(chain.Ends[:], game.None) {
			continue
		}
		for _, box := range chain.Ends {
			for len(n.at) <= box {
				n.at = append(n.at, nil)
			}
			if n.at[box] = append(n.at[box], i); len(n.at[box]) == 1 {
				n.junctions = append(n.junctions, box)
			}
		}
	}
	return n
}

func (n *network) across(chain, box int) int {
	ends := n.chains[chain].Ends
	return ends[0] + ends[1] - box
}

// sendFrom sends one unit of traffic to every junction, shared among the shortest paths to it. It
// counts the paths on the way out and shares the traffic on the way back, as Brandes does.
func (n *network) sendFrom(source int) {
	boxes := make([]struct {
		depth         int // 0 until it is reached
		paths, beyond float64
	}, len(n.at))
	boxes[source].depth, boxes[source].paths = 1, 1
	reached := []int{source}
	for i := 0; i < len(reached); i++ {
		from := boxes[reached[i]]
		for _, chain := range n.at[reached[i]] {
			next := n.across(chain, reached[i])
			if boxes[next].depth == 0 {
				boxes[next].depth, reached = from.depth+1, append(reached, next)
			}
			if boxes[next].depth > from.depth {
				boxes[next].paths += from.paths
			}
		}
	}
	for _, box := range slices.Backward(reached) {
		for _, chain := range n.at[box] {
			if from, to := &boxes[n.across(chain, box)], boxes[box]; from.depth < to.depth {
				share := (1 + to.beyond) * from.paths / to.paths
				n.traffic[chain] += share
				from.beyond += share
			}
		}
	}
}
