package main

// lanes is eight small numbers, one to a byte, so that one instruction works on eight positions.
type lanes uint64

const (
	width       = 8
	ones  lanes = 0x0101010101010101
	// bias is added to every margin, to keep it positive.
	bias = 32
)

// row holds a number for each state of the border.
type row []lanes

func (r row) at(state uint16) lanes { return r[state/width] >> (state % width * 8) & 0xff }

// set needs the number to be zero so far.
func (r row) set(state int, number lanes) { r[state/width] |= number << (state % width * 8) }

// raise lifts each margin to that of a move. The other rows are as for [worth].
func (r row) raise(after, first, second row) {
	after, first, second = after[:len(r)], first[:len(r)], second[:len(r)]
	for i := range r {
		r[i] = r[i].max(worth(after[i], first[i], second[i]))
	}
}

// gather sets each number to one of another row's.
func (r row) gather(from row, states []uint16) {
	for i := range r {
		s := (*[width]uint16)(states[i*width:])
		r[i] = from.at(s[0]) | from.at(s[1])<<8 | from.at(s[2])<<16 | from.at(s[3])<<24 |
			from.at(s[4])<<32 | from.at(s[5])<<40 | from.at(s[6])<<48 | from.at(s[7])<<56
	}
}

func (l lanes) max(other lanes) lanes {
	ahead := ((l | ones<<7) - other) >> 7 & ones
	return other ^ (l^other)&(ahead*0xff)
}

// worth returns the margins of a move, given those of the positions after it. The other two are 1
// where it completes the box on either side.
func worth(after, first, second lanes) lanes {
	again := (first | second) * 0xff
	return (after+first+second)&again | (2*bias*ones-after)&^again
}
