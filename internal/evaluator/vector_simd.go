//go:build goexperiment.simd && amd64.v4

package evaluator

import "simd/archsimd"

// With GOEXPERIMENT=simd and GOAMD64=v4 a vector is one AVX-512 register, which speeds up training.

func (v *vector) load() archsimd.Float32x16 {
	return archsimd.LoadFloat32x16((*[width]float32)(v))
}

func (v *vector) store(x archsimd.Float32x16) { x.Store((*[width]float32)(v)) }

func (v *vector) set(a *vector) { v.store(a.load()) }

func (v *vector) add(a *vector) { v.store(v.load().Add(a.load())) }

func (v *vector) addProduct(a, b *vector) { v.store(a.load().MulAdd(b.load(), v.load())) }

func (v *vector) addScaled(a *vector, scale float32) {
	v.store(a.load().MulAdd(archsimd.BroadcastFloat32x16(scale), v.load()))
}

func (v *vector) addTransformed(in *vector, m *matrix) {
	var b, c, d archsimd.Float32x16
	a := v.load()
	for i := 0; i <= width-4; i += 4 {
		a = m[i].load().MulAdd(archsimd.BroadcastFloat32x16(in[i]), a)
		b = m[i+1].load().MulAdd(archsimd.BroadcastFloat32x16(in[i+1]), b)
		c = m[i+2].load().MulAdd(archsimd.BroadcastFloat32x16(in[i+2]), c)
		d = m[i+3].load().MulAdd(archsimd.BroadcastFloat32x16(in[i+3]), d)
	}
	v.store(a.Add(b).Add(c.Add(d)))
}

func (v *vector) rectify() { v.store(v.load().Max(archsimd.Float32x16{})) }

func (v *vector) keepActive(rectified *vector) {
	v.store(v.load().Masked(rectified.load().Greater(archsimd.Float32x16{})))
}

func (v *vector) dot(a *vector) float32 {
	sixteen := v.load().Mul(a.load())
	eight := sixteen.GetLo().Add(sixteen.GetHi())
	four := eight.GetLo().Add(eight.GetHi())
	two := four.AddPairs(four)
	return two.AddPairs(two).GetElem(0)
}
