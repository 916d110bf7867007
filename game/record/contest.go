package record

import (
	"cmp"
	"encoding/json"
	"errors"
	"regexp"
	"strings"

	"github.com/doublecross/doublecross/game"
)

// contestGame is a game as the Chinese computer-games contest keeps it. Red has seat 0.
type contestGame struct {
	R, B           string
	RScore, BScore json.Number
	Game           []struct{ Piece string }
}

// contestMove is the mover, the left or lower dot with row 1 at the bottom, and the direction.
var contestMove = regexp.MustCompile(`^([rb])\(([a-z])(\d{1,2}),([hv])\)$`)

func readContest(text string, size game.Size) (Record, error) {
	var played contestGame
	err := json.Unmarshal([]byte(strings.TrimRight(text, "\x1a")), &played)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return Record{}, refuse("records.notJSON", "line", 1+strings.Count(text[:max(syntax.Offset-1, 0)], "\n"))
	}
	if err != nil || played.Game == nil {
		return Record{}, refuse("records.notContest")
	}
	setup := game.Setup{Size: cmp.Or(size, usualSize), Seats: 2}
	if len(played.Game) > 0 && strings.HasPrefix(strings.ToLower(strings.TrimSpace(played.Game[0].Piece)), "b") {
		setup.First = 1
	}
	g, err := game.New(setup)
	if err != nil {
		return Record{}, err
	}
	for _, move := range played.Game {
		if err := playPiece(g, move.Piece); err != nil {
			return Record{}, err
		}
	}
	// The scores may be left at 0. Any others must be borne out, or moves are missing.
	scores, red, blue := g.Scores(), number(string(played.RScore)), number(string(played.BScore))
	if (red != scores[0] || blue != scores[1]) && (red != 0 || blue != 0) {
		return Record{}, refuse("records.contestScore", "claimed", joinNumbers([]int{red, blue}, 0, "-"), "actual", joinNumbers(scores, 0, "-"))
	}
	return Record{Game: g, Players: []string{played.R, played.B}}, nil
}

func playPiece(g *game.Game, piece string) error {
	ordinal, size := g.Ply()+1, g.Size()
	match := contestMove.FindStringSubmatch(strings.ToLower(strings.ReplaceAll(piece, " ", "")))
	if match == nil {
		return refuse("records.notAPiece", "move", ordinal, "text", quote(piece))
	}
	from := game.Point{X: int(match[2][0] - 'a'), Y: size.Rows + 1 - number(match[3])}
	to := game.Point{X: from.X + 1, Y: from.Y}
	if match[4] == "v" {
		to = game.Point{X: from.X, Y: from.Y - 1}
	}
	edge, err := size.EdgeID(game.Between(from, to))
	switch {
	case err != nil:
		return ruleError{refuse("records.pieceOffBoard", "move", ordinal, "text", quote(piece), "boxes", inBoxes(size)), game.ErrIllegalEdge}
	case g.IsDrawn(edge):
		return ruleError{refuse("records.pieceTaken", "move", ordinal, "text", quote(piece)), game.ErrEdgeTaken}
	case strings.Index("rb", match[1]) != g.Turn():
		return refuse("records.pieceOutOfTurn", "move", ordinal, "text", quote(piece))
	}
	_, err = g.Play(edge)
	return err
}
