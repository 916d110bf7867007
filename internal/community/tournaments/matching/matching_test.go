package matching

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"testing"
)

// leastCost tries every matching, remembering the answer for each set of vertices.
func leastCost(costs [][]int64) int64 {
	least := make([]int64, 1<<len(costs))
	for set := uint(1); set < uint(len(least)); set++ {
		if bits.OnesCount(set)%2 == 1 {
			continue
		}
		least[set] = math.MaxInt64
		a := bits.TrailingZeros(set)
		for b := a + 1; b < len(costs); b++ {
			if set>>b&1 == 1 {
				least[set] = min(least[set], costs[a][b]+least[set&^(1<<a|1<<b)])
			}
		}
	}
	return least[len(least)-1]
}

func TestCheapestAgreesWithBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 4000 {
		n := 2 * random.IntN(7)
		spread := []int64{2, 5, 30, 1 << 40}[trial%4]
		// Points in clusters make odd cycles of cheap edges, and so blossoms within blossoms.
		cluster := make([]int64, n)
		for v := range cluster {
			cluster[v] = random.Int64N(4) * int64(trial%3)
		}
		costs := make([][]int64, n)
		for a := range costs {
			costs[a] = make([]int64, n)
			for b := a + 1; b < n; b++ {
				gap := cluster[a] - cluster[b]
				costs[a][b] = random.Int64N(spread) + max(gap, -gap)*spread/2 - 1
			}
		}
		var total int64
		mates := Cheapest(n, func(a, b int) int64 { return costs[a][b] })
		for a, b := range mates {
			if b < 0 || b == a || mates[b] != a {
				t.Fatalf("trial %d: %v is no perfect matching", trial, mates)
			}
			total += costs[a][b]
		}
		if want := leastCost(costs); total != want {
			t.Fatalf("trial %d: the matching costs %d, and the cheapest %d", trial, total, want)
		}
	}
}
