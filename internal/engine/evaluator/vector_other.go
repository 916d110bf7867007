//go:build !amd64

package evaluator

import "github.com/doublecross/doublecross/internal/engine/coins"

func (v *vector) add(a *vector) { addPlain(v, a) }

func (v *vector) addProduct(a, b *vector) { addProductPlain(v, a, b) }

func (v *vector) addScaled(a *vector, scale float32) { addScaledPlain(v, a, scale) }

func (v *vector) addTransformed(in *vector, m *matrix) { addTransformedPlain(v, in, m) }

func (v *vector) rectify() { rectifyPlain(v) }

func (v *vector) dot(a *vector) float32 { return dotPlain(v, a) }

func (v *vector) setSum(a, b *vector) { setSumPlain(v, a, b) }

func (v *vector) addStates(all *[memoSize]junction, at *places, nodes coins.Nodes) {
	addStatesPlain(v, all, at, nodes)
}

func (j *junction) prepare(own, sent *matrix) { preparePlain(j, own, sent) }

func (v *vector) dotRectifiedSum(a, b, c *vector) float32 { return dotRectifiedSumPlain(v, a, b, c) }
