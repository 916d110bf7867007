package record

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/doublecross/doublecross/game"
)

var (
	signature  = regexp.MustCompile(`^doublecross\b`)
	versioned  = regexp.MustCompile(`^doublecross ?(\d{1,6})$`)
	fieldLine  = regexp.MustCompile(`^(\pL[^:]*?) ?: ?`)
	playerName = regexp.MustCompile(`^player ?(\d{1,6})$`)
	sizeValue  = regexp.MustCompile(`^(\d{1,6})(?: ?[x×] ?(\d{1,6}))?(?: ?box(?:es)?)?(?: ?\((.*?) ?dots ?\))?$`)
	digits     = regexp.MustCompile(`\d+`)
)

// field is a line of the header, whose text has been cut down to the value.
type field = line

// header holds the fields of a record, which may come in any order.
type header struct {
	size, first, result      field
	inherited, standIn, help field
	opening, left            []field
	players                  [game.MaxSeats]field
}

// readOwn reads Doublecross's own format.
func readOwn(f file) (Record, error) {
	top := f.lines[0]
	switch match := versioned.FindStringSubmatch(top.text); {
	case match == nil || number(match[1]) == 0:
		return Record{}, refuse("records.noVersion", "line", top.number)
	case number(match[1]) > newestVersion:
		return Record{}, refuse("records.newerVersion", "line", top.number, "version", number(match[1]), "newest", newestVersion)
	}
	var h header
	var moves []line
	for _, l := range f.lines[1:] {
		if match := fieldLine.FindStringSubmatch(l.text); match == nil {
			moves = append(moves, l)
		} else if err := h.add(match[1], field{l.number, l.text[len(match[0]):], l.raw}); err != nil {
			return Record{}, err
		}
	}
	if h.size.number == 0 {
		return Record{}, refuse("records.noSize", "line", top.number)
	}
	names, err := h.names()
	if err != nil {
		return Record{}, err
	}
	g, err := h.begin(len(names))
	if err != nil {
		return Record{}, err
	}
	if err := playLines(g, moves, line.edgeBetween); err != nil {
		return Record{}, err
	}
	rec := Record{Game: g, Players: names}
	rec.readTags(f.tags)
	if err := rec.readCircumstances(&h); err != nil {
		return Record{}, err
	}
	return rec, rec.readResult(h.result)
}

func (h *header) add(name string, f field) error {
	var slot *field
	switch name {
	case "opening":
		if f.text != string(game.Empty) { // any other draws an edge, so a board has room for few of them
			h.opening = append(h.opening, f)
		}
		return nil
	case "left":
		h.left = append(h.left, f)
		return nil
	case "size":
		slot = &h.size
	case "first":
		slot = &h.first
	case "result":
		slot = &h.result
	case "inherited":
		slot = &h.inherited
	case "stand-in":
		slot = &h.standIn
	case "help":
		slot = &h.help
	default:
		seat, ok := parseSeat(name, game.MaxSeats)
		if !ok {
			return refuse("records.notAField", "line", f.number, "text", quote(name), "most", game.MaxSeats)
		}
		slot = &h.players[seat]
	}
	if slot.number != 0 {
		return refuse("records.fieldRepeated", "line", f.number, "field", name, "earlier", slot.number)
	}
	*slot = f
	return nil
}

func parseSeat(text string, seats int) (seat int, ok bool) {
	match := playerName.FindStringSubmatch(text)
	if match == nil {
		return 0, false
	}
	seat = number(match[1]) - 1
	return seat, seat >= 0 && seat < seats
}

// names returns a name for each seat. The first two players need no line.
func (h *header) names() ([]string, error) {
	names := make([]string, game.MinSeats)
	for seat, f := range h.players {
		if f.number == 0 {
			continue
		}
		if seat > len(names) {
			return nil, refuse("records.playerSkipped", "line", f.number, "player", seat+1, "missing", len(names)+1)
		}
		if seat == len(names) {
			names = append(names, "")
		}
		var err error
		if names[seat], err = parseName(f); err != nil {
			return nil, err
		}
	}
	return names, nil
}

// parseName reads a name in quotes, which may hold anything, or a bare one up to a comment.
func parseName(f field) (string, error) {
	_, value, _ := strings.Cut(f.raw, ":")
	if value = strings.TrimSpace(value); !strings.HasPrefix(value, `"`) {
		name, _, _ := strings.Cut(value, "#")
		name = strings.TrimSpace(name)
		if inner, curly := strings.CutPrefix(name, "“"); curly { // as a word processor writes quotes
			return strings.TrimSuffix(inner, "”"), nil
		}
		return name, nil
	}
	quoted, err := strconv.QuotedPrefix(value)
	if err != nil {
		return "", refuse("records.nameUnclosed", "line", f.number)
	}
	if rest := strings.TrimSpace(value[len(quoted):]); rest != "" && rest[0] != '#' {
		return "", refuse("records.afterName", "line", f.number, "text", quote(rest))
	}
	return strconv.Unquote(quoted)
}

// begin sets up the game that the header describes.
func (h *header) begin(seats int) (*game.Game, error) {
	size, err := parseSize(h.size)
	if err != nil {
		return nil, err
	}
	setup := game.Setup{Size: size, Seats: seats}
	if h.first.number != 0 {
		var ok bool
		if setup.First, ok = parseSeat(h.first.text, seats); !ok {
			return nil, refuse("records.badFirst", "line", h.first.number, "seats", seats, "text", quote(h.first.text))
		}
	}
	// Playing the opening on a spare board finds the very line that spoils it.
	spare, err := game.New(setup)
	if err != nil {
		return nil, err
	}
	for _, f := range h.opening {
		if err := drawOpening(spare, f); err != nil {
			return nil, err
		}
	}
	setup.Drawn = slices.Sorted(slices.Values(spare.Moves()))
	return game.New(setup)
}

func parseSize(f field) (game.Size, error) {
	match := sizeValue.FindStringSubmatch(f.text)
	if match == nil {
		return game.Size{}, refuse("records.notASize", "line", f.number, "text", quote(f.text))
	}
	size := game.Size{Cols: number(match[1]), Rows: number(match[1])}
	if match[2] != "" {
		size.Rows = number(match[2])
	}
	if err := f.checkSize(size); err != nil {
		return size, err
	}
	if dots := strings.Join(digits.FindAllString(match[3], 3), "x"); dots != "" && dots != inDots(size) {
		return size, refuse("records.dotsDisagree", "line", f.number, "boxes", inBoxes(size), "dots", inDots(size))
	}
	return size, nil
}

func drawOpening(g *game.Game, f field) error {
	size := g.Size()
	draw := func(edge int) error {
		name := size.Edge(edge).String()
		move, err := f.play(g, edge, name)
		if len(move.Boxes) > 0 {
			return refuse("records.openingTakes", "line", f.number, "edge", name)
		}
		return err
	}
	if strings.ContainsRune(f.text, ',') {
		return f.eachPair(func(from, to game.Point) error {
			edge, err := f.edgeBetween(size, from, to)
			if err != nil {
				return err
			}
			return draw(edge)
		})
	}
	if !slices.Contains(fixedOpenings, game.Opening(f.text)) {
		return refuse("records.badOpening", "line", f.number, "text", quote(f.text))
	}
	edges, err := game.Opening(f.text).Edges(size, nil)
	if err != nil {
		return refuse("records.openingTooLarge", "line", f.number, "opening", f.text, "boxes", inBoxes(size))
	}
	for i := 0; i < len(edges) && err == nil; i++ {
		err = draw(edges[i])
	}
	return err
}
