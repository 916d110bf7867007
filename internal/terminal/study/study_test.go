package study

import (
	"bufio"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/learn/review"
	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// lost is a game in which Susan took the two boxes that she should have left, at move 4.
const lost = "testdata/lost.dots"

// run runs the real client, and returns what it printed on both outputs.
func run(t *testing.T, wantStatus int, input string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), testkit.Binary(t, "client"), append(args, "--config", t.TempDir())...)
	command.Stdin = strings.NewReader(input)
	output, _ := command.CombinedOutput()
	if status := command.ProcessState.ExitCode(); status != wantStatus {
		t.Fatalf("%v: status %d, want %d\n%s", args, status, wantStatus, output)
	}
	return string(output)
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in\n%s", part, text)
		}
	}
}

func TestReviewAsJSON(t *testing.T) {
	var got struct{ Moves []json.RawMessage }
	if err := json.Unmarshal([]byte(run(t, 0, "", "review", lost, "--json", "--time", "1h")), &got); err != nil || len(got.Moves) != 12 {
		t.Fatalf("%d moves, %v", len(got.Moves), err)
	}
	contains(t, string(got.Moves[3]), `{"ply":3,"edge":7,"seat":0,"value":4,"chance":1,"best":[11],"loss":8,"why":"Taking both boxes`, `"lesson":"double-cross","level":5,"lines":{"played":[7,`)
	contains(t, string(got.Moves[11]), `{"ply":11,"edge":17,"seat":1,"value":1,"chance":1,"best":[17],"loss":0}`)

	unproved := run(t, 0, "[0, 1]", "review", "-", "--size", "20x20", "--json")
	if want := `{"moves":[{"ply":0,"edge":0,"seat":0},{"ply":1,"edge":1,"seat":1}],"deciding":[],"headline":`; !strings.HasPrefix(unproved, want) {
		t.Errorf("with nothing proved: %s", unproved)
	}
}

func TestReviewInWords(t *testing.T) {
	contains(t, run(t, 0, "", "review", lost, "--time", "1h", "--show-me"),
		"Susan 2, Owen 6: Owen wins", "Susan turned a win into a loss with move 4.",
		"Best play with the better move:\n  Susan: (3,2)-(4,2)\n", "Then: Susan 6, Owen 2",
		"Susan: 3 of 4 proved moves best.", "For Susan to learn, from move 4", "(lesson double-cross)",
		"after move 4    Owen wins by 4 (Susan lost 8)",
		"Move 4: Susan played (3,1)-(4,1) (x). Better was (3,2)-(4,2) (o).\nTaking both boxes gave up control.",
		"  1 +------+------+......+xxxxxx+", "  2 +------+------+------+oooooo+")
}

func TestTheHeadlineIsPrintedWhileTheReviewDeepens(t *testing.T) {
	command := exec.CommandContext(t.Context(), testkit.Binary(t, "client"), "review", "-", "--size", "5x5", "--time", "1h", "--config", t.TempDir())
	command.Stdin = strings.NewReader("5 51 22 31 40 8 29 28 34 58 52 55 38 46 27 19 41 4 6 43 16 7 26 25 42 45 36 48 49 2 " +
		"33 3 1 32 24 53 59 30 0 57 56 21 50 17 23 18 13 39 12 44 11 37 10 15 20 54 35 9 14 47")
	output, _ := command.StdoutPipe()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = command.Process.Kill(); _ = command.Wait() }() // it would go on for the hour
	for lines := bufio.NewScanner(output); !strings.Contains(lines.Text(), "Player 1 turned a win into a loss with move 25. Better was"); {
		if !lines.Scan() {
			t.Fatal("there was no headline")
		}
	}
}

func TestAnalysisOfAGameAndOfItsDiagram(t *testing.T) {
	contains(t, run(t, 0, "", "analyse", lost, "--move", "3", "--time", "1h"),
		"Chains: 6, 2", "Susan is to move. With best play: Susan wins by 4.", "   +4  (3,2)-(4,2)\n   -4  (3,1)-(4,1)\n")
	// Susan has taken one box, so the value of the rest differs from the margin.
	contains(t, run(t, 0, "", "analyse", lost, "--move", "4", "--json", "--time", "1h"),
		`{"cols":4,"rows":2,"turn":0,"scores":[1,0],"free":[0,6,11,13,14,17,18,19],`, `"value":-5,"margin":-4,"best":[11],`)
	contains(t, run(t, 0, "", "analyse", lost, "--json"), `"turn":-1,"scores":[2,6],"free":[],"chains":[]`)

	const diagram = "+--+--+\n|\n+--+--+\n"
	contains(t, run(t, 0, diagram, "analyse", "-", "--json", "--time", "1h"), `add the line "turn: 1"`, `"turn":1,`, `"value":2,`, `"turnAssumed":true`)
	contains(t, run(t, 0, diagram+"turn: 1", "analyse", "-", "--json"), `"turn":0,`)
	contains(t, run(t, 1, diagram, "review", "-"), "use the analyse command")

	open := run(t, 0, "[0]", "analyse", "-", "--size", "5x5", "--json", "--time", "1s")
	if contains(t, open, `"chances":{`); strings.Contains(open, "value") || strings.Contains(open, "best") {
		t.Errorf("an open board is given as proved: %s", open)
	}
}

func TestControlIsKeptApartFromProofs(t *testing.T) {
	rec, err := record.Read(strings.NewReader("0 1 2 3"), record.Options{Size: game.Size{Cols: 9, Rows: 9}})
	if err != nil {
		t.Fatal(err)
	}
	g := FromFile(rec)
	report := review.NewReport(g.Game)
	for ply, seat := range []int{1, 1, 0, 0} {
		report.Add(proto.ReviewLine{Control: &proto.Control{Ply: ply + 1, Seat: seat}})
	}
	report.Add(proto.ReviewLine{Summary: &proto.ReviewSummary{From: 5, Seats: make([]proto.SeatSummary, 2)}})
	contains(t, g.Findings(report, false), "not a proved margin:\n  after move 1    Player 2\n  after move 3    Player 1\n")
	if moves := g.Entries(report).Moves; moves[0].Control != nil || *moves[2].Control != 1 || moves[2].Value != nil {
		t.Errorf("the entries are %+v", moves)
	}

	a := Analysis{game: g.Game, Scores: g.Game.Scores()}
	a.Add(proto.AnalysisLine{Control: &proto.Control{Keep: []int{4}}})
	contains(t, g.Describe(a), "Nothing is proved", "Player 1 holds control.", "These edges keep control:\n       (4,0)-(5,0)")
	if a.Add(proto.AnalysisLine{Margin: new(3)}); strings.Contains(g.Describe(a), "control") {
		t.Errorf("control is shown beside a proof:\n%s", g.Describe(a))
	}
}

func TestAFileWithTwoReadingsOffersTheOther(t *testing.T) {
	const begun = "2,2\n(1, 0) - (1, 1)\n"
	contains(t, run(t, 0, begun, "analyse", "-", "--json"), "also a 1x1 game with --format dabble", `{"cols":2,"rows":2,`, `"other":{"format":"dabble","cols":1,"rows":1}`)
	contains(t, run(t, 0, begun, "export", "-", "--format", "Dabble"), "size: 1x1")
	contains(t, run(t, 0, "b1a2c2b3", "analyse", "-", "--size", "1", "--json"), `"scores":[0,1]`, `"format":"littlegolem"`)
	contains(t, run(t, 2, begun, "replay", "-", "--format", "pgn"), "--format", "dabble")
}

func TestReplayInAPipe(t *testing.T) {
	contains(t, run(t, 0, "", "replay", lost), "   4. (3,1)-(4,1)  Susan takes 1 box\n", "|   O  |   S  |", "Susan 2, Owen 6\nOwen wins\n")
	if early := run(t, 0, "", "replay", lost, "--move", "4"); !strings.HasSuffix(early, "Susan 1, Owen 0\n") {
		t.Error(early)
	}
	hostile := "doublecross 1\nsize: 1x1\nplayer 1: \"\\x1b[2J\"\n0,0-1,0"
	for _, command := range []string{"replay", "review", "export"} {
		if output := run(t, 0, hostile, command, "-"); strings.Contains(output, "\x1b") {
			t.Errorf("%s let an escape code through: %q", command, output)
		}
	}
}

func TestRefusals(t *testing.T) {
	contains(t, run(t, 1, "", "replay", "missing.dots"), `there is no file "missing.dots"`)
	contains(t, run(t, 1, "2,2\n(0,0)-(0,0)", "review", "-"), "line 2: illegal edge")
	contains(t, run(t, 2, "0 1 2", "review", "-"), "add --size")
	contains(t, run(t, 2, "", "replay", lost, "--move", "13"), "--move must be 0 to 12")

	saved := filepath.Join(t.TempDir(), "game.dots")
	run(t, 0, "", "export", lost, "--output", saved)
	contains(t, run(t, 1, "1,1", "export", "-", "--output", saved), "exists")
	if text, _ := os.ReadFile(saved); string(text) != run(t, 0, "", "export", lost) {
		t.Errorf("the file holds\n%s", text)
	}
}

func TestGamesOnAServer(t *testing.T) {
	server := testkit.StartServer(t, "--bot-delay", "0s")
	player := client.New(server.URL, client.Options{Name: "Susan"})
	settings := proto.DefaultSettings()
	settings.Cols, settings.Rows, settings.Seats[1] = 2, 1, proto.Classic
	room, err := player.Create(t.Context(), settings)
	if err != nil {
		t.Fatal(err)
	}
	conn, err := player.Join(t.Context(), room.Code, client.Hooks{})
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	do := func(command proto.Command) {
		if err := conn.Do(t.Context(), command); err != nil {
			t.Fatal(err)
		}
	}
	link := server.URL + "/r/" + room.Code

	contains(t, run(t, 1, "", "export", link), "has not begun")
	do(proto.Command{Type: proto.CmdSit})
	contains(t, run(t, 1, "", "review", link), "still being played")
	do(proto.Command{Type: proto.CmdResign, Game: new(1)})
	do(proto.Command{Type: proto.CmdRematch, Game: new(1)})
	contains(t, run(t, 0, "", "export", strings.ToLower(room.Code), "--server", server.URL), `player 1: "Susan"`, "result: player 2 won by resignation")
	contains(t, run(t, 0, "", "review", link+"/1#0", "--time", "1h"), "at the start    a tie")
	contains(t, run(t, 0, "", "replay", link, "--game", "2"), "unfinished")
}
