package record

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/doublecross/doublecross/game"
)

var (
	signature  = regexp.MustCompile(`^doublecross\b`)
	versioned  = regexp.MustCompile(`^doublecross ?(\d{1,6})$`)
	fieldLine  = regexp.MustCompile(`^(\pL[^:]*?) ?: ?(.*)$`)
	playerName = regexp.MustCompile(`^player ?(\d{1,6})$`)
	sizeValue  = regexp.MustCompile(`^(.*?)(?: ?box(?:es)?)?(?: ?\((.*?) ?dots ?\))?$`)
	resultText = regexp.MustCompile(`^players? ?((?:\d{1,6}\b[ ,]*)+)(?:won|tied) ?(?:(by resignation)|(on time)|(\d[\d -]*))?$`)
	digits     = regexp.MustCompile(`\d+`)
)

// field is a line of the header, whose text has been cut down to the value.
type field = line

// header holds the fields of a record, which may come in any order.
type header struct {
	size, first, result field
	opening             []field
	players             [game.MaxSeats]field
}

// readOwn reads Doublecross's own format.
func readOwn(lines []line) (Record, error) {
	top := lines[0]
	switch match := versioned.FindStringSubmatch(top.text); {
	case match == nil || number(match[1]) == 0:
		return Record{}, top.errorf(`expected the format's version, as in "doublecross %d"`, version)
	case number(match[1]) > version:
		return Record{}, top.errorf("this record is in format %s, and needs a newer Doublecross: this one reads format %d", match[1], version)
	}
	var h header
	var moves []line
	for _, l := range lines[1:] {
		if match := fieldLine.FindStringSubmatch(l.text); match == nil {
			moves = append(moves, l)
		} else if err := h.add(match[1], field{l.number, match[2], l.raw}); err != nil {
			return Record{}, l.errorf("%w", err)
		}
	}
	if h.size.number == 0 {
		return Record{}, top.errorf(`the record has no size: add a line such as "size: 5x5"`)
	}
	names, err := h.names()
	if err != nil {
		return Record{}, err
	}
	g, err := h.begin(len(names))
	if err != nil {
		return Record{}, err
	}
	if err := playLines(g, moves); err != nil {
		return Record{}, err
	}
	rec := Record{Game: g, Players: names}
	if err := rec.readResult(h.result.text); err != nil {
		return Record{}, h.result.errorf("%w", err)
	}
	return rec, nil
}

func (h *header) add(name string, f field) error {
	var slot *field
	switch name {
	case "opening":
		h.opening = append(h.opening, f)
		return nil
	case "size":
		slot = &h.size
	case "first":
		slot = &h.first
	case "result":
		slot = &h.result
	default:
		seat, ok := parseSeat(name, game.MaxSeats)
		if !ok {
			return fmt.Errorf("%.40q is not a field: expected size, opening, player 1 to player %d, first or result", name, game.MaxSeats)
		}
		slot = &h.players[seat]
	}
	if slot.number != 0 {
		return fmt.Errorf("%s was already given on line %d", name, slot.number)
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
			return nil, f.errorf("there is a player %d, but no player %d", seat+1, len(names)+1)
		}
		if seat == len(names) {
			names = append(names, "")
		}
		_, value, _ := strings.Cut(f.raw, ":")
		var err error
		if names[seat], err = parseName(strings.TrimSpace(value)); err != nil {
			return nil, f.errorf("%w", err)
		}
	}
	return names, nil
}

// parseName reads a name in quotes, which may hold anything, or a bare one up to a comment.
func parseName(value string) (string, error) {
	if !strings.HasPrefix(value, `"`) {
		name, _, _ := strings.Cut(value, "#")
		name = strings.TrimSpace(name)
		if inner, curly := strings.CutPrefix(name, "“"); curly { // a word processor's doing
			return strings.TrimSuffix(inner, "”"), nil
		}
		return name, nil
	}
	quoted, err := strconv.QuotedPrefix(value)
	if err != nil {
		return "", errors.New(`the name lacks its closing quote, or has a \ that should be \\`)
	}
	if rest := strings.TrimSpace(value[len(quoted):]); rest != "" && rest[0] != '#' {
		return "", fmt.Errorf(`%.40q follows the name: write a quote inside a name as \"`, rest)
	}
	return strconv.Unquote(quoted)
}

// begin sets up the game that the header describes.
func (h *header) begin(seats int) (*game.Game, error) {
	size, err := parseSize(h.size.text)
	if err != nil {
		return nil, h.size.errorf("%w", err)
	}
	setup := game.Setup{Size: size, Seats: seats}
	if h.first.number != 0 {
		var ok bool
		if setup.First, ok = parseSeat(h.first.text, seats); !ok {
			return nil, h.first.errorf("first must be player 1 to player %d, not %.40q", seats, h.first.text)
		}
	}
	// Playing the opening on a spare board finds the very line that spoils it.
	spare, err := game.New(setup)
	if err != nil {
		return nil, err
	}
	for _, f := range h.opening {
		if err := drawOpening(spare, f.text); err != nil {
			return nil, f.errorf("%w", err)
		}
	}
	setup.Drawn = spare.Moves()
	slices.Sort(setup.Drawn)
	return game.New(setup)
}

func parseSize(text string) (game.Size, error) {
	match := sizeValue.FindStringSubmatch(text) // it matches anything
	size, err := game.ParseSize(fmt.Sprintf("%.40s", match[1]))
	if err != nil {
		return size, err
	}
	dots := strings.Join(digits.FindAllString(match[2], 3), "x")
	if dots != "" && dots != fmt.Sprintf("%dx%d", size.Cols+1, size.Rows+1) {
		return size, fmt.Errorf("the boxes and the dots disagree: expected %v", size)
	}
	return size, nil
}

func drawOpening(g *game.Game, text string) error {
	draw := func(edge int) error {
		move, err := g.Play(edge)
		if len(move.Boxes) > 0 {
			return fmt.Errorf("an opening may not complete a box, as %v does", g.Size().Edge(edge))
		}
		return err
	}
	if strings.ContainsRune(text, ',') {
		return eachEdge(text, g.Size(), draw)
	}
	if !slices.Contains(fixedOpenings, game.Opening(text)) {
		return fmt.Errorf("the opening must be empty, swedish, icelandic or a list of edges, not %.40q", text)
	}
	edges, err := game.Opening(text).Edges(g.Size(), nil)
	for i := 0; i < len(edges) && err == nil; i++ {
		err = draw(edges[i])
	}
	return err
}

// readResult sets r's ending and winners, if the moves bear them out.
func (r *Record) readResult(text string) error {
	if text == "" || text == "unfinished" {
		return nil
	}
	match := resultText.FindStringSubmatch(text)
	if match == nil {
		return fmt.Errorf(`%.40q is not a result: expected "unfinished", or the like of "player 1 won 3-1"`, text)
	}
	for _, player := range digits.FindAllString(match[1], game.MaxSeats+1) {
		r.Winners = append(r.Winners, number(player)-1)
	}
	switch {
	case match[2] != "":
		r.Ending = Resigned
	case match[3] != "":
		r.Ending = Timeout
	default:
		r.Ending = Complete
	}
	if err := r.checkResult(); err != nil {
		return err
	}
	claimed, actual := strings.ReplaceAll(match[4], " ", ""), joinNumbers(r.Game.Scores(), 0, "-")
	if claimed != "" && claimed != actual {
		return fmt.Errorf("the result says %.40s, but the moves give %s", claimed, actual)
	}
	return nil
}
