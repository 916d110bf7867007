package proto

import (
	"cmp"
	"slices"

	"github.com/doublecross/doublecross/game"
)

// EngineRequest is one line that an engine reads.
type EngineRequest struct {
	Cols  int   `json:"cols"`
	Rows  int   `json:"rows"`
	Seats int   `json:"seats,omitempty"` // 0 means 2
	First int   `json:"first"`
	Drawn []int `json:"drawn"`
	Moves []int `json:"moves"`
	MS    int   `json:"ms"` // the most time that the engine may take

	GameID    string `json:"gameId,omitempty"`    // the same in every line about one game
	Clocks    []int  `json:"clocks,omitempty"`    // ms left for each seat, in a game with a clock
	Increment int    `json:"increment,omitempty"` // ms that a clock gains with each turn

	// These follow from the fields above. They spare a short script the rules.
	Turn   int   `json:"turn"`
	Scores []int `json:"scores"`
	Free   []int `json:"free"`
}

// NewEngineRequest asks for a move in g within ms milliseconds.
func NewEngineRequest(g *game.Game, ms int) EngineRequest {
	setup := g.Setup()
	return EngineRequest{
		Cols: setup.Size.Cols, Rows: setup.Size.Rows, Seats: setup.Seats, First: setup.First,
		Drawn: append([]int{}, setup.Drawn...), Moves: g.Moves(), MS: ms,
		Turn: g.Turn(), Scores: g.Scores(), Free: g.Free(),
	}
}

// Replay returns the position that the request describes.
func (r EngineRequest) Replay() (*game.Game, error) {
	size := game.Size{Cols: r.Cols, Rows: r.Rows}
	return game.New(game.Setup{Size: size, Seats: cmp.Or(r.Seats, game.MinSeats), First: r.First, Drawn: r.Drawn}, r.Moves...)
}

// EngineReply is the line that an engine answers: an edge, or an error.
type EngineReply struct {
	Edge *int `json:"edge,omitempty"`
	// Value is given only for a proved position of two seats: the mover's boxes minus the
	// opponent's, among the boxes still open, under best play.
	Value *int `json:"value,omitempty"`
	// Chance is the mover's expected score from 0 to 1, with a tie as half. The built-in master gives
	// it in every game of two seats.
	Chance *float64 `json:"chance,omitempty"`
	Error  string   `json:"error,omitempty"`
	// Results asks for an [EngineResult] at the end of each game from now on.
	Results bool `json:"results,omitempty"`
}

// EngineResult is the line that tells an engine how a game ended. It gets no answer.
type EngineResult struct {
	Result  string `json:"result"` // "win", "tie", "loss", or "none" if the game did not count
	GameID  string `json:"gameId"`
	Seat    int    `json:"seat"` // the engine's
	Reason  Reason `json:"reason"`
	Winners []int  `json:"winners"`
	Scores  []int  `json:"scores"`
	Moves   []int  `json:"moves"`
}

// NewEngineResult describes the end of g to the engine in a seat.
func NewEngineResult(gameID string, g *game.Game, seat int, winners []int, reason Reason) EngineResult {
	result := "loss"
	switch won := slices.Contains(winners, seat); {
	case len(winners) == 0:
		result = "none"
	case won && len(winners) == 1:
		result = "win"
	case won:
		result = "tie"
	}
	return EngineResult{
		Result: result, GameID: gameID, Seat: seat, Reason: reason,
		Winners: append([]int{}, winners...), Scores: g.Scores(), Moves: g.Moves(),
	}
}
