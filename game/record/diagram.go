package record

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/proto"
)

const (
	mostColumns = 2_000 // of a diagram's line: 40 for each box of the widest board
	tabStop     = 8
	wideFiller  = -1 // stands in the second column of a wide character
)

var (
	dotRow    = regexp.MustCompile(`^(?:\d{1,3} ?)?\+[-. ]*\+`)
	turnField = regexp.MustCompile(`^turn ?: ?(?:player ?)?(\S+)$`)
)

func isDotRow(l line) bool { return dotRow.MatchString(l.text) }

// diagram is a board that is being read from its picture.
type diagram struct {
	size  game.Size
	drawn []int
	marks map[int]string // by box
	turn  string         // the mark of the player to move, if the diagram gives it
}

// readDiagram reads rows of "+" with edges between them. Text above and below the board is skipped.
func readDiagram(lines []line) (Reading, error) {
	var dotRows []int
	for i, l := range lines {
		if isDotRow(l) {
			dotRows = append(dotRows, i)
		}
	}
	if len(dotRows) < 2 {
		return Reading{}, refuse("records.notADiagram")
	}
	first, last := dotRows[0], dotRows[len(dotRows)-1]
	d := diagram{size: game.Size{Cols: strings.Count(lines[first].text, "+") - 1, Rows: len(dotRows) - 1}, marks: map[int]string{}}
	if err := lines[first].checkSize(d.size); err != nil {
		return Reading{}, err
	}
	for _, l := range slices.Concat(lines[:first], lines[last+1:]) {
		if match := turnField.FindStringSubmatch(l.text); match != nil {
			d.turn = strings.ToUpper(match[1])
		} else if strings.ContainsAny(l.text, "|+") {
			return Reading{}, refuse("records.outsideDiagram", "line", l.number)
		}
	}
	for y, row := range dotRows {
		dots, err := d.readDots(lines[row], y)
		// Boxes line up with the dots below them, since pasting often drops the first line's indent.
		for i := dotRows[max(y-1, 0)] + 1; i < row && err == nil; i++ {
			err = d.readBoxes(lines[i], y-1, dots)
		}
		if err != nil {
			return Reading{}, err
		}
	}
	return d.reading()
}

// columns returns a line as a terminal would lay it out, with plain spaces and dashes.
func (l line) columns() ([]rune, error) {
	text, _, _ := strings.Cut(l.raw, "#")
	var columns []rune
	for _, r := range strings.TrimRightFunc(text, unicode.IsSpace) {
		switch kind := width.LookupRune(r).Kind(); {
		case len(columns) > mostColumns:
			return nil, refuse("records.diagramTooWide", "line", l.number, "most", mostColumns)
		case r == '\t':
			columns = append(columns, slices.Repeat([]rune{' '}, tabStop-len(columns)%tabStop)...)
		case unicode.IsSpace(r):
			columns = append(columns, ' ')
		case plain(r) < 0 || unicode.Is(unicode.Mn, r):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			columns = append(columns, r, wideFiller)
		default:
			columns = append(columns, plain(r))
		}
	}
	return columns, nil
}

// readDots reads the horizontal edges of row y, and returns the columns of its dots.
func (d *diagram) readDots(l line, y int) (dots []int, err error) {
	columns, err := l.columns()
	if err != nil {
		return nil, err
	}
	for column, r := range columns {
		if r == '+' {
			dots = append(dots, column)
		}
	}
	if len(dots) != d.size.Cols+1 {
		return nil, refuse("records.raggedDots", "line", l.number, "found", len(dots), "expected", d.size.Cols+1)
	}
	if strings.HasPrefix(string(columns[dots[d.size.Cols]+1:]), "-") {
		return nil, refuse("records.outsideDiagram", "line", l.number)
	}
	for x := range d.size.Cols {
		switch between := string(columns[dots[x]+1 : dots[x+1]]); {
		case strings.Trim(between, ". ") == "":
		case strings.Trim(between, "- ") == "":
			d.drawn = append(d.drawn, y*d.size.Cols+x)
		default:
			return nil, refuse("records.notAStroke", "line", l.number, "text", quote(between))
		}
	}
	return dots, nil
}

// readBoxes reads the vertical edges and the marks on one of the lines of row y of boxes.
func (d *diagram) readBoxes(l line, y int, dots []int) error {
	columns, err := l.columns()
	if err != nil {
		return err
	}
	marks := map[int]string{}
	for column, r := range columns {
		x, underDot := slices.BinarySearch(dots, column)
		switch {
		case r == ' ' || r == '.' || r == wideFiller:
		case r == '|' && underDot:
			edge, _ := d.size.EdgeID(game.Between(game.Point{X: x, Y: y}, game.Point{X: x, Y: y + 1})) // both are dots of the board
			d.drawn = append(d.drawn, edge)
		case underDot || strings.ContainsRune("|+-", r):
			return refuse("records.misplaced", "line", l.number, "text", quote(string(r)), "column", column+1)
		case x > 0 && x < len(dots):
			marks[d.size.BoxID(game.Box{X: x - 1, Y: y})] += string(unicode.ToUpper(r))
		}
	}
	maps.Copy(d.marks, marks)
	return nil
}

// players returns the mark of each seat: A and B, 1 and 2, or whatever the diagram uses, in order.
func (d *diagram) players() ([]string, error) {
	used := slices.Collect(maps.Values(d.marks))
	byNumber := d.turn == "1" || d.turn == "2"
	if d.turn != "" && !byNumber {
		used = append(used, d.turn)
	}
	used = slices.Compact(slices.Sorted(slices.Values(used)))
	if len(used) > 2 {
		return nil, refuse("records.tooManyMarks", "first", quote(used[0]), "second", quote(used[1]), "third", quote(used[2]))
	}
	if len(used) == 1 && (used[0] == "B" || used[0] == "2") {
		return []string{"", used[0]}, nil
	}
	return append(used, "", "")[:2], nil
}

func (d *diagram) reading() (Reading, error) {
	players, err := d.players()
	if err != nil {
		return Reading{}, err
	}
	board := proto.Board{Cols: d.size.Cols, Rows: d.size.Rows, Drawn: slices.Compact(slices.Sorted(slices.Values(d.drawn)))}
	board.Owners = slices.Repeat([]int{game.None}, d.size.Boxes())
	for box, mark := range d.marks {
		board.Owners[box] = slices.Index(players, mark)
	}
	// Left unsaid, it is the turn of a game that seat 0 began, in which no move took two boxes.
	assumed := (len(board.Drawn) + len(d.marks)) % 2
	turns := []int{assumed, 1 - assumed}
	if seat := slices.Index([]string{"1", "2"}, d.turn); seat >= 0 {
		turns = []int{seat}
	} else if d.turn != "" {
		turns = []int{slices.Index(players, d.turn)}
	}
	for _, board.Turn = range turns {
		var g *game.Game
		if g, err = position.Game(proto.Variation{Board: board}); err == nil {
			rec := Record{Game: g, Players: players, Inherited: g.Ply()}
			return Reading{Record: rec, Format: FormatDiagram, TurnAssumed: d.turn == "" && !g.Over()}, nil
		}
	}
	return Reading{}, err
}
