package evaluator

import (
	"math"
	"math/bits"

	"github.com/doublecross/doublecross/internal/engine/coins"
)

// These are the kernel in plain Go, for any processor. The compiler neither unrolls nor vectorises.

func addPlain(v *vector, a *vector) {
	for i := 0; i <= width-4; i += 4 {
		v[i] += a[i]
		v[i+1] += a[i+1]
		v[i+2] += a[i+2]
		v[i+3] += a[i+3]
	}
}

func addProductPlain(v *vector, a, b *vector) {
	for i := 0; i <= width-4; i += 4 {
		v[i] += a[i] * b[i]
		v[i+1] += a[i+1] * b[i+1]
		v[i+2] += a[i+2] * b[i+2]
		v[i+3] += a[i+3] * b[i+3]
	}
}

func addScaledPlain(v *vector, a *vector, scale float32) {
	for i := range v {
		v[i] += a[i] * scale
	}
}

// addTransformedPlain adds in, multiplied by m. Most inputs have been rectified to zero and are skipped.
// Eight sums at a time fit in the registers.
func addTransformedPlain(v *vector, in *vector, m *matrix) {
	var active uint32
	for i := width - 1; i >= 0; i-- {
		active = active<<1 | (math.Float32bits(in[i])&math.MaxInt32+math.MaxInt32)>>31
	}
	for half := 0; half <= width-8; half += 8 {
		out := (*[8]float32)(v[half:])
		a, b, c, d, e, f, g, h := out[0], out[1], out[2], out[3], out[4], out[5], out[6], out[7]
		for left := active; left != 0; left &= left - 1 {
			i := bits.TrailingZeros32(left) & (width - 1)
			x, row := in[i], (*[8]float32)(m[i][half:])
			a, b, c, d = a+x*row[0], b+x*row[1], c+x*row[2], d+x*row[3]
			e, f, g, h = e+x*row[4], f+x*row[5], g+x*row[6], h+x*row[7]
		}
		out[0], out[1], out[2], out[3], out[4], out[5], out[6], out[7] = a, b, c, d, e, f, g, h
	}
}

// rectifyPlain raises what is negative to zero, without a branch to mispredict.
func rectifyPlain(v *vector) {
	for i := range v {
		raw := math.Float32bits(v[i])
		v[i] = math.Float32frombits(raw &^ uint32(int32(raw)>>31))
	}
}

func dotPlain(v *vector, a *vector) (sum float32) {
	for i := 0; i <= width-4; i += 4 {
		sum += (v[i]*a[i] + v[i+1]*a[i+1]) + (v[i+2]*a[i+2] + v[i+3]*a[i+3])
	}
	return sum
}

// The rest join steps that often come together, since a call into assembly costs more than a step.

func setSumPlain(v *vector, a, b *vector) {
	v.set(a)
	addPlain(v, b)
}

// addStatesPlain adds the state of each of the nodes.
func addStatesPlain(v *vector, all *[memoSize]junction, at *places, nodes coins.Nodes) {
	for n := range nodes.All {
		addPlain(v, &all[at[n%coins.MaxNodes]%memoSize].state)
	}
}

// preparePlain rectifies a junction's state, and transforms it for the next round.
func preparePlain(j *junction, own, sent *matrix) {
	rectifyPlain(&j.state)
	j.own, j.sent = vector{}, vector{}
	addTransformedPlain(&j.own, &j.state, own)
	addTransformedPlain(&j.sent, &j.state, sent)
}

func dotRectifiedSumPlain(v *vector, a, b, c *vector) float32 {
	sum := *a
	addPlain(&sum, b)
	addPlain(&sum, c)
	rectifyPlain(&sum)
	return dotPlain(&sum, v)
}
