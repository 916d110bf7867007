package record

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/doublecross/doublecross/game"
)

// mostLines is the most lines that say something: four times those of the longest game.
const mostLines = 20_000

// file is a decoded file that says something.
type file struct {
	text  string
	lines []line   // never empty
	tags  []string // what follows tagMark in the comments that begin with it
}

// line is a line that says something.
type line struct {
	number int
	text   string // in lower case, without its comment, and with single plain spaces and dashes
	raw    string // as it was written, for the sake of names and diagrams
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// decode turns a file into lines, without its blank ones and its comments. A byte order mark may announce UTF-16.
func decode(data []byte) (file, error) {
	data, _, err := transform.Bytes(utf.BOMOverride(transform.Nop), data)
	if err != nil {
		return file{}, err
	}
	f, number := file{text: lineEnds.Replace(string(data))}, 0
	for raw := range strings.Lines(f.text) {
		if number++; !utf8.ValidString(raw) || strings.ContainsRune(raw, 0) {
			return file{}, refuse("records.notUTF8", "line", number)
		}
		text, comment, _ := strings.Cut(raw, "#")
		if tag, tagged := strings.CutPrefix(strings.TrimSpace(comment), ":"); tagged && len(f.tags) < mostTags {
			f.tags = append(f.tags, tag)
		}
		if text = strings.Join(strings.Fields(strings.Map(plain, text)), " "); text == "" {
			continue
		}
		if f.lines = append(f.lines, line{number, text, raw}); len(f.lines) > mostLines {
			return file{}, refuse("records.tooManyLines", "most", mostLines)
		}
	}
	if len(f.lines) == 0 {
		return file{}, refuse("records.empty")
	}
	return f, nil
}

// plain undoes what editors and web pages do to text, and turns the strokes of OpenSpiel's board into a diagram's.
func plain(r rune) rune {
	switch {
	case r < utf8.RuneSelf && r != '\x1a': // DOS ends a file with ^Z
		return unicode.ToLower(r)
	case r == '\x1a' || unicode.Is(unicode.Cf, r):
		return -1
	case r == '−' || r == '─' || unicode.Is(unicode.Pd, r):
		return '-'
	case r == '│':
		return '|'
	case r == '╴' || r == '╶':
		return ' '
	case strings.ContainsRune("┌┬┐├┼┤└┴┘", r):
		return '+'
	}
	return unicode.ToLower(r)
}

const point = `\(? ?(-?\d{1,6}) ?, ?(-?\d{1,6})\b ?\)?`

var (
	pointPair  = regexp.MustCompile(`^` + point + ` ?-? ?` + point + `[ ,;]*`)
	moveNumber = regexp.MustCompile(`^\d+ ?[.):] ?`)
)

// eachPair calls use with each pair of points on the line.
func (l line) eachPair(use func(from, to game.Point) error) error {
	for text := l.text; text != ""; {
		match := pointPair.FindStringSubmatch(text)
		if match == nil {
			return refuse("records.notAnEdge", "line", l.number, "text", quote(text))
		}
		from, to := game.Point{X: number(match[1]), Y: number(match[2])}, game.Point{X: number(match[3]), Y: number(match[4])}
		if err := use(from, to); err != nil {
			return err
		}
		text = text[len(match[0]):]
	}
	return nil
}

// edgeFunc returns the edge that a pair of points on a line stands for.
type edgeFunc func(l line, size game.Size, from, to game.Point) (int, error)

// playLines plays moves that are written as pairs of points. Their numbers are only for people.
func playLines(g *game.Game, lines []line, edgeOf edgeFunc) error {
	for _, l := range lines {
		l.text = l.text[len(moveNumber.FindString(l.text)):]
		err := l.eachPair(func(from, to game.Point) error {
			edge, err := edgeOf(l, g.Size(), from, to)
			if err == nil {
				_, err = l.play(g, edge, game.Between(from, to).String())
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// number converts digits that are known to fit.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

func joinNumbers(numbers []int, plus int, separator string) string {
	words := make([]string, len(numbers))
	for i, n := range numbers {
		words[i] = strconv.Itoa(n + plus)
	}
	return strings.Join(words, separator)
}
