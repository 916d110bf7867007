//go:build unix

package main

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/proto"
)

// after returns the word that follows some text in an output.
func after(t *testing.T, output, text string) string {
	t.Helper()
	wantInOrder(t, output, text)
	_, rest, _ := strings.Cut(output, text)
	return strings.Fields(rest)[0]
}

func (u user) decode(value any, args ...string) {
	u.t.Helper()
	out, _ := u.run(0, "", append(args, "--json")...)
	if err := json.Unmarshal([]byte(out), value); err != nil {
		u.t.Fatalf("%q printed %s (%v)", args, out, err)
	}
}

func TestAGuestSignsUpKeepsTheirGamesAndLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	home, away := newUser(t, server.URL), newUser(t, server.URL)
	home.run(0, "0 0 1 0\n/resign\n", "new", "--seats", "open,easy", "--name", "Sue")
	screen := home.terminal("register", "Susan")
	screen.See("new password:")
	screen.AwaitEchoOff()
	screen.Type(password)
	screen.See("again:")
	screen.AwaitEchoOff()
	screen.Type(password)
	screen.See("signed in as Susan")
	if wantFinish(t, screen, 0); strings.Contains(screen.Raw(), "horse") {
		t.Error("the password was shown")
	}
	_, stderr := away.run(1, "not the password\n", "login", "susan")
	wantInOrder(t, stderr, "password")

	shared, _ := home.run(0, "", "login", "--another-device")
	away.run(0, "", "login", "--code", strings.ToLower(after(t, shared, "code: ")))
	out, _ := away.run(0, "", "games")
	wantInOrder(t, out, "lost by resignation")

	out, _ = home.run(0, "", "account", "sessions")
	other := regexp.MustCompile(`(?m)^(\S+) .*[^)E]$`).FindStringSubmatch(out)
	if other == nil || !strings.Contains(out, "(this one)") {
		t.Fatalf("the sessions are\n%s", out)
	}
	home.run(0, "", "account", "end", other[1])
	_, stderr = away.run(1, "", "account", "sessions")
	wantInOrder(t, stderr, "use the login command")

	home.run(0, "", "logout")
	out, _ = home.run(0, "", "games")
	wantInOrder(t, out, "no games yet")
	logins, _ := filepath.Glob(filepath.Join(home.config, "logins", "*"))
	if content := readFile(t, logins[0]); strings.Contains(content, "Susan") || strings.Contains(content, "session") {
		t.Errorf("after signing out, the computer holds %s", content)
	}
}

func TestAnAccountIsRecoveredExportedAndDeleted(t *testing.T) {
	t.Parallel()
	u := newUser(t, startServer(t).URL)
	recovery := after(t, u.register("susan"), "recovery code: ")
	u.run(0, password+"a second one\n", "account", "password")
	u.run(0, "", "logout")
	out, _ := u.run(0, "\ufeff"+recovery+"\r\na third one\r\n", "login", "@Susan", "--recover")
	wantInOrder(t, out, "signed in as susan", "recovery code: ")

	file := filepath.Join(t.TempDir(), "susan.zip")
	u.run(0, "", "account", "export", "--output", file)
	wantInOrder(t, readFile(t, file), "PK", "account.json")
	u.run(1, password, "account", "delete")
	u.run(0, "a third one\n", "account", "delete")
	u.run(1, "", "profile", "susan")
}

func TestRatedQuickPlayShowsTheChangeAndTheProfile(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	susan, owen := newUser(t, server.URL), newUser(t, server.URL)
	_, stderr := susan.run(1, "", "play", "--rated")
	wantInOrder(t, stderr, "register")
	susan.register("susan")
	owen.register("owen")

	// Either may begin, so each has an edge of their own, and Susan resigns at her second turn.
	loser := susan.start("0 0 1 0\n/resign\n", "play", "--rated")
	winner := owen.start("0 5 1 5\n1 5 2 5\n", "play", "--rated")
	wantExit(t, loser, 0, "5m+3s, rated", "owen wins", "susan 1338 (-162)")
	wantExit(t, winner, 0, "owen 1662 (+162)")

	out, _ := susan.run(0, "", "profile", "OWEN")
	wantInOrder(t, out, "1662? (deviation", "1 won, 0 drawn, 0 lost", "won by resignation (+162)")
	var page online.PlayerPage
	if susan.decode(&page, "profile"); page.Handle != "susan" || page.Rating.Value != 1338 || len(page.Games) != 1 {
		t.Errorf("the profile is %+v", page)
	}
	var board proto.Leaderboard
	if susan.decode(&board, "leaderboard"); board.Players == nil || len(board.Players) > 0 || board.Programs == nil {
		t.Errorf("with only provisional ratings, the leaderboard is %+v", board)
	}
}
