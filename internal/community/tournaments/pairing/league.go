package pairing

import "slices"

// League pairs every two players who have not met, for games that all run at once. Each moves first
// against those an odd number of places after them, and second against the rest, so that in a whole
// field nobody's first and second moves differ by more than one.
func League(players []Player) (pairs []Pair) {
	for a, earlier := range players {
		for gap, later := range players[a+1:] {
			switch {
			case slices.Contains(earlier.Opponents, later.ID):
			case gap%2 == 0:
				pairs = append(pairs, Pair{earlier.ID, later.ID})
			default:
				pairs = append(pairs, Pair{later.ID, earlier.ID})
			}
		}
	}
	return pairs
}
