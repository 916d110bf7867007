package evaluator

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestTheKernelsAgree(t *testing.T) {
	if !hasAVX2 {
		t.Skip("this processor has no AVX2")
	}
	rng := rand.New(rand.NewPCG(1, 2))
	random := func() (v vector) {
		for i := range v {
			v[i] = float32(rng.NormFloat64()) * float32(rng.IntN(3))
		}
		return v
	}
	for range 200 {
		start, a, b := random(), random(), random()
		var m matrix
		for i := range m {
			m[i] = random()
		}
		for name, run := range map[string]func(fast, plain *vector){
			"add":            func(fast, plain *vector) { addAVX2(fast, &a); addPlain(plain, &a) },
			"addProduct":     func(fast, plain *vector) { addProductAVX2(fast, &a, &b); addProductPlain(plain, &a, &b) },
			"addScaled":      func(fast, plain *vector) { addScaledAVX2(fast, &a, b[0]); addScaledPlain(plain, &a, b[0]) },
			"addTransformed": func(fast, plain *vector) { addTransformedAVX2(fast, &a, &m); addTransformedPlain(plain, &a, &m) },
			"rectify":        func(fast, plain *vector) { rectifyAVX2(fast); rectifyPlain(plain) },
			"dot":            func(fast, plain *vector) { fast[0], plain[0] = dotAVX2(fast, &a), dotPlain(plain, &a) },
		} {
			fast, plain := start, start
			run(&fast, &plain)
			for i := range fast {
				if !(math.Abs(float64(fast[i]-plain[i])) < 1e-4) {
					t.Fatalf("%s: %v with AVX2, and %v in plain Go", name, fast, plain)
				}
			}
		}
	}
}
