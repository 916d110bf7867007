package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// The two sides of a 1x1 game, which the second wins.
const (
	firstSide  = "0 0\n1 0\n0 0\n0 1\n"
	secondSide = "0 1\n1 1\n1 0\n1 1\n"
)

var codePattern = regexp.MustCompile(`\b[0-9A-Z]{8}\b`)

func printedCode(t *testing.T, p *testkit.Process) string {
	t.Helper()
	waitForOutput(t, p, "link ")
	return codePattern.FindString(p.Output())
}

func TestTwoTerminalsOnOneMachinePlayEachOther(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	u := newUser(t, server.Addr)
	susan := u.start(firstSide, "new", "--size", "1", "--name", "Susan")
	code := printedCode(t, susan)
	waitForOutput(t, susan, "Susan (you")
	watcher := u.start("", "watch", strings.ToLower(code[:4]), code[4:])
	waitForOutput(t, watcher, "waiting")
	owen := u.start(secondSide, "join", server.URL+"/r/"+code+"/", "--name", "Owen", "--server", nowhere)
	for _, p := range []*testkit.Process{susan, owen, watcher} {
		wantExit(t, p, 0, server.URL+"/r/"+code, "Susan draws (0,0)-(1,0)", "|   O  |", "Owen wins\n")
	}
	if strings.Contains(watcher.Output(), "enter point") || strings.Contains(susan.Output(), "Owen enter") {
		t.Error("a terminal was asked to move for another's seat")
	}

	out, _ := u.run(0, "", "games")
	wantInOrder(t, out, code, strconv.Itoa(time.Now().Year()), "1x1 boxes (2x2 dots)", "Owen wins 1-0", "Susan, Owen")
}

func TestJoinReturnsToItsSeatOrWatches(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	susan, owen := host(t, server.URL, 1), newUser(t, server.URL)
	left := owen.start("0 1 1 1\n", "join", susan.code(), "--name", "Owen")
	susan.play(0, 2)
	wantExit(t, left, 1, "the input ended")

	late := newUser(t, server.URL).start("", "join", susan.code())
	waitForOutput(t, late, "the room is full, so you are watching")
	out, _ := owen.run(0, "1 0 1 1\n", "join", susan.code())
	wantInOrder(t, out, "Owen enter point 1>", "Owen wins")
	wantExit(t, late, 0, "Owen wins")

	_, stderr := owen.run(1, "", "join", "ZZZZZZZZ")
	wantInOrder(t, stderr, "ZZZZZZZZ")
	_, stderr = owen.run(1, "", "join", "https://"+server.Addr+"/r/"+susan.code())
	wantInOrder(t, stderr, "write its address with http://")
}

func TestJoinTakesASeatThatWasLeftAfterAGame(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	susan := host(t, server.URL, 1)
	ada := enter(t, client.New(server.URL, client.Options{Name: "Ada"}), susan.code())
	ada.do(proto.Command{Type: proto.CmdSit})
	ada.do(proto.Command{Type: proto.CmdResign, Game: new(1)})
	ada.do(proto.Command{Type: proto.CmdStand})

	owen := newUser(t, server.URL).start("/resign\n", "join", susan.code(), "--name", "Owen")
	susan.until("the next game", func(r *proto.Room) bool { return r.Game == 2 })
	susan.playOut()
	wantExit(t, owen, 0, "Owen (you", "Owen resigned")
}

func TestALinkUnderASubPathNamesAnotherServerWithAnotherToken(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	target, err := url.Parse(server.URL)
	if err != nil {
		t.Fatal(err)
	}
	proxy := httptest.NewServer(http.StripPrefix("/dots", httputil.NewSingleHostReverseProxy(target)))
	t.Cleanup(proxy.Close)
	susan := host(t, server.URL, 1, func(s *proto.Settings) { s.Seats = []string{"open", "open", "open", "open"} })
	u := newUser(t, server.URL)
	u.start("", "join", susan.code(), "--name", "Owen")
	susan.until("Owen", func(r *proto.Room) bool { return r.Seats[1].Name == "Owen" })
	u.start("", "join", proxy.URL+"/dots/r/"+susan.code())
	room := susan.until("Owen again", func(r *proto.Room) bool { return r.Seats[2].Name == "Owen" })
	if room.Seats[1].Player == room.Seats[2].Player {
		t.Error("two servers were given the same token")
	}
}

func TestAGameOutlivesARestartOfTheServer(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	susan := host(t, server.URL, 1)
	owen := newUser(t, server.URL).start(secondSide, "join", susan.code(), "--name", "Owen")
	susan.play(0)
	waitForOutput(t, owen, "Owen draws")
	server.Restart()
	susan.play(2)
	wantExit(t, owen, 0, "connection lost, reconnecting", "reconnected", "Owen wins")
}

func TestEverySettingHasAFlagAndListShowsTheRoom(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	u := newUser(t, server.URL)
	out, _ := u.run(0, "", "list")
	wantInOrder(t, out, "no public rooms")
	code := printedCode(t, u.start("", "new", "--watch", "--size", "4X3", "--seats", "Open, strong, open", "--public", "--clock", "3m+2s",
		"--opening", "icelandic", "--chat", "players", "--fill-after", "1m", "--fill-with", "easy", "--away-after", "never"))
	room, err := client.New(server.URL, client.Options{}).Room(patience(t), code)
	if err != nil {
		t.Fatal(err)
	}
	const want = `{"cols":4,"rows":3,"public":true,"fillAfter":60,"fillWith":"easy","awayAfter":0,` +
		`"clock":{"initial":180,"increment":2},"opening":"icelandic","chat":"players"}`
	if got, _ := json.Marshal(room.Options); string(got) != want || room.Host == "" || !room.Seats[0].Empty() || room.Seats[1].Bot != "strong" {
		t.Errorf("the room is %+v", room)
	}

	testkit.Eventually(t, "the room to be listed", func() bool {
		out, _ = u.run(0, "", "list")
		return strings.Contains(out, code)
	})
	wantInOrder(t, out, code, "4x3 boxes (5x4 dots), icelandic opening, 3m+2s", "2 seats open", "Strong")
	var list proto.RoomList
	if out, _ = u.run(0, "", "list", "--json"); json.Unmarshal([]byte(out), &list) != nil || len(list.Rooms) != 1 || list.Rooms[0].Code != code {
		t.Errorf("list --json printed %s", out)
	}
}

func TestQuickPlayPairsTwoPlayers(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	owen := client.New(server.URL, client.Options{Name: "Owen"})
	impatient := newUser(t, server.URL).start("", "play", "--size", "1x1")
	waitForOutput(t, impatient, "bots fill the empty seats in")
	impatient.Signal(syscall.SIGINT) // which frees its seat
	wantExit(t, impatient, 1, "interrupted")

	susan := newUser(t, server.URL).start(firstSide, "play", "--size", "1x1", "--name", "Susan")
	waitForOutput(t, susan, "bots fill the empty seats in")
	room, err := owen.Quick(patience(t), proto.Quick{Cols: 1, Rows: 1})
	if err != nil {
		t.Fatal(err)
	}
	enter(t, owen, room.Code).play(1, 3)
	wantExit(t, susan, 0, "Owen wins")
}

func TestARoomOfBotsIsWatched(t *testing.T) {
	t.Parallel()
	out, _ := newUser(t, startServer(t).URL).run(0, "", "new", "--size", "3x3", "--seats", "easy,classic")
	wantInOrder(t, out, "link ", "scores: Easy ", " wins\n")
}

func TestTVMovesOnToTheNextGame(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	tv := newUser(t, server.URL).start("", "watch")
	waitForOutput(t, tv, "nothing is on")
	againstABot := func(s *proto.Settings) { s.Seats[1] = proto.Easy }
	first := host(t, server.URL, 1, public, againstABot)
	waitForOutput(t, tv, first.code())
	second := host(t, server.URL, 2, public, againstABot)
	first.playOut()
	waitForOutput(t, tv, second.code())
	tv.Signal(syscall.SIGINT)
	wantExit(t, tv, 0, first.code(), "Easy wins", second.code())
}
