//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/terminal/termtest"
	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
)

// shortPuzzle returns the listed puzzle with the fewest free edges, and its position.
func shortPuzzle(u user) (shortest proto.Puzzle, position *game.Game) {
	u.t.Helper()
	listed, _ := u.run(0, "", "puzzles", "--json")
	for line := range strings.Lines(listed) {
		var p proto.Puzzle
		if err := json.Unmarshal([]byte(line), &p); err != nil || p.ID == "" || p.Theme == "" || len(p.Best) == 0 {
			u.t.Fatalf("a puzzle is %s (%v)", line, err)
		}
		g, err := proto.EngineRequest{Cols: p.Cols, Rows: p.Rows, Drawn: p.Drawn, Moves: p.Moves}.Replay()
		if err != nil {
			u.t.Fatal(err)
		}
		if position == nil || g.Remaining() < position.Remaining() {
			shortest, position = p, g
		}
	}
	return shortest, position
}

func TestAPuzzleLineByLineRefutesAWrongMove(t *testing.T) {
	t.Parallel()
	u := newUser(t, nowhere)
	p, g := shortPuzzle(u)
	wrong := slices.DeleteFunc(g.Free(), func(edge int) bool { return slices.Contains(p.Winning, edge) })[0]
	out, _ := u.run(0, fmt.Sprintf("%v\r\n/hint\n/quit\n", g.Size().Edge(wrong)), "puzzle", "https://example.com/puzzles/"+strings.ToUpper(p.ID))
	wantInOrder(t, out, "Puzzle "+p.ID, "Find the way to win.", "Not that one.", "Your puzzle rating: ", "best play from there:", "try again", "Hint: (")

	out, stderr := u.run(1, fmt.Sprintln(g.Size().Edge(wrong)), "puzzle", p.ID)
	if wantInOrder(t, stderr, "the input ended"); strings.Contains(out, "Your puzzle rating") {
		t.Errorf("the same puzzle counted again:\n%s", out)
	}
	_, stderr = u.run(2, "", "puzzle", "--theme", "forks")
	wantInOrder(t, stderr, "forks", "double-cross")
}

// followHints solves the position on the screen.
func followHints(t *testing.T, screen *termtest.Terminal) {
	t.Helper()
	for !strings.Contains(screen.Screen(), "enter next") {
		screen.Type("i")
		screen.See("Hint: (")
		screen.Type(" ")
		testkit.Eventually(t, "a verdict", func() bool {
			now := screen.Screen()
			return strings.Contains(now, "Right. Go on.") || strings.Contains(now, "enter next")
		})
	}
}

func TestALessonOnTheFullScreenFollowsTheAccount(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	u := newUser(t, server.URL)
	u.register("susan")
	screen := u.terminal()
	screen.Click(screen.See("Learn"))
	screen.Click(screen.See("The double-cross"))
	screen.See("Begin")
	screen.Type(enterKey)
	screen.See("i hint")
	followHints(t, screen)
	screen.Type(enterKey)
	screen.See("2 of ")

	elsewhere := newUser(t, server.URL)
	elsewhere.run(0, password, "login", "susan")
	solved := regexp.MustCompile(`double-cross +1 of`)
	if out, _ := elsewhere.run(0, "", "lesson"); !solved.MatchString(out) {
		t.Errorf("on another device:\n%s", out)
	}
	u.run(0, "", "logout")
	if out, _ := u.run(0, "", "lesson"); solved.MatchString(out) {
		t.Errorf("after signing out:\n%s", out)
	}
}

func TestEveryLevelHasANumberAndTheDefaultFollowsResults(t *testing.T) {
	t.Parallel()
	u := newUser(t, startServer(t).URL)
	out, _ := u.run(0, "/set fill-with 11\n/bot 3 12\n/start\n/resign\n", "new", "--size", "1", "--seats", "open,2,open,open", "--fill-with", "5")
	wantInOrder(t, out, "Level 2", "fill-with 11", "Level 12", "Level 11")
	_, stderr := u.run(2, "", "new", "--seats", "open,13")
	wantInOrder(t, stderr, "1 to 12")

	out, _ = u.run(0, "/resign\n", "local")
	wantInOrder(t, out, "Classic wins")
	_, stderr = u.run(0, "/resign\n", "local")
	wantInOrder(t, stderr, "the bot that suits you now is ")
	below := proto.Ladder()[proto.Rank(proto.Classic)-2]
	out, _ = u.run(0, "/resign\n", "local")
	wantInOrder(t, strings.ToLower(out), map[bool]string{true: "level " + below.Level, false: below.Name}[below.Name == ""]+" wins")
}
