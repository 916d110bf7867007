package nimstring

// bucket holds the largest region that has come to it, and then the latest.
type bucket [2]entry

// entry packs the size of its region into the low bits of the key.
type entry struct {
	key      uint64
	possible nimbers
}

const sizeMask = 63

func (s *Solver) find(r *region) (b *bucket, key uint64) {
	return &s.table[(r.key>>32)*uint64(len(s.table))>>32], r.key&^sizeMask | uint64(min(len(r.links), sizeMask))
}

func (s *Solver) load(r *region) nimbers {
	b, key := s.find(r)
	for i := range b {
		if b[i].key == key {
			return b[i].possible
		}
	}
	return 1<<(len(r.links)+1) - 1 // a region with n moves is worth n at most
}

func (s *Solver) store(r *region, possible nimbers) nimbers {
	switch b, key := s.find(r); {
	case b[0].key == key:
		b[0].possible = possible
	case key&sizeMask >= b[0].key&sizeMask:
		b[0], b[1] = entry{key, possible}, b[0]
	default:
		b[1] = entry{key, possible}
	}
	return possible
}
