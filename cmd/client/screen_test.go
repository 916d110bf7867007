//go:build unix

package main

import (
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/termtest"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

const (
	enterKey = termtest.Enter
	escKey   = termtest.Esc
)

func (u user) terminal(args ...string) *termtest.Terminal {
	u.t.Helper()
	return termtest.Start(u.t, u.command(args...))
}

func wantFinish(t *testing.T, screen *termtest.Terminal, status int) {
	t.Helper()
	if got := screen.Finish(); got != status {
		t.Errorf("exited with %d, want %d", got, status)
	}
}

var colourPattern = regexp.MustCompile(`\x1b\[(\d+;)*(3[0-8]|4[0-8]|9[0-7])([;:][\d;:]*)?m`)

func TestFullScreenGameByCursorMouseAndTypedPoints(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	susan := host(t, server.URL, 2, func(s *proto.Settings) { s.Clock = &proto.Clock{Initial: 600} })
	screen := newUser(t, server.URL).terminal("join", susan.code(), "--name", "Owen")
	screen.See("Susan to move")
	screen.See(" 9:") // her clock runs
	screen.Type(" ")
	screen.See("It is not your turn")

	susan.play(0)
	screen.See("●═══")
	screen.Type(termtest.Up, " ") // from the middle to the left side of the first box
	susan.play(7)
	screen.See("║")
	screen.Type("0 1 1 1", enterKey)
	screen.See("go again")
	x, y := screen.See("2 ●")
	screen.Click(x+6, y-1) // near the bottom left edge, but not on it
	susan.play(11)
	screen.See("(0,2)-(1,2)")
	screen.See("║")
	screen.Type("l", enterKey)
	room := susan.until("seven moves", func(r *proto.Room) bool { return len(r.Moves) == 7 })
	if want := []int{0, 6, 7, 2, 4, 11, 5}; !slices.Equal(room.Moves, want) {
		t.Fatalf("the moves are %v, want %v", room.Moves, want)
	}

	screen.Type("x")
	screen.Click(screen.See("Resign  "))
	screen.See("Susan wins: Owen resigned")
	screen.See("1 win")
	screen.Type("r")
	screen.See("withdraw rematch")
	screen.Type("r")
	screen.See("r rematch")
	screen.Type("r", "v")
	screen.See("After move 7 of 7")
	susan.until("the offer", func(r *proto.Room) bool { return r.Seats[1].Rematch })
	susan.do(proto.Command{Type: proto.CmdRematch, Game: new(1)}) // the new game closes the review
	screen.See("game 2")
	screen.See("Your turn")
	screen.Type(termtest.CtrlC)
	wantFinish(t, screen, 0)
	screen.See("to return to your seat")
	if !colourPattern.MatchString(screen.Raw()) {
		t.Error("the screen had no colour")
	}
}

func TestFullScreenChatSpectatorsAndReconnecting(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	susan := host(t, server.URL, 2)
	screen := newUser(t, server.URL).terminal("join", susan.code(), "--name", "小明")
	enter(t, client.New(server.URL, client.Options{}), susan.code())
	screen.See("1 watching")
	susan.do(proto.Command{Type: proto.CmdChat, Text: "你好 there"})
	screen.See("Susan: 你好 there")

	// A wide name leaves its score in the same column as a narrow one.
	screen.See("小明")
	var ends []int
	for row := range strings.Lines(screen.Screen()) {
		if row = strings.TrimRight(row, " \n"); strings.HasSuffix(row, " 0") && strings.ContainsAny(row, "S明") {
			ends = append(ends, ansi.StringWidth(row))
		}
	}
	if len(ends) != 2 || ends[0] != ends[1] {
		t.Errorf("the scores end in the columns %v", ends)
	}

	server.Kill()
	screen.See("Reconnecting")
	screen.Type("t", "still here?", enterKey)
	server.Restart()
	screen.See("小明: still here?")
	screen.SeeNo("Reconnecting")
	screen.Type("n", "Ming", enterKey)
	susan.until("the new name", func(r *proto.Room) bool { return r.Seats[1].Name == "Ming" })
	susan.play(0)
	screen.See("Your turn")

	susan.do(proto.Command{Type: proto.CmdRemove, Player: susan.Room().Seats[1].Player})
	wantFinish(t, screen, 1)
	screen.See("the host removed you")
}

func TestFullScreenHostRunsATableWithoutPlaying(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	screen := newUser(t, server.URL).terminal("new", "--watch", "--seats", "3", "--size", "2")
	screen.See("Waiting for 3 more players")
	ada := enter(t, client.New(server.URL, client.Options{Name: "Ada"}), codePattern.FindString(screen.Screen()))
	ada.do(proto.Command{Type: proto.CmdSit})
	screen.See("Ada")

	screen.Type("o")
	screen.Click(screen.See("Seat 2"))
	screen.Click(screen.See("Seat a bot: strong"))
	ada.until("a bot", func(r *proto.Room) bool { return r.Seats[1].Bot == proto.Strong })
	screen.See("Seat 2            Strong")
	screen.Click(screen.See("Seat 2"))
	screen.Click(screen.See("Move up"))
	ada.until("a new order", func(r *proto.Room) bool { return r.Seats[1].Name == "Ada" })
	screen.Click(screen.See("empty ›"))
	ada.until("an opening", func(r *proto.Room) bool { return r.Opening == "swedish" })
	screen.Type(escKey, "/set size 1", enterKey)
	screen.See("would complete a box")
	screen.Type("b")
	screen.See("Ada to move")

	screen.Type("o")
	screen.Click(screen.See("everyone ›"))
	ada.until("chat for players", func(r *proto.Room) bool { return r.Chat == proto.ChatPlayers })
	screen.Click(screen.See("Seat 2"))
	screen.Click(screen.See("Remove Ada"))
	screen.See("from the room?")
	screen.Type("j", enterKey)
	ada.wantDismissed(proto.Removed)
	screen.Signal(syscall.SIGTERM)
	wantFinish(t, screen, 0)
}

func TestMenuLeadsToTheLobbyMyGamesAndTV(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	screen := newUser(t, server.URL).terminal()
	screen.Click(screen.See("Your name"))
	screen.Type("Owen", enterKey)
	screen.Click(screen.See("Watch"))
	screen.See("Nothing is on")
	screen.Type("b")
	screen.See("Master")
	screen.Type("q")

	screen.Click(screen.See("Lobby"))
	screen.See("None just now")
	susan := host(t, server.URL, 1, public)
	screen.Click(screen.See("1 seat open"))
	susan.play(0)
	screen.See("Your turn")
	screen.Type("q", "j", enterKey, escKey)

	screen.Click(screen.See("My games"))
	screen.Click(screen.See("your turn"))
	screen.See("Your turn")
	screen.Type("\t", " ")
	if room := susan.until("a move", susan.onTurn); room.Seats[1].Name != "Owen" {
		t.Errorf("the seats are %+v", room.Seats)
	}
	screen.Type(termtest.CtrlC)
	wantFinish(t, screen, 0)
}

func TestThreeTerminalsOnOneMachineEachGetASeat(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	u := newUser(t, server.URL)
	first, second := u.terminal(), u.terminal()
	for screen, name := range map[*termtest.Terminal]string{first: "Mary Ann", second: "Owen"} {
		screen.Click(screen.See("Your name"))
		screen.Type(name, enterKey)
		screen.See("Your name         " + name)
	}
	susan := host(t, server.URL, 2, func(s *proto.Settings) { s.Seats = slices.Repeat([]string{proto.Open}, 4) })
	for _, screen := range []*termtest.Terminal{first, second} {
		screen.Click(screen.See("Join"))
		screen.Type(susan.code(), enterKey)
		screen.See("stand up")
	}
	third := u.terminal("watch", susan.code(), "--name", "Owen")
	third.See("take a seat")
	third.Type("s")
	room := susan.until("the game", susan.onTurn)
	if got, want := describe.Names(room.Seats), []string{"Susan", "Mary Ann", "Owen", "Owen 2"}; !slices.Equal(got, want) {
		t.Fatalf("the seats are %q, want %q", got, want)
	}
	susan.play(0)
	for _, screen := range []*termtest.Terminal{first, second, third} {
		screen.See("Your turn")
		screen.Type("\t", " ")
	}
	susan.until("a round", func(r *proto.Room) bool { return len(r.Moves) == 4 })
	third.Type(termtest.CtrlC)
	wantFinish(t, third, 0)
	if want := "--name 'Owen 2' --config "; !strings.Contains(third.Raw(), want) {
		t.Errorf("the way back lacks %q:\n%s", want, third.Screen())
	}
}

func TestMenuStartsALocalGameAndANewRoom(t *testing.T) {
	t.Parallel()
	screen := newUser(t, startServer(t).URL).terminal()
	screen.Click(screen.See("Local game"))
	screen.See("Seat 2")
	screen.Type("j", enterKey, "1x1", enterKey, "k", enterKey)
	screen.See("Your turn")
	screen.Type(" ")
	screen.See("═")
	screen.Type("x", "j", enterKey)
	screen.See("Classic wins: Player 1 resigned")
	screen.Type("r")
	screen.See("game 2")
	screen.See("Your turn") // after the bot's move, since it begins
	screen.Type("q", escKey)

	screen.Click(screen.See("New room"))
	screen.See("Create the room")
	screen.Type("j", "l", "jjj", "h")
	screen.See("‹ master ›")
	screen.Click(screen.See("Create the room"))
	screen.See("Your turn")
	screen.See("6x6 boxes (7x7 dots)")
	screen.See("Master")
}

func TestALargeBoardScrollsFollowsResizesAndHonoursNoColor(t *testing.T) {
	t.Parallel()
	cmd := newUser(t, nowhere).command("local", "--size", "30x30", "--players", "Susan,Owen")
	cmd.Env = []string{"NO_COLOR=please"}
	screen := termtest.Start(t, cmd)
	screen.See("◂▴")
	screen.SeeNo("30 ●")
	screen.Type("JJJJ", " ")
	screen.See("30 ●")
	screen.See("●═══●")
	screen.Resize(200, 70)
	screen.See(" 0 ●")
	screen.See("30 ●")
	screen.SeeNo("◂")
	screen.Resize(40, 12)
	screen.See("▸")
	screen.See("Owen to move")
	screen.Resize(80, 24)
	screen.Type("?")
	screen.See("move the cursor")
	screen.Type("?", "q")
	screen.See("local --resume")
	wantFinish(t, screen, 0)
	if colour := colourPattern.FindString(screen.Raw()); colour != "" {
		t.Errorf("the screen had the colour %q", colour)
	}
}

func TestLineModeAtATerminalTakesCommandsAtAnyTime(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	screen := newUser(t, server.URL).terminal("new", "--plain", "--name", "Susan", "--clock", "5m")
	screen.See("Susan (you")
	watcher := enter(t, client.New(server.URL, client.Options{Name: "Heckler"}), codePattern.FindString(screen.Screen()))
	watcher.do(proto.Command{Type: proto.CmdChat, Text: "boo"})
	screen.See("spectator <Heckler> boo")
	screen.Type("/set size 1\r/set clock none\r/set seats 3\r/bot 2 easy\r/order 2 1 3\r/name Sue\r")
	watcher.until("every change", func(r *proto.Room) bool {
		return r.Cols == 1 && r.Clock == nil && len(r.Seats) == 3 && r.Seats[0].Bot == proto.Easy && r.Seats[1].Name == "Sue"
	})
	screen.Type("/remove heckler\r/start\r")
	screen.See("Sue enter point 1>")
	watcher.wantDismissed(proto.Removed)
	screen.Type("/resign\r")
	wantFinish(t, screen, 0)
	screen.See("Sue 0")
	screen.See(" wins")
}
