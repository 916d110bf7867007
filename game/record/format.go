package record

import (
	"io"
	"slices"
	"strings"

	"github.com/doublecross/doublecross/game"
)

// Format is a notation that [Read] knows.
type Format string

// The formats.
const (
	FormatDoublecross Format = "doublecross"
	FormatKSquares    Format = "ksquares" // a .dbl file whose moves join dots
	FormatDabble      Format = "dabble"   // a .dbl file whose moves separate cells
	FormatOpenSpiel   Format = "openspiel"
	FormatLittleGolem Format = "littlegolem"
	FormatDiagram     Format = "diagram" // a position, with no moves
	FormatContest     Format = "contest" // the JSON of the Chinese computer-games contest
)

var formats = []Format{FormatDoublecross, FormatKSquares, FormatDabble, FormatOpenSpiel, FormatLittleGolem, FormatDiagram, FormatContest}

// ParseFormat reads the name of a format, whatever its case, spaces and dashes. It leaves "" as it is.
func ParseFormat(text string) (Format, error) {
	format := Format(strings.NewReplacer(" ", "", "-", "").Replace(strings.ToLower(text)))
	if format != "" && !slices.Contains(formats, format) {
		return "", refuse("records.badFormat", "text", quote(text))
	}
	return format, nil
}

// Options say what a file may leave open. The zero value is ready to use.
type Options struct {
	Size   game.Size // of the board, for the formats that do not state it
	Format Format    // "" tells it from the content
}

// Reading is what a file says. A diagram's game has made-up moves, all of them inherited.
type Reading struct {
	Record
	Format      Format
	TurnAssumed bool         // a diagram did not say whose turn it is
	Other       *Alternative // set if no format was given, and the file also fits another
}

// Alternative is a second way to read a file.
type Alternative struct {
	Format Format
	Size   game.Size
}

// Read reads a record in any of the known formats, and says which it was. An error names the line at
// fault, if there is one.
func Read(r io.Reader, options Options) (Reading, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if err != nil {
		return Reading{}, err
	}
	if len(data) > MaxBytes {
		return Reading{}, ErrTooLarge
	}
	f, err := decode(data)
	if err != nil {
		return Reading{}, err
	}
	reading := Reading{Format: options.Format}
	if reading.Format == "" {
		if reading.Format, err = detect(f.lines, options.Size); err != nil {
			return Reading{}, err
		}
	}
	switch reading.Format {
	case FormatDoublecross:
		reading.Record, err = readOwn(f)
	case FormatKSquares, FormatDabble:
		reading, err = readDBL(f.lines, options.Format)
	case FormatOpenSpiel:
		reading.Record, err = readActions(f.lines, options.Size)
	case FormatLittleGolem:
		reading.Record, err = readLittleGolem(f.lines, options.Size)
	case FormatDiagram:
		reading, err = readDiagram(f.lines)
	case FormatContest:
		reading.Record, err = readContest(f.text, options.Size)
	default:
		err = refuse("records.badFormat", "text", quote(string(reading.Format)))
	}
	if err != nil {
		return Reading{}, err
	}
	reading.Record = reading.withDefaults()
	return reading, nil
}

// detect tells a file's format. Both kinds of .dbl file are [FormatKSquares] to it.
func detect(lines []line, size game.Size) (Format, error) {
	top := lines[0]
	switch {
	case signature.MatchString(top.text):
		return FormatDoublecross, nil
	case strings.HasPrefix(top.text, "{") && slices.ContainsFunc(lines, func(l line) bool { return strings.Contains(l.text, `"game"`) }):
		return FormatContest, nil
	case slices.ContainsFunc(lines, isDotRow):
		return FormatDiagram, nil
	case isDBL(lines, size):
		return FormatKSquares, nil
	case pointPair.MatchString(top.text) && strings.Contains(top.text, "-"):
		return "", refuse("records.movesNeedSize", "line", top.number)
	case golemMove.MatchString(top.text):
		return FormatLittleGolem, nil
	case isActions(lines):
		return FormatOpenSpiel, nil
	}
	return "", refuse("records.unknownFormat", "line", top.number, "text", quote(top.text))
}
