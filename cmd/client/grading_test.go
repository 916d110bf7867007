//go:build unix

package main

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/terminal/match"
	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

func folderOf(t *testing.T, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	for name, content := range files {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

// readSheet returns each row's cells by its name and their headings.
func readSheet(t *testing.T, path string) map[string]map[string]string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(readFile(t, path), "\ufeff"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	sheet := map[string]map[string]string{}
	for _, row := range rows[1:] {
		sheet[row[0]] = map[string]string{}
		for i, heading := range rows[0] {
			sheet[row[0]][heading] = row[i]
		}
	}
	return sheet
}

func TestGradingGivesEachFileARowAndSaysWhyItForfeited(t *testing.T) {
	t.Parallel()
	folder := folderOf(t, map[string]string{
		"Ann B; true.sh": lowestEdge, "=1+1.sh": lowestEdge, ".hidden": "", "cache/x": "",
		"crash.sh": "echo Traceback >&2; echo NameError: x >&2; exit 3", "flood.sh": "cat /dev/zero", "noise.sh": "yes >&2",
	})
	sheet := filepath.Join(folder, "marks.csv")
	args := []string{"match", "--each", folder, "--command", "sh {}", "--size", "1", "--games", "2", "--grace", "600ms", "--parallel", "4", "--csv", sheet, "easy"}
	u := newUser(t, nowhere)
	if _, stderr := u.run(0, "", args...); len(stderr) > 1000 {
		t.Errorf("the programs' noise came through: %.1000s", stderr)
	}
	rows := readSheet(t, sheet)
	for name, why := range map[string]string{"crash.sh": "(exit status 3); its last words: NameError: x", "flood.sh": "flooded", "noise.sh": "no answer"} {
		if row := rows[name]; row["score"] != "0.000" || row["forfeits"] != "2" || !strings.Contains(row["why"], why) {
			t.Errorf("the row of %s is %v", name, row)
		}
	}
	// On one box the second to move always wins. The Wilson interval of 1 in 2 is 0.0945 to 0.9055.
	for _, name := range []string{"Ann B; true.sh", "'=1+1.sh"} {
		if row := rows[name]; len(rows) != 5 || row["score_v_easy"] != "0.500" || row["score_low"] != "0.095" || row["ms_per_move"] == "" || row["why"] != "" {
			t.Errorf("of %d rows, that of %s is %v", len(rows), name, row)
		}
	}
	_, stderr := u.run(1, "", args...)
	wantInOrder(t, stderr, "marks.csv exists already")
}

func TestInAFieldBrokenProgramsWinNothingAndAreGivenUp(t *testing.T) {
	t.Parallel()
	starts, files := filepath.Join(t.TempDir(), "starts"), map[string]string{"good/bot.sh": lowestEdge}
	for i := range 29 {
		files[fmt.Sprint(i, "/bot.sh")] = "echo >>" + starts
	}
	stdout, _ := newUser(t, nowhere).run(0, "", "match", "--each", folderOf(t, files), "--command", "sh {}/bot.sh", "--size", "1", "--games", "2", "--json")
	var table match.CrossTable
	if err := json.Unmarshal([]byte(stdout), &table); err != nil || table.Games != 30*29 {
		t.Fatalf("%d games (%v)", table.Games, err)
	}
	for _, row := range table.Rows {
		if want := map[bool]float64{true: 1}[row.Name == "good"]; row.Score != want || row.Games != 58 {
			t.Errorf("%+v", row)
		}
	}
	if n := len(readFile(t, starts)); n > 29*10 {
		t.Errorf("programs that never work were started %d times", n)
	}
}

func TestAnInterruptedGradingGoesOnWhereItStopped(t *testing.T) {
	t.Parallel()
	out := t.TempDir()
	log, gate := filepath.Join(out, "log"), filepath.Join(out, "gate")
	// It stalls in the fourth game, until the gate is there.
	folder := folderOf(t, map[string]string{"a.sh": fmt.Sprintf(`while read -r line; do echo "$line" >>%s
case $line in *'-4"'*) [ -e %s ] || sleep 600;; esac
free=${line##*[}; echo "{\"edge\":${free%%%%[],]*}}"; done`, log, gate)})
	u, args := newUser(t, nowhere), []string{
		"match", "--each", folder, "--command", "sh {}", "easy", "--size", "1", "--games", "6", "--parallel", "1", "--grace", "1h",
		"--csv", filepath.Join(out, "marks.csv"), "--positions", filepath.Join(out, "moves.jsonl"), "--records", filepath.Join(out, "games"),
	}
	first := u.start("", args...)
	testkit.Eventually(t, "the fourth game", func() bool { asked, _ := os.ReadFile(log); return strings.Contains(string(asked), `-4"`) })
	_, stderr := u.run(1, "", args...)
	wantInOrder(t, stderr, "running already")
	first.Signal(syscall.SIGINT)
	wantExit(t, first, 1, "the same command goes on")

	if err := os.WriteFile(gate, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	_, stderr = u.run(0, "", args...)
	wantInOrder(t, stderr, "resuming after 3 games")
	records, _ := os.ReadDir(filepath.Join(out, "games"))
	journals, _ := os.ReadDir(filepath.Join(u.config, "matches"))
	asked, moves := strings.Count(readFile(t, log), "\n"), strings.Count(readFile(t, filepath.Join(out, "moves.jsonl")), "\n")
	if row := readSheet(t, filepath.Join(out, "marks.csv"))["a.sh"]; row["games"] != "6" || asked != 6*2+1 || moves != 6*4 || len(records) != 6 || len(journals) != 0 {
		t.Errorf("%v after %d questions, with %d positions, %d records and %d journals", row, asked, moves, len(records), len(journals))
	}
}

// bestValue is the value of a small position, by trying everything.
func bestValue(t *testing.T, g *game.Game, known map[string]int) int {
	t.Helper()
	key := fmt.Sprint(g.Free())
	if value, ok := known[key]; ok || g.Over() {
		return value
	}
	best := -g.Size().Boxes()
	for _, edge := range g.Free() {
		next := g.Clone()
		move, _ := next.Play(edge)
		if rest := bestValue(t, next, known); len(move.Boxes) > 0 {
			best = max(best, len(move.Boxes)+rest)
		} else {
			best = max(best, -rest)
		}
	}
	known[key] = best
	return best
}

func TestPositionsHaveTheMoversMarginAndTheTrueValue(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "train.jsonl")
	newUser(t, nowhere).match("easy", "master", "--size", "2", "--games", "4", "--positions", path)
	var all []match.Position
	for line := range strings.Lines(readFile(t, path)) {
		var p match.Position
		if err := json.Unmarshal([]byte(line), &p); err != nil || p.Value == nil || p.Moves == nil || p.Drawn == nil {
			t.Fatalf("%s: %v", line, err)
		}
		all = append(all, p)
	}
	if len(all) != 4*12 {
		t.Fatalf("%d positions", len(all))
	}
	known, setup := map[string]int{}, game.Setup{Size: game.Size{Cols: 2, Rows: 2}, Seats: 2}
	for i, p := range all {
		last := all[i/12*12+11]
		now, _ := game.New(setup, p.Moves...)
		end, _ := game.New(setup, append(last.Moves, last.Edge)...)
		if mover := now.Turn(); *p.Value != bestValue(t, now, known) || p.Margin != end.Scores()[mover]-end.Scores()[1-mover] || p.Edge != end.Moves()[i%12] {
			t.Errorf("%+v has the value %d, and ends %v", p, *p.Value, end.Scores())
		}
	}
}

func TestTwoScriptsOfOneNameAreTwoEntrants(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	organiser, u := client.New(server.URL, client.Options{}), newUser(t, server.URL)
	made, _ := u.run(0, "", "tournament", "new", "--json")
	var tournament proto.Tournament
	if err := json.Unmarshal([]byte(made), &tournament); err != nil {
		t.Fatal(err)
	}
	ann, ben := script(t, lowestEdge), script(t, lowestEdge)
	enter := func(path string, entrants int) *testkit.Process {
		p := u.start("", "bot", tournament.Code, "--", "sh", path)
		testkit.Eventually(t, "an entrant", func() bool {
			now, _ := organiser.Tournament(patience(t), tournament.Code)
			return len(now.Standings) == entrants && p.Output() != ""
		})
		return p
	}
	enter(ann, 1)
	second := enter(ben, 2)
	waitForOutput(t, second, "engine.sh 2")
	_, stderr := u.run(1, "", "bot", tournament.Code, "--", "sh", ann)
	wantInOrder(t, stderr, "engine.sh is playing there already")

	second.Signal(syscall.SIGINT)
	second.Wait()
	waitForOutput(t, enter(ben, 2), "engine.sh 2")
}
