package solver

// Forget makes a solver search as a new one would, without allocating its table again. It must have
// no twin.
func (s *Solver) Forget() {
	clear(s.table)
	s.habits, s.resumeAt, s.searched, s.limit = habits{}, 0, 0, 0
}
