package record

import (
	"bytes"
	"fmt"
	"io"
	"slices"

	"github.com/doublecross/doublecross/game"
)

// newestVersion is the newest format that Read knows. Write uses the oldest that can hold a record.
const newestVersion = 2

const openingEdgesPerLine = 6

// fixedOpenings are those whose name says which edges they draw.
var fixedOpenings = []game.Opening{game.Empty, game.Swedish, game.Icelandic}

// Write writes r in Doublecross's own format. It refuses a result that the game cannot have had, and
// whatever else [Read] would refuse.
func Write(w io.Writer, r Record) error {
	r = r.withDefaults()
	setup := r.Game.Setup()
	if len(r.Players) != setup.Seats {
		return fmt.Errorf("%d players for %d seats", len(r.Players), setup.Seats)
	}
	if err := r.check(); err != nil {
		return err
	}
	circumstances, version := r.circumstances(), 1
	if len(circumstances) > 0 || r.Ending == Aborted || r.Ending == Abandoned || r.Ending == NoShow || r.Ending == Decided {
		version = 2
	}
	var text bytes.Buffer
	fmt.Fprintf(&text, "doublecross %d\nsize: %v\n", version, setup.Size)
	writeOpening(&text, setup)
	for seat, name := range r.Players {
		fmt.Fprintf(&text, "player %d: %q\n", seat+1, name)
	}
	fmt.Fprintf(&text, "first: player %d\nresult: %s\n", setup.First+1, r.result())
	for _, line := range slices.Concat(circumstances, r.tags(), []string{""}) {
		fmt.Fprintln(&text, line)
	}
	r.writeMoves(&text)
	_, err := text.WriteTo(w)
	return err
}

// check reads back the fields that a caller can get wrong.
func (r Record) check() error {
	if r.ID != "" && !idValue.MatchString(r.ID) {
		return fmt.Errorf("%s cannot be a game's id", quote(r.ID))
	}
	if _, known := manners[r.Ending]; !known && r.Ending != Unfinished && r.Ending != Complete && r.Ending != Aborted {
		return fmt.Errorf("%s is not an ending", quote(string(r.Ending)))
	}
	var h header
	for i, text := range append([]string{"result: " + r.result()}, r.circumstances()...) {
		match := fieldLine.FindStringSubmatch(text)
		_ = h.add(match[1], field{number: i + 1, text: text[len(match[0]):]}) // each is a field, and comes once
	}
	back := Record{Game: r.Game}
	err := back.readCircumstances(&h)
	if err == nil {
		err = back.readResult(h.result)
	}
	if err != nil {
		return fmt.Errorf("the record would be refused, counting its lines from the result: %w", err)
	}
	return nil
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

func (r Record) writeMoves(text *bytes.Buffer) {
	g, _ := game.New(r.Game.Setup()) // it was set up once
	for ply, edge := range r.Game.Moves() {
		move, _ := g.Play(edge) // and played once
		prefix := ""
		if _, byBot := slices.BinarySearch(r.StandIns, ply); byBot {
			prefix = "bot for "
		} else if ply < r.Inherited {
			prefix = "inherited: "
		}
		took := [...]string{"", " takes a box", " takes two boxes"}[len(move.Boxes)]
		fmt.Fprintf(text, "%3d. %v  # %splayer %d%s\n", ply+1, g.Size().Edge(edge), prefix, move.Seat+1, took)
	}
}
