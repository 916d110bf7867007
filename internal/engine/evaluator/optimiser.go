package evaluator

import "math"

const (
	meanDecay     = 0.9
	varianceDecay = 0.99
	weightDecay   = 0.01
	epsilon       = 1e-8
	matrixRate    = 2 // times the vectors' rate
)

// optimiser moves vectors by AdamW, and matrices by Muon: the running mean of a matrix's gradient,
// stretched until it changes every direction by about as much.
type optimiser struct {
	mean, variance, change Weights
	steps                  int
}

func (o *optimiser) step(weights, gradient *Weights, rate float32) {
	o.steps++
	warmth := sqrt(1 - float32(math.Pow(varianceDecay, float64(o.steps))))
	mean, variance, change := o.mean.numbers(), o.variance.numbers(), o.change.numbers()
	for i, slope := range gradient.numbers() {
		slope += epsilon // or the moments of an idle weight would decay into slow, denormal numbers
		mean[i] += (1 - meanDecay) * (slope - mean[i])
		variance[i] += (1 - varianceDecay) * (slope*slope - variance[i])
		change[i] = warmth * mean[i] / (sqrt(variance[i]) + sqrt(epsilon))
	}
	means := o.mean.matrices()
	for i, m := range o.change.matrices() {
		*m = *means[i]
		m.orthogonalise()
		m.scale(matrixRate)
	}
	numbers := weights.numbers()
	for i := range numbers {
		numbers[i] -= rate * (change[i] + weightDecay*numbers[i])
	}
}

// orthogonalise brings every singular value near to 1, by Newton-Schulz iteration.
func (m *matrix) orthogonalise() {
	const a, b, c = 3.4445, -4.7750, 2.0315
	var norm float32
	for i := range m {
		norm += m[i].dot(&m[i])
	}
	m.scale(1 / (sqrt(norm) + sqrt(epsilon)))
	for range 5 {
		transposed := m.transposed()
		square := m.times(&transposed)
		factor := square.times(&square)
		factor.scale(c)
		for i := range factor {
			factor[i].addScaled(&square[i], b)
			factor[i][i] += a
		}
		*m = factor.times(m)
	}
}

func (m *matrix) times(other *matrix) (product matrix) {
	for i := range m {
		product[i].addTransformed(&m[i], other)
	}
	return product
}

func (m *matrix) scale(factor float32) {
	for i := range m {
		row := m[i]
		m[i].set(&zero)
		m[i].addScaled(&row, factor)
	}
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
