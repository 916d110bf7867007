package proto

// Explorer answers POST /api/explorer, whose body is a [Variation]: what was played from its position
// in public and rated games, whatever their rotation or reflection.
type Explorer struct {
	Games int            `json:"games"`
	Edges []ExploredEdge `json:"edges"` // the most played first
}

// ExploredEdge is a move that was played, and how it went.
type ExploredEdge struct {
	Edge  int     `json:"edge"`
	Same  []int   `json:"same,omitempty"` // in a symmetrical position, the other edges that are the same move
	Games int     `json:"games"`
	Score float64 `json:"score"` // the mover's mean, from 0 to 1, with a tie as half
}

// Mistakes answers GET /api/me/mistakes: the kinds of mistake in an account's latest games of two.
type Mistakes struct {
	Games   int           `json:"games"`   // that were looked through
	Pending int           `json:"pending"` // games that are still to be
	Kinds   []MistakeKind `json:"kinds"`   // the commonest first
}

// Trend says whether a kind of mistake is rarer in the newer half of some games than in the older.
type Trend string

// The trends.
const (
	TrendBetter Trend = "better"
	TrendSame   Trend = "same" // the difference could be luck
	TrendWorse  Trend = "worse"
)

// MistakeKind is a kind of [Mistake], and how often it was made.
type MistakeKind struct {
	Kind   string   `json:"kind"`
	Title  Sentence `json:"title"`
	Rule   Sentence `json:"rule"`
	Lesson string   `json:"lesson"`
	Theme  string   `json:"theme"` // of the puzzles that practise it
	Count  int      `json:"count"`

	Players   int          `json:"players,omitempty"`   // in a group: how many made it
	Trend     Trend        `json:"trend,omitempty"`     // left out while there are too few games
	Positions []OwnMistake `json:"positions,omitempty"` // the latest, to try again
}

// OwnMistake is the position before a mistake in one of a player's games.
type OwnMistake struct {
	Exercise
	Code   string `json:"code"`
	Game   int    `json:"game"`
	Ply    int    `json:"ply"`
	Played int    `json:"played"` // the edge
}
