package evaluator

import (
	"golang.org/x/sys/cpu"

	"github.com/doublecross/doublecross/internal/engine/coins"
)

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

func (v *vector) setSum(a, b *vector) {
	if hasAVX2 {
		setSumAVX2(v, a, b)
	} else {
		setSumPlain(v, a, b)
	}
}

func (v *vector) addStates(all *[memoSize]junction, at *places, nodes coins.Nodes) {
	if hasAVX2 {
		addStatesAVX2(v, all, at, nodes)
	} else {
		addStatesPlain(v, all, at, nodes)
	}
}

func (j *junction) prepare(own, sent *matrix) {
	if hasAVX2 {
		prepareAVX2(j, own, sent)
	} else {
		preparePlain(j, own, sent)
	}
}

func (v *vector) dotRectifiedSum(a, b, c *vector) float32 {
	if hasAVX2 {
		return dotRectifiedSumAVX2(v, a, b, c)
	}
	return dotRectifiedSumPlain(v, a, b, c)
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

//go:noescape
func setSumAVX2(v *vector, a, b *vector)

//go:noescape
func addStatesAVX2(v *vector, all *[memoSize]junction, at *places, nodes coins.Nodes)

//go:noescape
func prepareAVX2(j *junction, own, sent *matrix)

//go:noescape
func dotRectifiedSumAVX2(v *vector, a, b, c *vector) float32
