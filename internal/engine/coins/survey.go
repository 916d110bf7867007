package coins

// Outcome describes what cutting a link leaves.
type Outcome struct {
	Offer Offer
	Key   uint64 // of a graph that is worth as much as the rest, and nearly always of the rest itself
	Joins int    // how many junctions become part of a chain
}

// Survey returns the moves that are not dominated, and readies [Walk.Foresee] and [Walk.Try]. A plain
// move opens no long chain, and changes each of its ends without regard to the rest of the board.
func (w *Walk) Survey() (plain, others LinkSet) {
	var lone uint64 // the lengths of the short chains that stand alone
	for i := range (w.all & w.alone &^ w.long).All {
		lone |= 1 << (w.links[i].Boxes % Long)
	}
	w.awkward = 0
	for forks := w.forks; forks != 0; forks &= forks - 1 {
		n := forks.Lowest() % MaxNodes
		at := w.at[n] & w.all
		i, left := at.Pop()
		j, left := left.Pop()
		if left == 0 { // a loop, which counts twice, and its stem
			w.awkward |= at
			continue
		}
		k, _ := left.Pop()
		x, y, z := w.links[i], w.links[j], w.links[k]
		toX, toY, toZ := x.Beyond(n), y.Beyond(n), z.Beyond(n)
		boxes, hashes := x.Boxes+y.Boxes+z.Boxes+1, w.hashes[i]+w.hashes[j]+w.hashes[k]
		w.changes[i][bit(n > toX)] = Join(toY, toZ, boxes-x.Boxes).Hash() + w.hashes[i] - hashes
		w.changes[j][bit(n > toY)] = Join(toX, toZ, boxes-y.Boxes).Hash() + w.hashes[j] - hashes
		w.changes[k][bit(n > toZ)] = Join(toX, toY, boxes-z.Boxes).Hash() + w.hashes[k] - hashes

		switch twice := toX.Set()&toY.Set() | (toX.Set()|toY.Set())&toZ.Set(); { // where two of the links lead
		case twice&w.forks != 0: // to cut one joins both forks into the same chain
			w.awkward |= at & w.at[twice.Lowest()%MaxNodes]
		case uint64(twice)&bit(lone != 0) != 0: // to the ground, so to cut the third may complete a pair
			w.awkward |= LinkSet(bit(toY == toZ)&(lone>>(boxes-x.Boxes))<<i |
				bit(toX == toZ)&(lone>>(boxes-y.Boxes))<<j |
				bit(toX == toY)&(lone>>(boxes-z.Boxes))<<k)
		}
	}
	moves := w.all
	if (moves & w.alone).several() { // among attached links it is too rare to look for
		moves &^= w.dominated(moves & w.alone)
	}
	others = moves & (w.long | w.awkward)
	return moves &^ others, others
}

// dominated is [Graph.Dominated] for each of some links.
func (w *Walk) dominated(links LinkSet) (found LinkSet) {
	var i, j int
	for later := links; later != 0; {
		i, later = later.Pop()
		for left := later &^ found; left != 0 && found&only(i) == 0; {
			switch j, left = left.Pop(); {
			case !w.links[i].comparable(w.links[j]):
			case w.links[j].Boxes < w.links[i].Boxes:
				found |= only(i)
			default:
				found |= only(j)
			}
		}
	}
	return found
}

// Foresee tells where a plain move leads, without making it. Most moves of a search are only looked up
// in a table, and this is several times as fast as [Walk.Cut].
func (w *Walk) Foresee(i int) (key uint64, joins int) {
	i &= MaxWalkLinks - 1
	a, b := uint64(w.forks>>(w.links[i].A%MaxNodes)&1), uint64(w.forks>>(w.links[i].B%MaxNodes)&1)
	return w.key - w.hashes[i] + w.changes[i][0]*a + w.changes[i][1]*b, int(a + b)
}

// Try tells where any move leads, by making it and taking it back if need be.
func (w *Walk) Try(i int) Outcome {
	if link := w.Link(i); w.awkward&only(i) == 0 && (link.A != link.B || link.Alone()) {
		key, joins := w.Foresee(i)
		return Outcome{link.Offer(), key, joins}
	}
	var step Step
	offer := w.Cut(i, &step)
	outcome := Outcome{offer, w.key, ((step.forks | step.crossings) &^ (w.forks | w.crossings)).Len()}
	w.Back(&step)
	return outcome
}
