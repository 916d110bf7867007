package evaluator

import "math"

// Chance turns log-odds into a probability, which is never quite 0 or 1.
func Chance(odds float32) float32 { return 1 / (1 + exp(min(-odds, 15))) * 0.999999 }

// Softmax turns logarithms, in place, into probabilities that add up to 1.
func Softmax(values []float32) {
	most, sum := float32(-math.MaxFloat32), float32(0)
	for _, value := range values {
		if value > most {
			most = value
		}
	}
	for i, value := range values {
		values[i] = exp(value - most)
		sum += values[i]
	}
	for i := range values {
		values[i] /= sum
	}
}

// exp is within 0.02% of [math.Exp] from -30 to 30, and several times as fast. It splits x into a
// power of two, which is written straight into a float's exponent, and a cubic for the rest.
func exp(x float32) float32 {
	const bias, fractionBits = 127, 23
	if x < -30 {
		x = -30
	}
	power := x*math.Log2E + bias
	whole := uint32(power)
	rest := power - float32(whole)
	return math.Float32frombits(whole<<fractionBits) * (1 + rest*(0.695502+rest*(0.226270+rest*0.078024)))
}
