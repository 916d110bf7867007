//go:build !js

package evaluator

import (
	_ "embed"
	"sync"
)

var (
	//go:embed small.bin
	smallFile []byte
	//go:embed large.bin
	largeFile []byte
)

// Master's weights went on from [Trained], each to learn one kind of board. The levels' ratings and
// the calibration of chances rest on [Trained], so those keep it. None may be changed.
var (
	// Small is for 5x5, and for boards with fewer boxes.
	Small = sync.OnceValue(func() *Weights { return embedded(smallFile) })
	// Large is for all others, where walls, long chains and control count.
	Large = sync.OnceValue(func() *Weights { return embedded(largeFile) })
)
