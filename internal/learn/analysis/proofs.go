package analysis

import (
	_ "embed"
	"sync"

	"github.com/doublecross/doublecross/internal/learn/coach"
)

// The command in ./prove writes the file. Only a server has it: a device judges for one learner, and
// its engine has no room.
//
//go:embed proofs.bin
var proofsFile []byte

// puzzleProofs spare a class the searches of the hardest puzzles.
var puzzleProofs = sync.OnceValue(func() coach.Proofs {
	proofs, err := coach.ReadProofs(proofsFile)
	if err != nil {
		panic(err) // the file is part of the program
	}
	return proofs
})
