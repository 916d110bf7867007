package match

import (
	"bytes"
	"context"
	"encoding/json"
	"io"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/solver"
	"github.com/doublecross/doublecross/internal/learn/position"
)

// proofEffort is how many positions the solver may search for one value.
const proofEffort = 20_000

// prove adds the values of a game's positions, from its end back to the first that is too hard.
func (w *worker) prove(ctx context.Context, g *game.Game, values map[int]int) {
	if w.solver == nil {
		w.solver = solver.New(0)
	}
	for ply := g.Ply() - 1; ply >= 0; ply-- {
		if _, known := values[ply]; known {
			continue
		}
		w.solver.Allow(proofEffort)
		value, proved := w.solver.Value(ctx, position.At(g, ply))
		if !proved {
			return
		}
		values[ply] = value
	}
}

// Position is a move, as an example to learn from.
type Position struct {
	Game   int   `json:"game"`
	Cols   int   `json:"cols"`
	Rows   int   `json:"rows"`
	Drawn  []int `json:"drawn"`
	Moves  []int `json:"moves"` // before this one
	Turn   int   `json:"turn"`
	Edge   int   `json:"edge"`
	Margin int   `json:"margin"`          // the mover's at the end of the game
	Value  *int  `json:"value,omitempty"` // proved, as in [proto.EngineReply]
}

// WritePositions writes a line of JSON for each move of a game. One that was forfeited has no margin, and is left out.
func (m Match) WritePositions(w io.Writer, o Outcome) error {
	g, err := game.New(game.Setup{Size: m.Size, Seats: 2, Drawn: o.Drawn})
	if err != nil || !o.PlayedOut() {
		return err
	}
	var text bytes.Buffer
	for ply, edge := range o.Moves {
		p := Position{
			Game: o.Number, Cols: m.Size.Cols, Rows: m.Size.Rows, Drawn: append([]int{}, o.Drawn...), Moves: o.Moves[:ply],
			Turn: g.Turn(), Edge: edge, Margin: o.Margin * (1 - 2*(g.Turn()^o.First)),
		}
		if value, proved := o.Values[ply]; proved {
			p.Value = &value
		}
		if _, err := g.Play(edge); err != nil {
			return err
		}
		if err := json.NewEncoder(&text).Encode(p); err != nil {
			return err
		}
	}
	_, err = text.WriteTo(w)
	return err
}
