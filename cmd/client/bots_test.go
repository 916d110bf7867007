//go:build unix

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/terminal/match"
	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// script saves a shell script, and returns its path.
func script(t *testing.T, body string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "engine.sh")
	if err := os.WriteFile(path, []byte(body), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// lowestEdge is an engine that plays the first free edge, and shows each request on standard error.
const lowestEdge = `while read -r line; do echo "asked $line" >&2; free=${line##*[}; echo "{\"edge\":${free%%[],]*}}"; done`

func (u user) match(args ...string) (tally match.Tally, stderr string) {
	u.t.Helper()
	stdout, stderr := u.run(0, "", append([]string{"match", "--json"}, args...)...)
	if err := json.Unmarshal([]byte(stdout), &tally); err != nil {
		u.t.Fatalf("match printed %q: %v", stdout, err)
	}
	return tally, stderr
}

func TestEngineAnswersEachLineAndReadsOnAfterABadOne(t *testing.T) {
	t.Parallel()
	exchanges := [][2]string{
		{`{"cols":1,"rows":1,"moves":[0,1,2],"ms":5000}`, `{"edge":3,"value":1,"chance":1}`},
		{`junk`, `{"error":"that is not valid JSON`},
		{`{"cols":"1"}`, `{"error":"cols must be a whole number; a line is one JSON object`},
		{`{"cols":1,"rows":1,"drawn":[null]}`, `{"error":"the list drawn must not contain null`},
		{`{"cols":1,"rows":1,"moves":[0,0]}`, `{"error":"move 2: edge already drawn`},
		{`{"cols":1,"rows":1,"moves":[0,1,2,3]}`, `{"error":"the game is over"}`},
		{strings.Repeat(" ", 2<<20), `{"error":"a line may be at most`},
		{`{"cols":1,"rows":1,"seats":3,"drawn":[0,3],"moves":[1],"ms":9.5,"later":true}`, `{"edge":2}`},
	}
	var input strings.Builder
	for _, exchange := range exchanges {
		input.WriteString(exchange[0] + "\r\n")
	}
	out, _ := newUser(t, nowhere).run(0, input.String(), "engine", "--level", "Master")
	answers := strings.Split(strings.TrimSpace(out), "\n")
	if len(answers) != len(exchanges) {
		t.Fatalf("%d lines got these answers:\n%s", len(exchanges), out)
	}
	for i, answer := range answers {
		if !strings.HasPrefix(answer, exchanges[i][1]) {
			t.Errorf("line %d got %s, want %s", i+1, answer, exchanges[i][1])
		}
	}
}

func TestMatchAlternatesSeatsAndASeedRepeatsIt(t *testing.T) {
	t.Parallel()
	u := newUser(t, nowhere)
	// On one box the second to move always wins.
	if tally, _ := u.match("classic", "easy", "--size", "1", "--games", "7"); tally.WinsSecond != [2]int{3, 4} || tally.Wins != [2]int{3, 4} {
		t.Errorf("the tally is %+v", tally)
	}

	play := func(seed, parallel string) (records string) {
		folder := t.TempDir()
		tally, _ := u.match("classic", "easy", "--games", "12", "--opening", "quick", "--seed", seed, "--parallel", parallel, "--records", folder)
		wins := 0
		for number := 1; number <= 12; number++ {
			text := readFile(t, filepath.Join(folder, fmt.Sprintf("game-%02d%s", number, record.Extension)))
			saved, err := record.Read(strings.NewReader(text), record.Options{})
			if err != nil {
				t.Fatal(err)
			}
			if saved.Players[saved.Winners[0]] == "classic" {
				wins++
			}
			records += text
		}
		if wins != tally.Wins[0] {
			t.Errorf("the records show %d wins, and the tally %+v", wins, tally)
		}
		_, stderr := u.run(1, "", "match", "easy", "easy", "--records", folder)
		wantInOrder(t, stderr, "holds the records of another match")
		return records
	}
	if first := play("7", "1"); first != play("7", "3") || first == play("8", "1") {
		t.Error("the games should depend on the seed, and on nothing else")
	}
}

func TestAFaultyEngineForfeitsAndLeavesNoProcess(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ name, body, grace, cause, said string }{
		{"crash", `read -r line; free=${line##*[}; echo "{\"edge\":${free%%[],]*}}"; read -r line; exit 3`, "10s", "it ended without an answer (exit status 3)", ""},
		{"hang", "wait", "400ms", "it gave no answer in", ""},
		{"junk", `printf 'thinking\033[2J\n'; wait`, "10s", "its answer is not like", `it said: "thinking\x1b[2J"`},
		{"drawn edge", `while read -r line; do echo '{"edge":0}'; done`, "10s", "it played edge 0 (edge already drawn", `{"edge":0}`},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			engine := script(t, "sleep 600 &\necho child $! >&2\n"+c.body)
			tally, stderr := newUser(t, nowhere).match("sh "+engine, "classic", "--size", "2", "--games", "2", "--parallel", "2", "--grace", c.grace)
			wantInOrder(t, stderr, "forfeits: "+c.cause, "  0 +", `it was sent: {"cols":2`, c.said)
			if tally.Forfeits != [2]int{2, 0} || tally.Wins != [2]int{0, 2} {
				t.Errorf("the tally is %+v", tally)
			}
			wantChildrenGone(t, stderr)
		})
	}
}

// wantChildrenGone checks on each process that an engine announced as "child PID".
func wantChildrenGone(t *testing.T, output string) {
	t.Helper()
	for _, after := range strings.Split(output, "child ")[1:] {
		pid, err := strconv.Atoi(strings.Fields(after)[0])
		if err != nil {
			t.Fatal(err)
		}
		testkit.Eventually(t, "the engine's child to end", func() bool {
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid)) // a container may never reap it
			return errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) || strings.Contains(string(status), ") Z ")
		})
	}
}

func TestAnInterruptedMatchLeavesNoProcess(t *testing.T) {
	t.Parallel()
	p := newUser(t, nowhere).start("", "match", "sh "+script(t, "sleep 600 &\necho child $! started >&2\nwait"), "easy", "--parallel", "1", "--grace", "1h")
	waitForOutput(t, p, "started")
	p.Signal(syscall.SIGINT)
	wantExit(t, p, 1, "interrupted")
	wantChildrenGone(t, p.Output())
}

func TestBotPlaysByItsClockThroughARestartAndStays(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	susan := host(t, server.URL, 2, func(s *proto.Settings) { s.Clock = &proto.Clock{Initial: 300} })
	bot := newUser(t, server.URL).start("", "bot", susan.code(), "--stay", "--ms", "600000", "--", "sh", script(t, lowestEdge))
	susan.play(11)
	if seat := susan.until("its move", susan.onTurn).Seats[1]; !seat.Program || seat.Name != "engine.sh" {
		t.Errorf("its seat is %+v", seat)
	}
	var request proto.EngineRequest
	waitForOutput(t, bot, "]}\n")
	_, asked, _ := strings.Cut(bot.Output(), "asked ")
	if err := json.NewDecoder(strings.NewReader(asked)).Decode(&request); err != nil || request.MS < 20_000 || request.MS > 75_000 {
		t.Errorf("with 300 s for six turns it was asked %+v (%v)", request, err)
	}

	server.Restart()
	susan.playOut()
	susan.do(proto.Command{Type: proto.CmdRematch, Game: new(1)})
	susan.until("the rematch", func(r *proto.Room) bool { return r.Game == 2 })
	susan.playOut()
	waitForOutput(t, bot, "game 2: ")
	bot.Signal(syscall.SIGTERM)
	wantExit(t, bot, 0, "reconnected", "game 1: ", "game 2: ")
}

func TestBotResignsWhenItsEngineForfeits(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	susan, u := host(t, server.URL, 2), newUser(t, server.URL)
	bot := u.start("", "bot", susan.code(), "--", "sh", "-c", "echo pass")
	if room := susan.playOut(); room.Reason != proto.Resigned {
		t.Errorf("the room is %+v", room)
	}
	wantExit(t, bot, 1, "the engine forfeits", "  0 +------+......+", "pass")

	_, stderr := u.run(1, "", "bot", susan.code(), "--name", "Late", "--", "true")
	wantInOrder(t, stderr, "no seat free")
}

func TestTheManualsExamplesPlayEachOther(t *testing.T) {
	t.Parallel()
	docs := filepath.Join(testkit.Root(t), "docs")
	python, example := testkit.Need(t, "python3"), filepath.Join(docs, "examples", "bot.py")
	wantInOrder(t, readFile(t, filepath.Join(docs, "bots.md")), readFile(t, example))
	server := startServer(t)
	u := newUser(t, server.URL)
	if tally, _ := u.match(python+" "+example, "sh "+script(t, lowestEdge), "--games", "20", "--parallel", "1"); tally.Wins[0] < 15 || tally.Forfeits != [2]int{} {
		t.Errorf("against an engine with no sense, the tally is %+v", tally)
	}

	gobot := filepath.Join(t.TempDir(), "gobot")
	if output, err := exec.Command("go", "build", "-o", gobot, filepath.Join(docs, "examples", "gobot")).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	watcher := u.start("", "new", "--watch", "--size", "3")
	code := printedCode(t, watcher)
	inGo, inPython := testkit.Start(t, exec.Command(gobot, server.URL, code)), u.start("", "bot", code, "--", python, example)
	wantExit(t, inGo, 0, "scores:")
	wantExit(t, inPython, 0, "game 1: ")
	wantExit(t, watcher, 0, "Gobot (program", "scores: ")
}

func TestAMatchStopsIfAnEngineCannotStart(t *testing.T) {
	t.Parallel()
	for _, body := range []string{"exit 3", "echo usage: engine FILE; exit 2"} {
		stdout, stderr := newUser(t, nowhere).run(1, "", "match", "classic", "sh "+script(t, body), "--size", "2", "--parallel", "1")
		if wantInOrder(t, stderr, "engine.sh cannot start"); stdout != "" || strings.Contains(stderr, "game 4") {
			t.Errorf("%q went on, and printed %q after:\n%s", body, stdout, stderr)
		}
	}
}

func TestAMatchOfThreePlaysEveryPairFromBothSides(t *testing.T) {
	t.Parallel()
	args := []string{"match", "easy", "classic", "sh " + script(t, lowestEdge), "--size", "1", "--games", "3"}
	stdout, _ := newUser(t, nowhere).run(0, "", append(args, "--json")...)
	var got match.CrossTable
	// On one box the second to move always wins, and of each pair the earlier engine begins twice.
	if err := json.Unmarshal([]byte(stdout), &got); err != nil || got.Games != 9 || fmt.Sprint(got.Points) != "[[0 1 1] [2 0 1] [2 2 0]]" {
		t.Errorf("match printed %s (%v)", stdout, err)
	}
	stdout, _ = newUser(t, nowhere).run(0, "", args...)
	wantInOrder(t, stdout, "C    -  2.0  2.0       4.0", "classic\n", "easy\n", "Elo, B - C")
}

// attentive is lowestEdge, but asks for results, and shows them too.
const attentive = `while read -r line; do echo "asked $line" >&2
case $line in *'"result"'*) continue;; esac
free=${line##*[}; echo "{\"edge\":${free%%[],]*},\"results\":true}"; done`

func TestOnlyAnEngineThatAsksIsToldTheResult(t *testing.T) {
	t.Parallel()
	args := []string{"easy", "--size", "1", "--games", "2", "--parallel", "1", "--seed", "7"}
	_, stderr := newUser(t, nowhere).match(append(args, "sh "+script(t, attentive))...)
	wantInOrder(t, stderr, `"gameId":"7-1"`, `{"result":"win","gameId":"7-1","seat":1,"reason":"complete","winners":[1],"scores":[0,1],"moves":[`,
		`{"result":"loss","gameId":"7-2","seat":0,`)
	if _, stderr := newUser(t, nowhere).match(append(args, "sh "+script(t, lowestEdge))...); strings.Contains(stderr, "result") {
		t.Errorf("an engine that did not ask was told:\n%s", stderr)
	}
}

func TestABotThatStaysServesOneVisitorAfterAnother(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	u, records := newUser(t, server.URL), t.TempDir()
	code := printedCode(t, u.start("", "new", "--watch", "--size", "1", "--public", "--away-after", "2s", "--clock", "5m+2s"))
	bot := u.start("", "bot", code, "--stay", "--records", records, "--", "sh", script(t, attentive))
	visitor := client.New(server.URL, client.Options{})
	for number, name := range []string{"Ada", "Owen"} {
		testkit.Eventually(t, "the room to be open in the lobby", func() bool {
			lobby, _ := visitor.Lobby(patience(t))
			return len(lobby.Open) == 1 && lobby.Open[0].Game == number+1 && lobby.Open[0].Seats[0].Program
		})
		m := enter(t, client.New(server.URL, client.Options{Name: name}), code)
		m.do(proto.Command{Type: proto.CmdSit})
		room := m.playOut()
		m.Close() // without standing up
		waitForOutput(t, bot, fmt.Sprintf(`"gameId":%q,"seat":0`, room.GameID))
		waitForOutput(t, bot, fmt.Sprintf("game %d: ", number+1))
	}
	bot.Signal(syscall.SIGTERM)
	wantExit(t, bot, 0, `"clocks":[`, `"increment":2000`)
	wantInOrder(t, readFile(t, filepath.Join(records, code+"-2.dots")), `"Owen"`)

	listed, _ := u.run(0, "", "games", "--bot", "engine.sh")
	wantInOrder(t, listed, "engine.sh, Owen", "engine.sh, Ada")
}
