//go:build unix

package main

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/internal/terminal/termtest"
	"github.com/doublecross/doublecross/internal/test/testkit"
)

func TestTheLastServerThatWasChosenIsRemembered(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	susan, u := host(t, server.URL, 2, public), newUser(t, server.URL)
	list := func(env ...string) *testkit.Process {
		cmd := exec.Command(testkit.Binary(t, "client"), "list", "--config", u.config)
		cmd.Env = append([]string{"DOUBLECROSS_SERVER="}, env...)
		return testkit.Start(t, cmd)
	}
	u.run(0, "", "games")
	wantExit(t, list("DOUBLECROSS_SERVER="+nowhere), 1, "cannot reach "+nowhere)
	// A link is someone else's choice, and must not decide where a password goes later.
	wantExit(t, testkit.Start(t, exec.Command(testkit.Binary(t, "client"), "join", nowhere+"/r/K7QM2X4P", "--config", u.config)), 1)
	wantExit(t, list(), 0, susan.code())
}

func TestTheMenuSignsUpOutAndIn(t *testing.T) {
	t.Parallel()
	const secret = " correct horse battery "
	u := newUser(t, startServer(t).URL)
	screen := u.terminal()
	screen.Click(screen.See("Sign in"))
	screen.Click(screen.See("Make an account"))
	screen.Type("susan", termtest.Enter, secret, termtest.Enter, secret, termtest.Enter)
	screen.See("I have kept it")
	screen.See("esc back")
	screen.Type("\x1b") // A slip does not lose the code.
	screen.See("esc quit")
	screen.Type("\x1b") // Nor does a second.
	screen.See("If you go now, this code is gone")
	screen.See("I have kept it")
	screen.Type("\x1b")
	screen.See("esc quit")
	screen.Click(screen.See("not kept yet"))
	screen.See("esc back")
	screen.Click(screen.See("I have kept it"))
	screen.See("esc quit") // The last row is drawn last, and the rows above it have moved.
	screen.SeeNo("not kept yet")
	screen.Click(screen.See("Signed in as      susan"))
	screen.Click(screen.See("Sign out"))
	screen.See("You are a guest.")

	screen.Click(screen.See("Sign in"))
	screen.See("With a password")
	screen.Type(termtest.Enter, "susan", termtest.Enter, secret)
	screen.See("password> ****")
	screen.Type(termtest.Enter)
	screen.See("Signed in as      susan")
	if strings.Contains(screen.Raw(), "horse") {
		t.Error("the password was shown")
	}
	rival := newUser(t, u.server)
	rival.register("owen")
	rival.run(0, "", "challenge", "susan", "--days", "3")
	screen.See("1 challenge")
	rival.run(0, secret+"\n", "login", "susan")
}

func TestALocalGameIsLeftAndResumed(t *testing.T) {
	t.Parallel()
	u := newUser(t, nowhere)
	out, _ := u.run(0, "5 0\n0 0 1 0\n/quit\n", "local", "--size", "1", "--players", "Susan,Owen")
	wantInOrder(t, out, "(5,0) is off the board", "Susan enter point 1>")

	screen := u.terminal()
	screen.Click(screen.See("Susan v Owen, 1x1"))
	screen.See("Owen to move")
	screen.Type("0 1 1 1", termtest.Enter)
	screen.See("Susan to move")
	screen.Type("q")
	screen.Click(screen.See("Susan v Owen, 1x1"))
	screen.See("Susan to move")
	screen.Type(termtest.CtrlC)
	wantFinish(t, screen, 0)

	out, _ = u.run(0, "0 0 0 1\n1 0 1 1\n", "local", "--resume")
	wantInOrder(t, out, "Susan enter point 1>", "Owen")
	_, stderr := u.run(1, "", "local", "--resume")
	wantInOrder(t, stderr, "no local game")
}

func TestTheAnalysisBoardHasVariationsProofsAndChances(t *testing.T) {
	t.Parallel()
	u := newUser(t, nowhere)
	actions := filepath.Join(folderOf(t, map[string]string{"game.txt": "[0, 1, 2, 3]"}), "game.txt")
	screen := u.terminal("analyse", actions, "--size", "2x1", "--move", "2")
	screen.See("The game went (0,1)-(1,1)")
	screen.See("Best play: ")
	screen.Type("0 0 0 1", termtest.Enter)
	screen.See("Variation, 1 move in")
	screen.Type("v")
	screen.See("After move 3 of 4")
	screen.Type("p")
	screen.See("You tried (0,0)-(0,1)")
	screen.Type("n", "v", "x")
	screen.See("After move 2 of 4")
	screen.SeeNo("You tried")
	screen.Type("q")
	wantFinish(t, screen, 0)

	screen = u.terminal("analyse")
	screen.See("Chance of winning")
	screen.See("%  (")
	screen.Type("b")
	screen.See("Variation, 1 move in")

	exported, stderr := u.run(0, "", "export", actions, "--size", "2x1", "--to", "openspiel")
	wantInOrder(t, exported+stderr, "[0, 1, 2, 3]\n", "num_rows=1,num_cols=2")
}

func TestSigningOutDoesNotLoseARecoveryCode(t *testing.T) {
	t.Parallel()
	const secret = "correct horse battery"
	screen := newUser(t, startServer(t).URL).terminal()
	screen.Click(screen.See("Sign in"))
	screen.Click(screen.See("Make an account"))
	screen.Type("susan", termtest.Enter, secret, termtest.Enter, secret, termtest.Enter)
	screen.See("I have kept it")
	screen.See("esc back")
	screen.Type("\x1b")
	screen.See("esc quit")
	screen.Click(screen.See("Signed in as      susan"))
	screen.Click(screen.See("Sign out"))
	screen.See("If you go now, this code is gone")
}
