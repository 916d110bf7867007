//go:build goexperiment.simd && amd64.v3

package evaluator

import "simd/archsimd"

// With GOEXPERIMENT=simd and GOAMD64=v3 a vector is two AVX2 registers, which speeds up training.

type half = archsimd.Float32x8

func (v *vector) low() half { return archsimd.LoadFloat32x8((*[8]float32)(v[:8])) }

func (v *vector) high() half { return archsimd.LoadFloat32x8((*[8]float32)(v[8:])) }

func (v *vector) store(low, high half) {
	low.Store((*[8]float32)(v[:8]))
	high.Store((*[8]float32)(v[8:]))
}

func (v *vector) set(a *vector) { v.store(a.low(), a.high()) }

func (v *vector) add(a *vector) { v.store(v.low().Add(a.low()), v.high().Add(a.high())) }

func (v *vector) addProduct(a, b *vector) {
	v.store(a.low().MulAdd(b.low(), v.low()), a.high().MulAdd(b.high(), v.high()))
}

func (v *vector) addScaled(a *vector, scale float32) {
	x := archsimd.BroadcastFloat32x8(scale)
	v.store(a.low().MulAdd(x, v.low()), a.high().MulAdd(x, v.high()))
}

// addTransformed sums the even and the odd rows apart, so that neither waits for the other.
func (v *vector) addTransformed(in *vector, m *matrix) {
	var oddLow, oddHigh half
	low, high := v.low(), v.high()
	for i := 0; i <= width-2; i += 2 {
		x, y := archsimd.BroadcastFloat32x8(in[i]), archsimd.BroadcastFloat32x8(in[i+1])
		low, high = m[i].low().MulAdd(x, low), m[i].high().MulAdd(x, high)
		oddLow, oddHigh = m[i+1].low().MulAdd(y, oddLow), m[i+1].high().MulAdd(y, oddHigh)
	}
	v.store(low.Add(oddLow), high.Add(oddHigh))
}

func (v *vector) rectify() { v.store(v.low().Max(half{}), v.high().Max(half{})) }

func (v *vector) keepActive(rectified *vector) {
	v.store(v.low().Masked(rectified.low().Greater(half{})), v.high().Masked(rectified.high().Greater(half{})))
}

func (v *vector) dot(a *vector) float32 {
	eight := v.low().MulAdd(a.low(), v.high().Mul(a.high()))
	four := eight.GetLo().Add(eight.GetHi())
	two := four.AddPairs(four)
	return two.AddPairs(two).GetElem(0)
}
