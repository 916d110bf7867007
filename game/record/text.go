package record

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf "golang.org/x/text/encoding/unicode"

	"github.com/doublecross/doublecross/game"
)

// line is a line that says something.
type line struct {
	number int
	text   string // in lower case, without its comment, and with single plain spaces and dashes
	raw    string // as it was written, for the sake of names
}

func (l line) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %w", l.number, fmt.Errorf(format, args...))
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// splitLines decodes a file, and drops its blank lines and comments.
func splitLines(data []byte) ([]line, error) {
	data, err := encodingOf(data).NewDecoder().Bytes(data)
	if err != nil || bytes.IndexByte(data, 0) >= 0 {
		return nil, errors.New("this is not a text file, so it is not a game record")
	}
	var lines []line
	number := 0
	for raw := range strings.Lines(lineEnds.Replace(string(data))) {
		number++
		text, _, _ := strings.Cut(raw, "#")
		if text = strings.Join(strings.Fields(strings.Map(plain, text)), " "); text != "" {
			lines = append(lines, line{number, text, raw})
		}
	}
	return lines, nil
}

// encodingOf knows the encodings that Notepad offers. Every format begins with an ASCII
// character, so a zero byte gives UTF-16 away even without a byte order mark.
func encodingOf(data []byte) encoding.Encoding {
	switch {
	case len(data) >= 2 && (data[0] == 0xff && data[1] == 0xfe || data[1] == 0):
		return utf.UTF16(utf.LittleEndian, utf.UseBOM)
	case len(data) >= 2 && (data[0] == 0xfe && data[1] == 0xff || data[0] == 0):
		return utf.UTF16(utf.BigEndian, utf.UseBOM)
	case utf8.Valid(data) || bytes.HasPrefix(data, []byte("\ufeff")):
		return utf.UTF8BOM
	}
	return charmap.Windows1252
}

// plain undoes what editors and web pages do to text.
func plain(r rune) rune {
	switch {
	case r < utf8.RuneSelf && r != '\x1a': // DOS ends a file with ^Z
		return unicode.ToLower(r)
	case r == '\x1a' || unicode.Is(unicode.Cf, r):
		return -1
	case r == '−' || unicode.Is(unicode.Pd, r):
		return '-'
	}
	return unicode.ToLower(r)
}

const point = `\(? ?(-?\d{1,6}) ?, ?(-?\d{1,6})\b ?\)?`

var pointPair = regexp.MustCompile(`^` + point + ` ?-? ?` + point + `[ ,;]*`)

// eachEdge calls use with the id of each edge in text, a run of pairs of points.
func eachEdge(text string, size game.Size, use func(edge int) error) error {
	for text != "" {
		match := pointPair.FindStringSubmatch(text)
		if match == nil {
			return fmt.Errorf("%.40q is not an edge: expected two points, such as (1,0)-(1,1)", text)
		}
		from, to := game.Point{X: number(match[1]), Y: number(match[2])}, game.Point{X: number(match[3]), Y: number(match[4])}
		edge, err := size.EdgeID(game.Between(from, to))
		if err != nil {
			return fmt.Errorf("%w (the board is %v)", err, size)
		}
		if err := use(edge); err != nil {
			return err
		}
		text = text[len(match[0]):]
	}
	return nil
}

var moveNumber = regexp.MustCompile(`^\d+ ?[.):] ?`)

// playLines plays moves that are written as pairs of points. Their numbers are only for people.
func playLines(g *game.Game, lines []line) error {
	for _, l := range lines {
		err := eachEdge(l.text[len(moveNumber.FindString(l.text)):], g.Size(), func(edge int) error {
			_, err := g.Play(edge)
			return err
		})
		if err != nil {
			return l.errorf("%w", err)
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
