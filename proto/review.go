package proto

// SizeNeeded refuses a record that does not state the size of its board: send it again with one.
const SizeNeeded ErrorCode = "size_needed"

// ReviewLine is one line of a streamed review. It has one field at most; an empty line only keeps
// the connection alive. Proofs go from the last position backward. A first summary comes early, and
// then deeper work adds proofs and replaces chances.
type ReviewLine struct {
	Proof    *Proof         `json:"proof,omitempty"`
	Chance   *Chance        `json:"chance,omitempty"`   // replaces any earlier one of the same ply
	Estimate *Estimate      `json:"estimate,omitempty"` // only in a review that was first made before there were chances
	Control  *Control       `json:"control,omitempty"`  // of a position that has no proof
	Deciding []int          `json:"deciding,omitempty"` // the plies of the moves that mattered most so far, replacing any earlier list
	Summary  *ReviewSummary `json:"summary,omitempty"`  // comes early, and again if deeper work changes it
	Done     bool           `json:"done,omitempty"`     // the last line: nothing more will be known
	Error    *Error         `json:"error,omitempty"`    // the last line of a review that was cut short: ask again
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
	Kind    string  `json:"kind"`              // docs/review.md lists them; more may be added
	Better  int     `json:"better"`            // one of the best edges
	Text    string  `json:"text"`              // Phrase, Remedy and Outcome, in English
	Phrase  *Phrase `json:"phrase,omitempty"`  // what the move did
	Remedy  *Phrase `json:"remedy,omitempty"`  // the better move
	Outcome *Phrase `json:"outcome,omitempty"` // what it would have led to
	Level   int     `json:"level,omitempty"`   // the weakest level, from 3 to 10, that knows enough to avoid the mistake

	Lesson  string `json:"lesson,omitempty"`  // the id of the lesson that teaches it
	Lines   *Lines `json:"lines,omitempty"`   // left out where they were out of reach
	StandIn bool   `json:"standIn,omitempty"` // a bot made the move for a person
}

// Lines are best play by both sides after a mistake and after the better move. Each begins with that
// move, and goes to the end of the game or for 100 moves.
type Lines struct {
	Played []int `json:"played"`
	Better []int `json:"better"`
}

// ReviewSummary is what a review comes to.
type ReviewSummary struct {
	From     int           `json:"from"` // every position from this ply on is proved
	Story    Story         `json:"story"`
	Headline Headline      `json:"headline"`
	Fall     *Fall         `json:"fall,omitempty"` // only where no proved move lost the game
	Seats    []SeatSummary `json:"seats"`
}

// Fall is the move, before the proofs begin, that lost the most of the loser's chance.
type Fall struct {
	Ply     int     `json:"ply"`
	Mistake Mistake `json:"mistake"` // of the kind "chance", which is not proved
}

// Headline is what a reader of a review should hear first. Where its phrases have the argument "name",
// that is empty: put in the name of the player in Seat.
type Headline struct {
	Title  Phrase `json:"title"`
	Phrase Phrase `json:"phrase"`
	Seat   int    `json:"seat"`
	Ply    *int   `json:"ply,omitempty"` // of the move that it is about
}

// StoryKind says how a game came to end as it did.
type StoryKind string

// The kinds of story. Where there is a winner, the story's seat is the loser.
const (
	StoryTurned   StoryKind = "turned"   // the seat's move at the ply was the last to change the result
	StoryStandIn  StoryKind = "stand-in" // likewise, but a bot made that move for the seat
	StorySettled  StoryKind = "settled"  // the result was already what it is at the ply, where the proofs begin
	StoryFell     StoryKind = "fell"     // it was settled where the proofs begin, and the seat's chance fell with its move at the ply
	StoryGiven    StoryKind = "given"    // the result was what it is from the starting position on, at the ply
	StoryConceded StoryKind = "conceded" // the seat resigned, ran out of time or left, though it was not losing
	StoryUnproved StoryKind = "unproved" // the game stopped too early for anything to be proved
)

// Story is what decided a game.
type Story struct {
	Kind StoryKind `json:"kind"`
	Seat int       `json:"seat"` // -1 if it is about neither
	Ply  int       `json:"ply"`
	// Before and After are the seat's proved margins around the move at the ply. Where the story is not
	// about a proved move, both are its margin at the ply, or where the proofs begin.
	// With neither seat, they are seat 0's.
	Before int `json:"before"`
	After  int `json:"after"`
}

// SeatSummary is how one seat played. Inherited moves and a stand-in's count for nobody.
type SeatSummary struct {
	Proved   int        `json:"proved"`             // how many of its moves were proved
	Best     int        `json:"best"`               // how many of those were best
	Takeaway *Takeaway  `json:"takeaway,omitempty"` // a seat that lost always has one
	Practice []Practice `json:"practice"`           // its mistakes as exercises, beginning with the takeaway's
}

// Takeaway is the one thing for a seat to learn from a game.
type Takeaway struct {
	Kind   string `json:"kind"` // a kind of mistake, or one of those that docs/review.md adds
	Ply    int    `json:"ply"`  // the position to show; with a kind of mistake, its proof has the lines
	Lesson string `json:"lesson"`
	Sentence
	Remedy  *Phrase `json:"remedy,omitempty"`  // a second sentence, which Text includes
	Outcome *Phrase `json:"outcome,omitempty"` // a third
	Rule    *Phrase `json:"rule,omitempty"`    // the rule of thumb behind it

	Better *int `json:"better,omitempty"` // where it is about the move at Ply: a better edge
	Level  int  `json:"level,omitempty"`  // as in [Mistake]
}

// Practice names an [Exercise]: the position after Ply moves of the reviewed game.
type Practice struct {
	Ply   int         `json:"ply"`
	Goal  Goal        `json:"goal"`
	Known *KnownMoves `json:"known,omitempty"` // with [GoalBetter]
}

// Control says who can force the other to open the first long chain or loop, and keep that up to the
// end. That much is exact, but it is no proof of who wins: control can cost more boxes than it gains.
type Control struct {
	Ply  int   `json:"ply"` // 0 in an analysis
	Seat int   `json:"seat"`
	Keep []int `json:"keep,omitempty"` // in an analysis where Seat is on turn: edges that are known to keep control
}

// Chance is seat 0's expected score in the position after Ply moves, from 0 to 1, with a tie as half.
// It is 0, 0.5 or 1 where the result is proved.
type Chance struct {
	Ply   int     `json:"ply"`
	Value float64 `json:"value"`
}

// Estimate is a guess at the position after Ply moves, and no proof of anything.
type Estimate struct {
	Ply    int     `json:"ply"`
	Margin float64 `json:"margin"` // seat 0's mean final margin, when bots play on from here
}
