//go:build !amd64

package evaluator

func (v *vector) add(a *vector) { addPlain(v, a) }

func (v *vector) addProduct(a, b *vector) { addProductPlain(v, a, b) }

func (v *vector) addScaled(a *vector, scale float32) { addScaledPlain(v, a, scale) }

func (v *vector) addTransformed(in *vector, m *matrix) { addTransformedPlain(v, in, m) }

func (v *vector) rectify() { rectifyPlain(v) }

func (v *vector) dot(a *vector) float32 { return dotPlain(v, a) }
