package evaluator

import "golang.org/x/sys/cpu"

// With AVX2 a vector is two registers. A master spends most of its time in vector_amd64.s.
var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasFMA

func (v *vector) add(a *vector) {
	if hasAVX2 {
		addAVX2(v, a)
	} else {
		addPlain(v, a)
	}
}

func (v *vector) addProduct(a, b *vector) {
	if hasAVX2 {
		addProductAVX2(v, a, b)
	} else {
		addProductPlain(v, a, b)
	}
}

func (v *vector) addScaled(a *vector, scale float32) {
	if hasAVX2 {
		addScaledAVX2(v, a, scale)
	} else {
		addScaledPlain(v, a, scale)
	}
}

func (v *vector) addTransformed(in *vector, m *matrix) {
	if hasAVX2 {
		addTransformedAVX2(v, in, m)
	} else {
		addTransformedPlain(v, in, m)
	}
}

func (v *vector) rectify() {
	if hasAVX2 {
		rectifyAVX2(v)
	} else {
		rectifyPlain(v)
	}
}

func (v *vector) dot(a *vector) float32 {
	if hasAVX2 {
		return dotAVX2(v, a)
	}
	return dotPlain(v, a)
}

//go:noescape
func addAVX2(v *vector, a *vector)

//go:noescape
func addProductAVX2(v *vector, a, b *vector)

//go:noescape
func addScaledAVX2(v *vector, a *vector, scale float32)

//go:noescape
func addTransformedAVX2(v *vector, in *vector, m *matrix)

//go:noescape
func rectifyAVX2(v *vector)

//go:noescape
func dotAVX2(v *vector, a *vector) float32
