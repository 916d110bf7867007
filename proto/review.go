package proto

// SizeNeeded refuses a record that does not state the size of its board: send it again with one.
const SizeNeeded ErrorCode = "size_needed"

// ReviewLine is one line of a streamed review. It has one field at most; an empty line only keeps
// the connection alive. Proofs come first, from the last position backward, and then estimates.
type ReviewLine struct {
	Proof    *Proof    `json:"proof,omitempty"`
	Estimate *Estimate `json:"estimate,omitempty"`
	Deciding []int     `json:"deciding,omitempty"` // the plies of the moves that mattered most so far, replacing any earlier list
	Done     bool      `json:"done,omitempty"`     // the last line: nothing more will be known
	Error    *Error    `json:"error,omitempty"`    // the last line of a review that was cut short: ask again
}

// Proof is what the solver has proved about the position after Ply moves. All of it assumes best
// play by both seats from there on.
type Proof struct {
	Ply    int `json:"ply"`
	Value  int `json:"value"`  // as in [EngineReply]
	Margin int `json:"margin"` // seat 0's boxes minus seat 1's at the end of the game
	// Edges has, for every free edge, the mover's final margin after drawing it. It is left out
	// where that was out of reach.
	Edges   map[int]int `json:"edges,omitempty"`
	Mistake *Mistake    `json:"mistake,omitempty"` // of the move that was played here
}

// Mistake explains a move that threw margin away.
type Mistake struct {
	Kind   string  `json:"kind"`   // docs/review.md lists them; more may be added
	Better int     `json:"better"` // one of the best edges
	Text   string  `json:"text"`
	Phrase *Phrase `json:"phrase,omitempty"`
}

// Estimate is a guess at the position after Ply moves, and no proof of anything.
type Estimate struct {
	Ply    int     `json:"ply"`
	Margin float64 `json:"margin"` // seat 0's mean final margin, when bots play on from here
}
