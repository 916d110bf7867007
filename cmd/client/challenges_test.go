//go:build unix

package main

import (
	"strings"
	"syscall"
	"testing"

	"github.com/doublecross/doublecross/proto"
)

func twoAccounts(t *testing.T) (susan, owen user) {
	t.Helper()
	server := startServer(t)
	susan, owen = newUser(t, server.URL), newUser(t, server.URL)
	susan.register("susan")
	owen.register("owen")
	return susan, owen
}

func TestAChallengeIsDeclinedWithdrawnAcceptedAndBlocked(t *testing.T) {
	t.Parallel()
	susan, owen := twoAccounts(t)
	inbox := owen.start("", "challenge", "list", "--follow")
	waitForOutput(t, inbox, "no challenge is waiting")

	sent := susan.start("", "challenge", "Owen", "--size", "9")
	waitForOutput(t, inbox, "a challenge from susan (1500?): 9x9")
	owen.run(0, "", "challenge", "decline", "--reason", "size")
	wantExit(t, sent, 1, "owen declined: not on that board")

	sent = susan.start("", "challenge", "send", "owen")
	waitForOutput(t, sent, "waiting for the answer")
	sent.Signal(syscall.SIGINT)
	wantExit(t, sent, 1)
	var list proto.Challenges
	if owen.decode(&list, "challenge", "list"); len(list.In) > 0 || list.Ended[0].Status != proto.ChallengeWithdrawn {
		t.Errorf("after an interruption the challenges are %+v", list)
	}

	sent = susan.start("0 0 1 0\n0 1 1 1\n", "challenge", "owen", "--size", "1", "--first", "me")
	waitForOutput(t, inbox, "they begin")
	out, _ := owen.run(0, "0 0 0 1\n1 0 1 1\n", "challenge", "accept", "SUSAN")
	wantInOrder(t, out, "owen wins")
	wantExit(t, sent, 0, "you begin", "owen wins")

	out, _ = owen.run(0, "", "challenge", "block", "susan")
	wantInOrder(t, out, "anyone", "blocked: susan")
	_, stderr := susan.run(1, "", "challenge", "owen")
	wantInOrder(t, stderr, "not taking challenges")
	owen.run(0, "", "challenge", "unblock", "susan")
	out, _ = owen.run(0, "", "challenge", "allow", "opponents")
	wantInOrder(t, out, "only those whom you have played", "blocked: nobody")
}

func TestSlowGamesAreListedByTurnAndOneLeadsToTheNext(t *testing.T) {
	t.Parallel()
	susan, owen := twoAccounts(t)
	for _, days := range []string{"7", "2"} {
		susan.run(0, "", "challenge", "owen", "--days", days, "--size", days, "--first", "me")
		out, _ := owen.run(0, "", "challenge", "accept")
		wantInOrder(t, out, "susan is to move by ", "your seat is kept")
	}
	out, _ := susan.run(0, "", "games")
	wantInOrder(t, out, "2 days a turn", "your turn", "7 days a turn", "your turn")
	out, _ = owen.run(0, "", "next")
	wantInOrder(t, out, "not your turn in any game")

	screen := susan.terminal()
	screen.Click(screen.See("in 2 slow games"))
	screen.See("2 days a turn")
	screen.See("This turn ends at")
	screen.Type(" ")
	screen.See("g next game")
	screen.Type("g")
	screen.See("7 days a turn")
	if !strings.Contains(screen.Raw(), "Your turn - Doublecross") {
		t.Error("the window's title never said whose turn it is")
	}
	out, _ = owen.run(0, "0 0 1 0\n", "next")
	wantInOrder(t, out, "2 days a turn", "owen draws (0,0)-(1,0)", "susan is to move by ")
}

func TestAChallengeReachesTheFullScreenAndIsSentFromAProfile(t *testing.T) {
	t.Parallel()
	susan, owen := twoAccounts(t)
	screen := owen.terminal()
	screen.See("Play now")
	sent := susan.start("/resign\n", "challenge", "owen", "--size", "2", "--first", "me")
	screen.See("You have a challenge from susan")
	screen.Click(screen.See("Answer"))
	screen.See("Challenge someone")
	screen.Type(enterKey)
	screen.See("Decline, and block susan")
	screen.Type("j", enterKey)
	wantExit(t, sent, 0, "susan resigned")

	screen.See("f profile")
	screen.Type("f")
	screen.Click(screen.See("Challenge susan"))
	screen.See("Send")
	screen.Type(enterKey)
	screen.See("Waiting for susan to answer")
	inbox := susan.start("", "challenge", "list", "--follow")
	waitForOutput(t, inbox, "a challenge from owen")
	susan.run(0, "", "challenge", "decline", "owen")
	screen.See("susan declined")
}
