package evaluator

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/doublecross/doublecross/internal/engine/coins"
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
	all := new([memoSize]junction)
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
			"setSum":         func(fast, plain *vector) { setSumAVX2(fast, &a, &b); setSumPlain(plain, &a, &b) },
			"addStates": func(fast, plain *vector) {
				all[7].state, all[memoSize-1].state = a, b
				at, nodes := places{2: 7, 5: 7, 63: memoSize - 1}, coins.Nodes(rng.Uint64())
				addStatesAVX2(fast, all, &at, nodes)
				addStatesPlain(plain, all, &at, nodes)
			},
			"prepare": func(fast, plain *vector) {
				j, k, other := junction{a, b, b}, junction{a, b, b}, m.transposed()
				prepareAVX2(&j, &m, &other)
				preparePlain(&k, &m, &other)
				for i := range fast {
					fast[i], plain[i] = j.state[i]+j.own[i]-j.sent[i], k.state[i]+k.own[i]-k.sent[i]
				}
			},
			"dotRectifiedSum": func(fast, plain *vector) {
				fast[0], plain[0] = dotRectifiedSumAVX2(fast, &a, &b, &m[0]), dotRectifiedSumPlain(plain, &a, &b, &m[0])
			},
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
