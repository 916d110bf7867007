package server

import "testing"

func TestOnlyMovesLetTheHeapGrowByMoreThanHalf(t *testing.T) {
	for _, c := range []struct{ moves, mib, percent int }{
		{0, 0, 50}, {0, 40, 50}, {100, 8, 50}, {8 << 10, 8, 200}, {1 << 20, 32, 200}, {1 << 20, 1000, 50},
	} {
		if got := gcPercent(c.moves, c.mib<<20); got != c.percent {
			t.Errorf("%d moves and %d MiB give %d%%, not %d%%", c.moves, c.mib, got, c.percent)
		}
	}
}
