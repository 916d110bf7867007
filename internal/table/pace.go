package table

import "time"

// Paced returns the part of a bot's usual time that its next move takes. A run of captures is easy to
// follow, and would be dull at the usual pace.
func (s *State) Paced(usual time.Duration) time.Duration {
	return usual / time.Duration(1+min(2*s.captures, 7))
}
