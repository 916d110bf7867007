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

func TestMemoryIsGivenBackOnceWhenARushEnds(t *testing.T) {
	var quiet lull
	var allocated uint64
	for i, second := range []struct {
		mib, inUse uint64
		begins     bool
	}{
		{10, 8, false}, {0, 8, false}, // too little to be worth a collection
		{50, 30, false}, {50, 40, false}, {1, 40, true}, {0, 40, false},
		{100, 900, false}, {0, 900, false}, // little beside what is in use
	} {
		allocated += second.mib << 20
		if got := quiet.begins(allocated, second.inUse<<20); got != second.begins {
			t.Errorf("second %d: a lull begins: %v", i, got)
		}
	}
}
