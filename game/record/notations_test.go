package record_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/internal/terminal/board"
	"github.com/doublecross/doublecross/proto"
)

var fiveByFive = game.Size{Cols: 5, Rows: 5}

func readAs(t fataler, text string, options record.Options) record.Reading {
	reading, err := record.Read(strings.NewReader(text), options)
	if err != nil {
		t.Fatalf("%v, reading\n%s", err, text)
	}
	return reading
}

func TestADBLFileThatFitsBothForms(t *testing.T) {
	whole := fixture(t, "dabble.dbl")
	part := strings.TrimSuffix(whole, "(1, 1) - (1, 2)\n")
	one, two := game.Size{Cols: 1, Rows: 1}, game.Size{Cols: 2, Rows: 2}
	for name, c := range map[string]struct {
		text        string
		asked, read record.Format
		size        game.Size
		moves       []int
		other       *record.Alternative
	}{
		"a whole game is Dabble's":        {whole, "", record.FormatDabble, one, []int{0, 2, 3, 1}, &record.Alternative{Format: record.FormatKSquares, Size: two}},
		"part of one is read as before":   {part, "", record.FormatKSquares, two, []int{7, 2, 3}, &record.Alternative{Format: record.FormatDabble, Size: one}},
		"Dabble's can be asked for":       {part, record.FormatDabble, record.FormatDabble, one, []int{0, 2, 3}, nil},
		"and so can the other":            {whole, record.FormatKSquares, record.FormatKSquares, two, []int{7, 2, 3, 10}, nil},
		"a border edge is never Dabble's": {"2,2\n(0, 0) - (1, 0)", "", record.FormatKSquares, two, []int{0}, nil},
		"Dabble's width comes first":      {"4,3\n(3, 2) - (4, 2)", record.FormatDabble, record.FormatDabble, threeByTwo, []int{16}, nil},
	} {
		got := readAs(t, c.text, record.Options{Format: c.asked})
		if got.Format != c.read || got.Game.Size() != c.size || !slices.Equal(got.Game.Moves(), c.moves) || !reflect.DeepEqual(got.Other, c.other) {
			t.Errorf("%s: %s on %v, moves %v, or else %+v", name, got.Format, got.Game.Size(), got.Game.Moves(), got.Other)
		}
	}
}

func TestLittleGolem(t *testing.T) {
	for _, text := range []string{fixture(t, "littlegolem.txt"), "B1 A2, C2\r\nB3 D1", "1. b1 2. a2 3. c2 4. b3 5. d1"} {
		same(t, read(t, text, game.Size{}), facts{Setup: game.Setup{Size: fiveByFive, Seats: 2}, Moves: []int{0, 30, 31, 5, 1}, Players: []string{"", ""}})
	}
	if moves := read(t, "j11k10", game.Size{}).Game.Moves(); !slices.Equal(moves, []int{29, 59}) {
		t.Errorf("the far corner is %v", moves)
	}
	if g := read(t, "b1a2c2b3", threeByTwo).Game; g.Size() != threeByTwo || g.Owner(0) != 1 {
		t.Errorf("with a size: %v, scores %v", g.Size(), g.Scores())
	}
}

func TestAContestsGame(t *testing.T) {
	text := fixture(t, "contest.json")
	for _, text := range []string{text, "\ufeff" + strings.ReplaceAll(text, `"BScore":1`, `"BScore":"1"`)} {
		same(t, read(t, text, game.Size{}), facts{Setup: game.Setup{Size: fiveByFive, Seats: 2}, Moves: []int{0, 30, 31, 5, 29}, Players: []string{"红队", "蓝队"}})
	}
}

func TestDiagramsOfOnePosition(t *testing.T) {
	want := proto.Board{Cols: 3, Rows: 2, Drawn: []int{0, 1, 3, 5, 7, 9, 10, 15}, Owners: []int{1, -1, -1, -1, -1, -1}}
	plain := fixture(t, "diagram.txt")
	for name, text := range map[string]string{
		"plain":                    plain,
		"narrow":                   "+-+-+ +\n|b|\n+-+ +-+\n    |\n+ +-+ +\nturn: a",
		"with numbers first":       "3 2 0 1\n" + plain,
		"indented but for the top": strings.ReplaceAll(plain, "\n", "\n    "),
		"with long dashes":         strings.ReplaceAll(plain, "-", "—"),
		"as OpenSpiel prints it":   "┌───┬───┬╴ ╶┐\n│ 2 │        \n├───┼╴ ╶┼───┤\n        │    \n└╴ ╶┴───┴╴ ╶┘\nturn: 1",
		"with tall boxes":          strings.Replace(plain, "|B |\n", "|  |\n|B |\n|  |\n", 1),
	} {
		if got := readAs(t, text, record.Options{}); got.Format != record.FormatDiagram || got.TurnAssumed || !reflect.DeepEqual(position.BoardOf(got.Game), want) {
			t.Errorf("%s: %s, %+v", name, got.Format, position.BoardOf(got.Game))
		}
	}
	if !readAs(t, strings.TrimSuffix(plain, "turn: A\n"), record.Options{}).TurnAssumed {
		t.Error("a guess at the turn is not owned up to")
	}
}

func TestOpenSpielsBoardMayHaveARowWithNothingInIt(t *testing.T) {
	got := position.BoardOf(readAs(t, "┌───┬╴ ╶┐\n│ 1 │\n├───┼╴ ╶┤\n\n└╴ ╶┴╴ ╶┘\n", record.Options{}).Game)
	if !reflect.DeepEqual(got.Drawn, []int{0, 2, 6, 7}) || !reflect.DeepEqual(got.Owners, []int{0, -1, -1, -1}) {
		t.Errorf("the board is %+v", got)
	}
}

func TestActionsKeepEachPlayersBoxes(t *testing.T) {
	size := game.Size{Cols: 2, Rows: 1}
	for first := range 2 {
		for _, drawn := range [][]int{nil, {0}, {0, 1}} {
			g, err := game.New(game.Setup{Size: size, Seats: 2, First: first, Drawn: drawn})
			for err == nil && !g.Over() {
				_, err = g.Play(g.Free()[0])
			}
			var text strings.Builder
			zero, unwritten := record.WriteActions(&text, g)
			if err != nil || unwritten != nil {
				t.Fatal(err, unwritten)
			}
			if got := readAs(t, text.String(), record.Options{Size: size}).Game; !got.Over() || got.Scores()[0] != g.Scores()[zero] {
				t.Errorf("%s scores %v, but the game %v with seat %d as player 0", &text, got.Scores(), g.Scores(), zero)
			}
		}
	}
}

func TestTheLineModesBoardIsADiagram(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, _ := game.New(game.Setup{Size: game.Size{Cols: rapid.IntRange(1, 12).Draw(t, "cols"), Rows: rapid.IntRange(1, 12).Draw(t, "rows")}, Seats: 2})
		moves := rapid.Permutation(g.Free()).Draw(t, "moves")
		g, _ = game.New(g.Setup(), moves[:len(moves)-rapid.IntRange(1, len(moves)).Draw(t, "left")]...)
		marks := []string{"A", "B"}
		got := readAs(t, board.Text(g, marks)+"\nturn: "+marks[g.Turn()], record.Options{})
		if !reflect.DeepEqual(position.BoardOf(got.Game), position.BoardOf(g)) {
			t.Fatalf("got\n%s", board.Text(got.Game, marks))
		}
	})
}

func TestRefusalsOfOtherNotations(t *testing.T) {
	for text, want := range map[string]string{
		"(;GM[1]SZ[19];B[pd])":           "unknown format",
		"1. e4 e5":                       "e5 is a dot or a box",
		"b1 b1":                          "line 1: edge already drawn: b1",
		"b1\nm2":                         "line 2: m2 is off a board of 5x5 boxes",
		"b1 resign":                      `"resign" is not one of Little Golem's moves`,
		`{"game":[{"piece":"r(a6,h)"}`:   "line 1: this is not valid JSON",
		`{"game":3}`:                     "not a contest's game",
		`{"game":[{"piece":"r(f6,h)"}]}`: `move 1: "r(f6,h)" is off a board`,
		`{"game":[{"piece":"x"}]}`:       `move 1: "x" is not a contest's move`,
		`{"RScore":13,"game":[{"piece":"r(a6,h)"}]}`:         "gives the score as 13-0, but its moves give 0-0",
		`{"game":[{"piece":"r(a6,h)"},{"piece":"r(b6,h)"}]}`: `move 2: "r(b6,h)" is out of turn`,
		"+--+":                               "at least two rows of dots",
		"+--+\n+--+--+":                      "line 2: this row has 3 dots, but the first has 2",
		"+--+\n |\n+--+":                     `line 2: "|" in column 2 does not line up`,
		"+--+\n|A\n+--+":                     "has an owner, but not all its four sides",
		"+--+\n|  |\n+--+":                   "has all four sides, but no owner",
		"+-+-+-+\n|A|B|C|\n+-+-+-+":          "for two players",
		"+--+  +\n|\n+  +--+\n      |\nnote": "line 4: part of the diagram lies outside its dots",
	} {
		if _, err := record.Read(strings.NewReader(text), record.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

// FuzzEachFormat holds that any text, forced into any format, is refused or gives a game that can be written.
func FuzzEachFormat(f *testing.F) {
	names := []string{"doublecross", "KSquares", "dabble", "Open Spiel", "little-golem", "diagram", "contest"}
	for i, file := range []string{"format2.dots", "game.dbl", "dabble.dbl", "actions.txt", "littlegolem.txt", "diagram.txt", "contest.json"} {
		f.Add(fixture(f, file), uint8(i))
		f.Add(fixture(f, file), uint8(i+1))
	}
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		format, err := record.ParseFormat(names[int(choice)%len(names)])
		if err != nil {
			t.Fatal(err)
		}
		if reading, err := record.Read(strings.NewReader(text), record.Options{Format: format, Size: fiveByFive}); err == nil {
			same(t, read(t, write(t, reading.Record), game.Size{}), factsOf(reading.Record))
		}
	})
}
