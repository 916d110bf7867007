package record_test

import (
	"bytes"
	"errors"
	"io"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/record"
)

var (
	threeByTwo = game.Size{Cols: 3, Rows: 2}
	fixtures   = []string{"format1.dots", "format2.dots", "game.dbl", "actions.txt", "dabble.dbl", "littlegolem.txt"}
)

// facts is a record in a form that can be compared.
type facts struct {
	Setup   game.Setup
	Moves   []int
	Players []string
	Ending  record.Ending
	Winners []int

	ID             string
	Started, Ended time.Time
	Inherited      int
	StandIns       []int
	Departures     []record.Departure
	Helped         bool
}

func factsOf(r record.Record) facts {
	setup := r.Game.Setup()
	setup.Drawn = slices.Sorted(slices.Values(setup.Drawn))
	return facts{setup, r.Game.Moves(), r.Players, r.Ending, r.Winners, r.ID, r.Started, r.Ended, r.Inherited, r.StandIns, r.Departures, r.Helped}
}

type fataler interface {
	Fatalf(format string, args ...any)
}

func read(t fataler, text string, size game.Size) record.Record {
	r, err := record.Read(strings.NewReader(text), record.Options{Size: size})
	if err != nil {
		t.Fatalf("%v, reading\n%s", err, text)
	}
	return r.Record
}

func write(t fataler, r record.Record) string {
	var text strings.Builder
	if err := record.Write(&text, r); err != nil {
		t.Fatalf("writing: %v", err)
	}
	return text.String()
}

func same(t fataler, got record.Record, want facts) {
	if !reflect.DeepEqual(factsOf(got), want) {
		t.Fatalf("got  %+v\nwant %+v", factsOf(got), want)
	}
}

func fixture(t fataler, name string) string {
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return string(data)
}

func TestFormat1(t *testing.T) {
	text := fixture(t, "format1.dots")
	r := read(t, text, game.Size{})
	same(t, r, facts{
		Setup:   game.Setup{Size: threeByTwo, Seats: 2, First: 1, Drawn: []int{0, 16}},
		Moves:   []int{1, 2, 6, 7, 8, 9, 13, 3, 10, 14, 4, 11, 15, 5, 12},
		Players: []string{`Zoë "#1"`, "Owen"}, Ending: record.Complete, Winners: []int{0},
	})
	if got := write(t, r); got != text {
		t.Errorf("written again, it is\n%s", got)
	}
}

func TestFormat2(t *testing.T) {
	text := fixture(t, "format2.dots")
	r := read(t, text, game.Size{})
	same(t, r, facts{
		Setup: game.Setup{Size: game.Size{Cols: 2, Rows: 1}, Seats: 3}, Moves: []int{0, 1, 2, 3, 4, 6, 5},
		Players: []string{"Zoë", "Easy", "Sam"}, Ending: record.Complete, Winners: []int{1},
		ID: "k7qm2w4p", Started: time.Date(2026, 3, 1, 9, 0, 0, 0, time.UTC), Ended: time.Date(2026, 3, 1, 9, 5, 30, 0, time.UTC),
		Inherited: 1, StandIns: []int{3, 5, 6}, Helped: true,
		Departures: []record.Departure{{Seat: 0, Cause: record.GaveUp}, {Seat: 2, Cause: record.RanOutOfTime}},
	})
	if got := write(t, r); got != text {
		t.Errorf("written again, it is\n%s", got)
	}
}

func TestARecordIsInTheOldestFormatThatHoldsIt(t *testing.T) {
	g, _ := game.New(game.Setup{Size: threeByTwo, Seats: 2}, 0, 1)
	for want, records := range map[string][]record.Record{
		"doublecross 1\n": {
			{Game: g, ID: "a", Started: time.Now()},
			{Game: g, Ending: record.Timeout, Winners: []int{1}, Departures: []record.Departure{{Seat: 0, Cause: record.RanOutOfTime}}},
		},
		"doublecross 2\n": {
			{Game: g, StandIns: []int{1}},
			{Game: g, Helped: true},
			{Game: g, Inherited: 1},
			{Game: g, Ending: record.Aborted},
			{Game: g, Ending: record.NoShow},
			{Game: g, Ending: record.Decided},
			{Game: g, Ending: record.Decided, Winners: []int{0, 1}},
			{Game: g, Ending: record.Abandoned, Winners: []int{0}},
		},
	} {
		for _, r := range records {
			text := write(t, r)
			if back := read(t, text, game.Size{}); !strings.HasPrefix(text, want) || back.Ending != r.Ending {
				t.Errorf("%+v is written as\n%s", r, text)
			}
		}
	}
}

func TestAMegabyteOfOpeningsIsRefusedByItsCountOfLines(t *testing.T) {
	const line = "opening:empty\n"
	text := "doublecross 1\nsize: 50x50\n" + strings.Repeat(line, record.MaxBytes/len(line)-2)
	if _, err := record.Read(strings.NewReader(text), record.Options{}); err == nil || !strings.Contains(err.Error(), "too many lines") {
		t.Error(err)
	}
}

func TestOtherFormats(t *testing.T) {
	want := facts{Setup: game.Setup{Size: threeByTwo, Seats: 2}, Moves: []int{10, 0, 8, 16, 3}, Players: []string{"", ""}}
	same(t, read(t, fixture(t, "game.dbl"), game.Size{}), want)
	same(t, read(t, fixture(t, "game.dbl"), game.Size{Cols: 9, Rows: 9}), want)
	for _, text := range []string{fixture(t, "actions.txt"), "10\n0\n8\n16\n3\n", "10,0\n8,16\n3", "(10, 0, 8, 16, 3)", "10 0\t8;16 3"} {
		same(t, read(t, text, threeByTwo), want)
	}
}

func TestALoneLineIsASizeOnlyIfNoneIsGiven(t *testing.T) {
	if g := read(t, "3,2", game.Size{}).Game; g.Size() != threeByTwo || g.Ply() != 0 {
		t.Errorf("without a size: %v, moves %v", g.Size(), g.Moves())
	}
	if g := read(t, "3,2", threeByTwo).Game; !slices.Equal(g.Moves(), []int{3, 2}) {
		t.Errorf("with a size: moves %v", g.Moves())
	}
}

func TestHowAFileWasSavedMakesNoDifference(t *testing.T) {
	encode := func(e encoding.Encoding) func(string) string {
		return func(text string) string {
			encoded, err := e.NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
			if err != nil {
				t.Fatal(err)
			}
			return encoded
		}
	}
	variants := map[string]func(string) string{
		"BOM":               encode(unicode.UTF8BOM),
		"UTF-16":            encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16 big-endian": encode(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
		"CR":                strings.NewReplacer("\n", "\r").Replace,
		"blank lines":       func(text string) string { return "\n \n" + strings.ReplaceAll(text, "\n", "\n\t\n") },
		"no last newline":   strings.TrimSpace,
		"wide spacing":      strings.NewReplacer(",", " ,\t", "(", " ( ", ")", "\u00a0) ", ":", " :  ", "\n", " \n  ").Replace,
		"tight spacing":     strings.NewReplacer(", ", ",", " - ", "-", ": ", ":", "player ", "player").Replace,
		"long dashes":       strings.NewReplacer("-", "–").Replace,
		"capitals":          strings.NewReplacer("doublecross", "DoubleCross", "size", "SIZE", "x", "X", "player", "Player", "won", "WON").Replace,
	}
	for _, name := range fixtures {
		for variant, change := range variants {
			t.Run(name+"/"+variant, func(t *testing.T) {
				text := fixture(t, name)
				same(t, read(t, change(text), threeByTwo), factsOf(read(t, text, threeByTwo)))
			})
		}
	}
}

func TestOtherEncodingsAreRefusedByCause(t *testing.T) {
	for e, want := range map[encoding.Encoding]string{
		charmap.Windows1252: "line 3 is not UTF-8", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM): "line 1 is not UTF-8",
	} {
		text, _ := e.NewEncoder().String("doublecross 1\nsize: 2x2\nplayer 1: Zoë\n")
		if _, err := record.Read(strings.NewReader(text), record.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("in %v: got %v, want %q", e, err, want)
		}
	}
}

func TestTypedByHand(t *testing.T) {
	r := read(t, "Doublecross 1\nplayer 2: Mary Ann # a guest\nsize: 2\nopening: Swedish\n1,0-1,1  (2,1)(1,1)\n", game.Size{})
	same(t, r, facts{
		Setup: game.Setup{Size: game.Size{Cols: 2, Rows: 2}, Seats: 2, Drawn: []int{0, 1, 4, 5, 6, 8, 9, 11}},
		Moves: []int{7, 3}, Players: []string{"", "Mary Ann"},
	})
}

func TestRefusalsNameTheLineAndTheCause(t *testing.T) {
	const own, full = "doublecross 1\nsize: 1x1\n", "0,0-1,0 0,0-0,1 1,0-1,1 0,1-1,1"
	for text, want := range map[string]string{
		"# nothing\n":                             "the record is empty",
		"\x89PNG\r\n\x1a\n\x00\x00":               "line 1 is not UTF-8 text",
		"\n[Event \"chess\"]":                     "line 2: this is in an unknown format",
		"Dear Owen,":                              `line 1: this is in an unknown format, as "dear owen," does not begin a game record`,
		"doublecross":                             "line 1: expected the format's version",
		"doublecross 3":                           "line 1: this record is in format 3",
		"doublecross 1":                           "line 1: the record has no size",
		"doublecross 1\nsize: 51x2":               "line 2: cols must be 1 to 50",
		"doublecross 1\nsize: 5x5 (5x5 dots)":     "line 2: the boxes and the dots disagree",
		own + "size: 2x2":                         "line 3: size was already given on line 2",
		own + "colour: red":                       `line 3: "colour" is not a field`,
		own + "player 9: Ada":                     `line 3: "player 9" is not a field`,
		own + "player 4: Ada":                     "line 3: there is a player 4, but no player 3",
		own + `player 1: "Ada`:                    "line 3: the name lacks its closing quote",
		own + `player 1: "A"da"`:                  `line 3: "da\"" follows the name`,
		own + "first: player 3":                   "line 3: first must be player 1 to player 2",
		own + "opening: quick":                    "line 3: the opening must be",
		own + "opening: swedish":                  "line 3: the swedish opening would complete a box",
		own + "opening: " + full:                  "line 3: an opening may not complete a box",
		own + "result: a draw":                    `line 3: "a draw" is not a result`,
		own + "result: player 3 won on time":      "line 3: the result names player 3",
		own + "result: players 1, 1 tied on time": "line 3: the result names player 1 twice",
		own + "result: player 2 won 0-1":          "line 3: the result is that of a full board, but the moves stop 4 short",
		own + "result: player 1 won\n" + full:     "line 3: the result names the wrong winner for a score of 0-1",
		own + "result: player 2 won 0-2\n" + full: "line 3: the result says 0-2, but the moves give 0-1",
		own + "inherited: 1":                      "line 3: inherited must be a number of moves from 0 to 0",
		own + "stand-in: 2, 1\n" + full:           "line 3: stand-in must list moves from 1 to 4 in rising order",
		own + "left: player 3 resigned":           `line 3: "player 3 resigned" does not say who left`,
		own + "help: lots":                        `line 3: help must be "hints"`,
		"0,3\n(0, 0) - (1, 0)":                    "line 1: cols must be 1 to 50",
		"(0, 0) - (1, 0)":                         "line 1: a list of moves needs its size",
		"2,2\r\n\r\n(0, 0) - (1, 1)":              "line 3: illegal edge: (0,0)-(1,1) is diagonal",
		"2,2\n(2, 0) - (3, 0)":                    "line 2: illegal edge: (2,0)-(3,0) is off the board (the board is 2x2 boxes (3x3 dots))",
		"2,2\n(0, 0) - (1, 0)\n# no\n(1,0)-(0,0)": "line 4: edge already drawn: (0,0)-(1,0)",
		"2,2\n(0, 0) - (1,":                       `line 2: "(0, 0) - (1," is not an edge`,
		"2,2\n0,01,0-":                            "line 2: \"0,01,0-\" is not an edge",
		"1 2\n3 four":                             `line 2: "four" is not an action id`,
		"1 2\n17":                                 "line 2: illegal edge: action 17 is not among 0 to 16",
		"1 2 1":                                   "line 1: edge already drawn: 1",
	} {
		if _, err := record.Read(strings.NewReader(text), record.Options{Size: threeByTwo}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
	if _, err := record.Read(strings.NewReader("[1, 2, 3]"), record.Options{}); !errors.Is(err, record.ErrNeedSize) {
		t.Errorf("action ids without a size: %v", err)
	}
}

func TestAnOversizedFileIsNotReadToItsEnd(t *testing.T) {
	file := io.MultiReader(bytes.NewReader(make([]byte, record.MaxBytes+1)), iotest.ErrReader(errors.New("read too far")))
	if _, err := record.Read(file, record.Options{}); !errors.Is(err, record.ErrTooLarge) {
		t.Error(err)
	}
}

func TestTheLongestRecordFitsTwiceInUTF16(t *testing.T) {
	g, _ := game.New(game.Setup{Size: game.Size{Cols: game.MaxSide, Rows: game.MaxSide}, Seats: game.MaxSeats})
	g, _ = game.New(g.Setup(), g.Free()...)
	text := write(t, record.Record{Game: g})
	if 4*len(text) > record.MaxBytes || !read(t, text, game.Size{}).Game.Over() {
		t.Errorf("it has %d bytes", len(text))
	}
}

func TestWriteRefusesWhatReadWould(t *testing.T) {
	g, _ := game.New(game.Setup{Size: threeByTwo, Seats: 2})
	for _, r := range []record.Record{
		{Game: g, Players: []string{"a", "b", "c"}},
		{Game: g, Ending: record.Resigned},
		{Game: g, Ending: record.Complete, Winners: []int{0}},
		{Game: g, Ending: "rain", Winners: []int{0}},
	} {
		if err := record.Write(io.Discard, r); err == nil {
			t.Errorf("wrote %+v", r)
		}
	}
}

func TestAnyGameAndAnyNameSurviveTheRoundTrip(t *testing.T) {
	name := rapid.OneOf(rapid.String(), rapid.StringOf(rapid.SampledFrom([]rune("\"\\#:\n\r \ufeff“A"))),
		rapid.Map(rapid.SliceOf(rapid.Byte()), func(b []byte) string { return string(b) }))
	rapid.Check(t, func(t *rapid.T) {
		size := game.Size{Cols: rapid.IntRange(2, 6).Draw(t, "cols"), Rows: rapid.IntRange(2, 6).Draw(t, "rows")}
		players := rapid.SliceOfN(name, game.MinSeats, game.MaxSeats).Draw(t, "players")
		seat := rapid.IntRange(0, len(players)-1)
		g, _ := game.New(game.Setup{Size: size, Seats: 2})
		opening := rapid.SampledFrom([]game.Opening{game.Empty, game.Swedish, game.Icelandic, game.Quick}).Draw(t, "opening")
		drawn, _ := opening.Edges(size, func(int) []int { return rapid.Permutation(g.Free()).Draw(t, "order") })
		g, _ = game.New(game.Setup{Size: size, Seats: len(players), First: seat.Draw(t, "first"), Drawn: drawn})
		moves := rapid.Permutation(g.Free()).Draw(t, "moves")
		g, _ = game.New(g.Setup(), moves[:len(moves)-rapid.IntRange(0, len(moves)).Draw(t, "left")]...)

		r := record.Record{Game: g, Players: players, Ending: record.Complete, Winners: g.Winners()}
		if !g.Over() {
			r.Ending = rapid.SampledFrom([]record.Ending{record.Unfinished, record.Resigned, record.Timeout}).Draw(t, "ending")
			if r.Ending != record.Unfinished {
				r.Winners = []int{seat.Draw(t, "winner")}
				cause := rapid.SampledFrom([]record.Cause{record.GaveUp, record.RanOutOfTime, record.WasRemoved}).Draw(t, "cause")
				r.Departures = []record.Departure{{Seat: (r.Winners[0] + 1) % len(players), Cause: cause}}
			}
		}
		r.Inherited, r.Helped = rapid.IntRange(0, g.Ply()).Draw(t, "inherited"), rapid.Bool().Draw(t, "helped")
		for ply := r.Inherited; ply < g.Ply(); ply++ {
			if rapid.Bool().Draw(t, "stand-in") {
				r.StandIns = append(r.StandIns, ply)
			}
		}
		same(t, read(t, write(t, r), game.Size{}), factsOf(r))
	})
}

// FuzzRead holds that whatever is accepted can be written, and then reads the same; and that a
// refusal is short and safe to print.
func FuzzRead(f *testing.F) {
	for _, name := range append([]string{"diagram.txt", "contest.json"}, fixtures...) {
		f.Add(fixture(f, name), true)
	}
	f.Add("doublecross 1\nsize: 2\nopening: icelandic\nplayer 3: x\nresult: players 1, 3 tied on time", false)
	f.Fuzz(func(t *testing.T, text string, sized bool) {
		var size game.Size
		if sized {
			size = threeByTwo
		}
		r, err := record.Read(strings.NewReader(text), record.Options{Size: size})
		if err != nil {
			if message := err.Error(); len(message) > 1000 || strings.ContainsAny(message, "\x1b\n") {
				t.Fatalf("refused with %q", message)
			}
			return
		}
		same(t, read(t, write(t, r.Record), game.Size{}), factsOf(r.Record))
	})
}
