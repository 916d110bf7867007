package record

import (
	"bytes"
	"fmt"
	"io"
	"slices"

	"github.com/doublecross/doublecross/game"
)

// version is the format that Write produces, and the newest that Read knows.
const version = 1

const openingEdgesPerLine = 6

// fixedOpenings are those whose name says which edges they draw.
var fixedOpenings = []game.Opening{game.Empty, game.Swedish, game.Icelandic}

// Write writes r in Doublecross's own format. It refuses a result that the game cannot have had.
func Write(w io.Writer, r Record) error {
	r = r.withDefaults()
	setup := r.Game.Setup()
	if len(r.Players) != setup.Seats {
		return fmt.Errorf("%d players for %d seats", len(r.Players), setup.Seats)
	}
	if err := r.checkResult(); err != nil {
		return err
	}
	var text bytes.Buffer
	fmt.Fprintf(&text, "doublecross %d\nsize: %v\n", version, setup.Size)
	writeOpening(&text, setup)
	for seat, name := range r.Players {
		fmt.Fprintf(&text, "player %d: %q\n", seat+1, name)
	}
	fmt.Fprintf(&text, "first: player %d\nresult: %s\n\n", setup.First+1, r.result())
	if err := writeMoves(&text, r.Game); err != nil {
		return err
	}
	_, err := text.WriteTo(w)
	return err
}

func writeOpening(text *bytes.Buffer, setup game.Setup) {
	slices.Sort(setup.Drawn)
	for _, opening := range fixedOpenings {
		if edges, err := opening.Edges(setup.Size, nil); err == nil && slices.Equal(edges, setup.Drawn) {
			fmt.Fprintf(text, "opening: %s\n", opening)
			return
		}
	}
	for edges := range slices.Chunk(setup.Drawn, openingEdgesPerLine) {
		text.WriteString("opening:")
		for _, edge := range edges {
			fmt.Fprintf(text, " %v", setup.Size.Edge(edge))
		}
		text.WriteByte('\n')
	}
}

func (r Record) result() string {
	who := "player " + joinNumbers(r.Winners, 1, "") + " won"
	if len(r.Winners) > 1 {
		who = "players " + joinNumbers(r.Winners, 1, ", ") + " tied"
	}
	switch r.Ending {
	case Complete:
		return who + " " + joinNumbers(r.Game.Scores(), 0, "-")
	case Resigned:
		return who + " by resignation"
	case Timeout:
		return who + " on time"
	default:
		return "unfinished"
	}
}

func writeMoves(text *bytes.Buffer, played *game.Game) error {
	g, err := game.New(played.Setup())
	if err != nil {
		return err
	}
	for ply, edge := range played.Moves() {
		move, err := g.Play(edge)
		if err != nil {
			return err
		}
		took := [...]string{"", " takes a box", " takes two boxes"}[len(move.Boxes)]
		fmt.Fprintf(text, "%3d. %v  # player %d%s\n", ply+1, g.Size().Edge(edge), move.Seat+1, took)
	}
	return nil
}
