package proto

// Finding counts hard positions of one kind, in a player's games.
type Finding struct {
	Positions int     `json:"positions"`
	Found     int     `json:"found"`    // in how many they played the right move
	Expected  float64 `json:"expected"` // in how many the built-in level of their rating does
}

// Findings compare a player's moves in hard positions that were proved to be won with what their rating predicts.
type Findings struct {
	OnlyMove Finding `json:"onlyMove"` // just one move wins
	BestMove Finding `json:"bestMove"` // the right move is one that wins by the most
	// Excess is by how many standard deviations they found more best moves than level 8 does.
	Excess    float64 `json:"excess"`
	StandsOut bool    `json:"standsOut"` // chance is a poor explanation of Excess
}

// MoveTimes describe how long a player thought in live games, over their moves that took no box.
type MoveTimes struct {
	Moves  int `json:"moves"`
	Median int `json:"median"` // ms
	// Spread is the range of the middle half of the times, over their median. Someone who copies moves
	// takes as long over an easy one as over a hard one, which makes it small.
	Spread float64 `json:"spread"`
}

// Partner is an opponent against whom a player has had many rated games.
type Partner struct {
	Player string `json:"player"`
	Handle string `json:"handle"`
	Totals
	Short int `json:"short"` // the games that ended in the first quarter of their moves
}

// Suspicion answers GET /api/mod/players/{who}/suspicion. Nothing follows from it unless a moderator acts.
type Suspicion struct {
	Games int `json:"games"` // the latest rated ones, which were examined
	Findings
	Times    MoveTimes `json:"times"`
	Partners []Partner `json:"partners"`
}
