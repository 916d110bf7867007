package evaluator

// width is the length of every vector in the network.
const width = 16

type (
	vector [width]float32
	matrix [width]vector // by input, then by output
)

var zero vector

func (v *vector) set(a *vector) { *v = *a }

// keepActive zeroes v wherever a rectified vector is zero.
func (v *vector) keepActive(rectified *vector) {
	for i := range v {
		if rectified[i] <= 0 {
			v[i] = 0
		}
	}
}

func (m *matrix) transposed() (t matrix) {
	for i := range m {
		for j := range m[i] {
			t[j][i] = m[i][j]
		}
	}
	return t
}

// addOuter adds the outer product of in and out.
func (m *matrix) addOuter(in, out *vector) {
	for i := range in {
		m[i].addScaled(out, in[i])
	}
}
