package proto

// The refusals of the routes for learning.
const (
	NotAGame   ErrorCode = "not_a_game"   // a diagram was sent as a record: read it with POST /api/positions
	OutOfReach ErrorCode = "out_of_reach" // the solver could not prove the position in its time
)

// Board is a position between two players, however it came about. The scores follow from Owners.
//
//wire:optional drawn turn
type Board struct {
	Cols   int   `json:"cols"`
	Rows   int   `json:"rows"`
	Drawn  []int `json:"drawn"`            // every edge on the board
	Owners []int `json:"owners,omitempty"` // 0, 1 or -1 for each box; it may be left out if no box is taken
	Turn   int   `json:"turn"`             // 0 or 1; it means nothing on a full board
}

// Variation is a board and the moves played from it, by both sides.
//
//wire:optional moves
type Variation struct {
	Board Board `json:"board"`
	Moves []int `json:"moves"`
}

// Sentence is a text in English, and its place in the catalogue.
type Sentence struct {
	Text   string  `json:"text"`
	Phrase *Phrase `json:"phrase"`
}

// Goal says which moves an exercise accepts.
type Goal string

// The goals.
const (
	GoalWin  Goal = "win"  // any move that keeps the win
	GoalBest Goal = "best" // any move that keeps the best margin
	// GoalBetter asks for one move, where the position is too open to play on perfectly. It accepts any
	// that wins, or that has about as good a chance as the better move.
	GoalBetter Goal = "better"
)

// Exercise is a position to play against perfect defence. The learner has the seat on turn.
type Exercise struct {
	Board   Board       `json:"board"`
	Goal    Goal        `json:"goal"`
	PlayOut bool        `json:"playOut,omitempty"` // it goes on to the last box, and does not stop once the point is made
	Known   *KnownMoves `json:"known,omitempty"`   // with [GoalBetter]; it may be left out
}

// KnownMoves are two edges that a review has judged already.
type KnownMoves struct {
	Played int `json:"played"` // is wrong
	Better int `json:"better"` // is right
}

// Attempt is the body of POST /api/exercise.
//
//wire:optional moves
type Attempt struct {
	Exercise
	Moves []int `json:"moves"`          // all so far, by both sides, ending with the learner's latest
	Hint  bool  `json:"hint,omitempty"` // asks for the accepted moves instead; the learner must be on turn
}

// Verdict is what an exercise makes of a move.
type Verdict string

// The verdicts.
const (
	VerdictRight  Verdict = "right" // play goes on
	VerdictWrong  Verdict = "wrong"
	VerdictSolved Verdict = "solved"
)

// Judgement answers POST /api/exercise. A hint has only Best.
type Judgement struct {
	Verdict Verdict `json:"verdict,omitempty"`
	// Reply continues the attempt. After a right move it is the defence, until the learner is on turn
	// again. Otherwise it is best play by both sides to the end of the game.
	Reply []int    `json:"reply"`
	Why   *Mistake `json:"why,omitempty"`  // of a wrong move
	Best  []int    `json:"best,omitempty"` // the accepted moves, the easiest to understand first
}

// Course answers GET /api/lessons.
type Course struct {
	Lessons []Lesson `json:"lessons"`
}

// Lesson teaches one idea.
type Lesson struct {
	ID        string           `json:"id"`
	Title     Sentence         `json:"title"`
	Text      []Sentence       `json:"text"` // paragraphs
	Exercises []LessonExercise `json:"exercises"`
	Puzzles   int              `json:"puzzles"` // how many have this lesson as their theme
}

// LessonExercise is an exercise with what is said before and after it.
type LessonExercise struct {
	Exercise
	Prompt  Sentence `json:"prompt"`
	Success Sentence `json:"success"`
}

// Puzzle is an exercise from a game between bots, in which few moves win.
type Puzzle struct {
	ID         string `json:"id"`
	Theme      string `json:"theme"`      // the id of the lesson that teaches it
	Difficulty string `json:"difficulty"` // the weakest level, "1" to "12", that solves it more often than not
	Rating     int    `json:"rating"`
	Exercise

	// The game that led to the board. Seat 0 began it.
	Cols  int   `json:"cols"`
	Rows  int   `json:"rows"`
	Drawn []int `json:"drawn"`
	Moves []int `json:"moves"`

	Value   int   `json:"value"`   // as in [EngineReply]
	Best    []int `json:"best"`    // every edge that achieves Value
	Winning []int `json:"winning"` // every edge that keeps the win
}

// AnalysisLine is one line of the answer to POST /api/analysis, whose body is a [Variation]. It has
// one field at most. A margin is the mover's at the end of the game, counting the boxes already taken.
type AnalysisLine struct {
	Chances   map[int]float64 `json:"chances,omitempty"`   // the mover's after each edge, as in [Chance]; later lines replace it
	Even      *bool           `json:"even,omitempty"`      // whether every safe edge has about as good a chance as the best edge
	Estimates map[int]int     `json:"estimates,omitempty"` // is never sent: see Chances
	Margin    *int            `json:"margin,omitempty"`    // proved, of the position
	Edges     map[int]int     `json:"edges,omitempty"`     // proved, after these edges; later lines add others
	Control   *Control        `json:"control,omitempty"`   // only where the margin is not proved at once
	Done      bool            `json:"done,omitempty"`      // the last line: nothing more will be known
	Error     *Error          `json:"error,omitempty"`     // the last line of an analysis that was cut short
}

// Reading answers POST /api/positions: what a record or a diagram says.
type Reading struct {
	Format string `json:"format"`
	Variation
	TurnAssumed bool          `json:"turnAssumed,omitempty"` // a diagram did not say whose turn it is
	Other       *OtherReading `json:"other,omitempty"`
}

// OtherReading is a second meaning of an ambiguous file. Send the file again with its format to get it.
type OtherReading struct {
	Format string `json:"format"`
	Cols   int    `json:"cols"`
	Rows   int    `json:"rows"`
}

// ImportedGame answers POST /api/records.
type ImportedGame struct {
	Room
	Format string        `json:"format"`
	Other  *OtherReading `json:"other,omitempty"`
}
