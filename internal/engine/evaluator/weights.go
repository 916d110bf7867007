package evaluator

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"sync"
	"unsafe"

	"github.com/doublecross/doublecross/internal/engine/nimstring"
)

// The shape of the network.
const (
	rounds    = 3 // of messages between junctions
	controls  = nimstring.Opponent + 1
	headWidth = 3 // vectors in each layer of the head
)

// magic begins a file of weights, and ends with the version of its format. The numbers follow in
// the order of the fields of [Weights], as little-endian float32.
const magic = "doublecross weights 2\n"

//go:embed weights.bin
var trainedFile []byte

// Weights are everything that the network has learned. They are all float32, and nothing else.
type Weights struct {
	ends   [linkKinds]vector // what a link tells the junction at its end
	rounds [rounds]round
	heads  [2]head           // by [features.parity]
	moves  [linkKinds]vector // what a link is like as a move

	control [2][controls][headWidth]vector // by [features.parity], and by who is known to get control
}

// round updates each junction from its own state and those of its neighbours.
type round struct {
	own, sent matrix
	bias      [2]vector       // by [features.parity]
	gates     [lengths]vector // how much of a message passes along a link
}

// head draws conclusions about the whole position.
type head struct {
	targets [targets][headWidth]vector
	first   [headWidth][summaryWidth]matrix
	second  [headWidth][headWidth]matrix
	bias    [headWidth]vector
	value   [headWidth]vector
	wanted  [headWidth]matrix // what to look for in a move
}

// Trained returns the weights that ship with the program. They must not be changed.
var Trained = sync.OnceValue(func() *Weights { return embedded(trainedFile) })

func embedded(file []byte) *Weights {
	w := &Weights{}
	if err := w.UnmarshalBinary(file); err != nil {
		panic("evaluator: the embedded weights are broken: " + err.Error())
	}
	return w
}

// Use changes to other weights, and reports whether they differ from the last.
func (e *Evaluator) Use(weights *Weights) (changed bool) {
	if changed = weights != e.weights; changed {
		e.weights = weights
		e.Forget()
	}
	return changed
}

// Untrained returns random weights, to begin training from.
func Untrained(rng *rand.Rand) *Weights {
	w := &Weights{}
	numbers := w.numbers()
	for i := range numbers {
		numbers[i] = float32(rng.NormFloat64()) * 0.12
	}
	// At first a junction mostly keeps its state, and every link carries messages.
	for r := range w.rounds {
		for i := range width {
			w.rounds[r].own[i][i] += 0.7
			for length := range lengths {
				w.rounds[r].gates[length][i] += 0.5
			}
		}
	}
	return w
}

// numbers returns all of w as one slice, which shares its memory.
func (w *Weights) numbers() []float32 {
	return unsafe.Slice(&w.ends[0][0], unsafe.Sizeof(*w)/unsafe.Sizeof(float32(0))) //nolint:gosec // Weights holds only float32
}

func (w *Weights) matrices() (all []*matrix) {
	for r := range w.rounds {
		all = append(all, &w.rounds[r].own, &w.rounds[r].sent)
	}
	for parity := range w.heads {
		h := &w.heads[parity]
		for i := range headWidth {
			for _, row := range [][]matrix{h.first[i][:], h.second[i][:], h.wanted[i : i+1]} {
				for j := range row {
					all = append(all, &row[j])
				}
			}
		}
	}
	return all
}

// MarshalBinary returns the contents of a file of weights.
func (w *Weights) MarshalBinary() ([]byte, error) {
	return binary.Append([]byte(magic), binary.LittleEndian, w.numbers())
}

// UnmarshalBinary reads what [Weights.MarshalBinary] wrote.
func (w *Weights) UnmarshalBinary(file []byte) error {
	numbers, ok := bytes.CutPrefix(file, []byte(magic))
	if !ok || len(numbers) != binary.Size(w.numbers()) {
		return errors.New("not a file of weights for this network")
	}
	_, err := binary.Decode(numbers, binary.LittleEndian, w.numbers())
	return err
}
