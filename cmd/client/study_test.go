//go:build unix

package main

import (
	"testing"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
)

func TestAnAccountsMistakesAreListedAndTriedAgain(t *testing.T) {
	t.Parallel()
	u := newUser(t, startServer(t).URL)
	_, stderr := u.run(1, "", "mistakes")
	wantInOrder(t, stderr, "register")
	u.register("susan")
	out, _ := u.run(0, "", "mistakes")
	wantInOrder(t, out, "Finish a game")

	// Susan's third move passes up the box on the left.
	rival := newUser(t, u.server)
	game := u.start("0 0 1 0\n0 1 1 1\n1 1 2 1\n", "new", "--size", "2x1", "--public")
	wantExit(t, rival.start("1 0 2 0\n0 0 0 1\n1 0 1 1\n2 0 2 1\n", "join", printedCode(t, game)), 0)
	testkit.Eventually(t, "the game to be looked through", func() bool {
		var found proto.Mistakes
		u.decode(&found, "mistakes")
		return found.Games == 1
	})
	out, _ = u.run(0, "", "mistakes")
	wantInOrder(t, out, "From your last game", "Missing a box: 1 time", "mistakes missed-box")
	out, _ = u.run(0, "1 1 2 1\n1 0 1 1\n1 1 2 1\n", "mistakes", "missed-box")
	wantInOrder(t, out, "Missing a box, 1 of 1", "There was a box to take here", "That is better")
	out, _ = rival.run(0, "[3]", "analyse", "-", "--size", "2x1", "--explorer")
	wantInOrder(t, out, "Played here on the server", "100%  (0,1)-(1,1)  1 game")
}
