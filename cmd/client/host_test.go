//go:build unix

package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

func TestPipedCommandsAreReadBeforeTheGame(t *testing.T) {
	t.Parallel()
	u := newUser(t, startServer(t).URL)
	out, _ := u.run(0, "/start\n/resign\n", "new", "--name", "Susan")
	wantInOrder(t, out, "/start\n", "Susan resigned", "Classic wins")

	// A bot in the last seat leaves time to reorder. The first line that needs a game starts it.
	out, _ = u.run(0, "/bot 2 easy\n/order 2 1\n/resign\n", "new")
	wantInOrder(t, out, "every seat is taken", "seats: 1 Easy (bot), 2 Susan", "Easy draws", "Susan resigned")

	out, _ = u.run(0, "\n/bot 1 easy\n/bot 2 easy\n/start\n", "new", "--watch", "--size", "1")
	wantInOrder(t, out, "scores: Easy: 0, Easy 2: 1\nEasy 2 wins\n")

	out, _ = u.run(0, "/start\n/resign\n", "play", "--size", "3")
	wantInOrder(t, out, "Susan resigned")
}

func TestTheOwnerSeesSpectatorsHandsOverAndCloses(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	owner := newUser(t, server.URL).terminal("new", "--name", "Susan", "--seats", "3")
	owner.See("you, host")
	code := codePattern.FindString(owner.Screen())
	heir := newUser(t, server.URL).terminal("join", code, "--name", "Owen", "--plain")
	heir.See("Owen (you")
	lurker := enter(t, client.New(server.URL, client.Options{Name: "Lurker"}), code)
	heckler := enter(t, client.New(server.URL, client.Options{Name: "Ned"}), code)

	heckler.do(proto.Command{Type: proto.CmdChat, Text: "left!"})
	owner.See("(spectator) Ned: left!")
	heir.See("spectator <Ned> left!")
	owner.Type("m")
	owner.SeeNo("left!")
	heir.Type("/mute\r")
	heir.See("chat is hidden")
	heckler.do(proto.Command{Type: proto.CmdChat, Text: "right!"})
	owner.Type("t", "quiet now", enterKey)
	heir.See("<Susan> quiet now")
	if strings.Contains(heir.Raw(), "right!") || strings.Contains(owner.Raw(), "right!") {
		t.Error("a hidden spectator's line was shown")
	}

	owner.Type("/watchers", enterKey)
	owner.Click(owner.See("Lurker"))
	owner.Click(owner.See("Remove Lurker"))
	owner.See("from the room?")
	owner.Type("j", enterKey)
	lurker.wantDismissed(proto.Removed)
	owner.Type("o", "j", enterKey)
	owner.Click(owner.See("Hand the room to Owen"))
	owner.See("in your place?")
	owner.Type("j", enterKey)
	heir.See("the room is now yours")
	owner.See("no longer the host")

	heir.Type("/watchers\r")
	heir.See("watching: Ned #")
	heir.Type("/close\r")
	heckler.wantDismissed(proto.RoomClosed)
	wantFinish(t, owner, 1)
	owner.See("closed")
	wantFinish(t, heir, 0)
}

func TestAStandInsMovesAreNamedLiveAndInTheReplay(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	susan := host(t, server.URL, 1, func(s *proto.Settings) { s.AwayAfter = 1 })
	code, u := susan.code(), newUser(t, server.URL)
	// The bot's edges are not known, so Owen tries every edge in turn.
	owen := u.start(strings.Repeat("0 0 1 0\n0 1 1 1\n0 0 0 1\n1 0 1 1\n", 2), "join", code, "--name", "Owen")
	susan.until("the game", susan.onTurn)
	susan.Close()
	wantExit(t, owen, 0, "a bot stands in", "a bot, for Susan, draws", "a bot played 2 moves for Susan", "Owen wins")
	out, _ := u.run(0, "", "replay", code)
	wantInOrder(t, out, "1. ", "a bot, for Susan", "a bot played 2 moves for Susan")
	out, _ = u.run(0, "", "games")
	wantInOrder(t, out, "won 1-0; a bot played 2 moves for Susan")
}

func TestANameChangedWhileWatchingIsKeptOnSitting(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	susan := host(t, server.URL, 1)
	newUser(t, server.URL).start("/name Ming\n/sit\n", "watch", susan.code(), "--name", "Owen")
	if room := susan.until("the game", susan.onTurn); room.Seats[1].Name != "Ming" {
		t.Errorf("the seats are %+v", room.Seats)
	}
}

func TestATakebackBetweenPeopleIsAskedDeclinedAndAllowed(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	susan := host(t, server.URL, 2)
	screen := newUser(t, server.URL).terminal("join", susan.code(), "--name", "Owen")
	susan.play(0)
	ask := proto.Command{Type: proto.CmdTakeback, Game: new(1)}
	susan.do(ask)
	screen.See("Susan asks for a takeback")
	screen.Type("d")
	susan.until("the refusal", func(r *proto.Room) bool { return !r.Seats[0].Takeback && len(r.Moves) == 1 })
	screen.SeeNo("allow takeback")
	susan.do(ask)
	screen.Click(screen.See("allow takeback"))
	screen.See("1 move taken back")
	susan.play(1)
	screen.See("Your turn")
	screen.Type("0 0 1 0", enterKey)
	susan.until("the edge that was taken back", func(r *proto.Room) bool { return slices.Equal(r.Moves, []int{1, 0}) })
}

func TestOnASharedTerminalOneChoosesWhoResignsAndCanTryAgain(t *testing.T) {
	t.Parallel()
	screen := newUser(t, nowhere).terminal("local", "--size", "2", "--players", "Susan,Owen")
	screen.See("Susan to move")
	screen.Type("0 0 1 0", enterKey)
	screen.See("Owen to move")
	screen.Type("x")
	screen.Click(screen.See("Susan resigns"))
	screen.See("Owen wins: Susan resigned")
	screen.Type("v")
	screen.See("try again")
	screen.Type("t")
	screen.See("Master")
	screen.See("Your turn")
	screen.Type("q")
	screen.See("After move 1 of 1")
}

func TestQuickPlayWarnsOfTheFirstMoveAndARematchOfferCanBeWithdrawn(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	susan := newUser(t, server.URL).terminal("play", "--size", "2", "--name", "Susan")
	susan.See("Looking for other players")
	owen := newUser(t, server.URL).terminal("play", "--size", "2", "--name", "Owen")
	susan.See("or the game is aborted.")
	if strings.Contains(susan.Screen(), "host") {
		t.Error("matched players have a host")
	}
	owen.See("x resign")
	owen.Type("xj", enterKey)
	susan.See("r rematch")
	susan.Type("r")
	owen.See("Susan wants a rematch")
	susan.Click(susan.See("withdraw rematch"))
	owen.See("Susan no longer wants a rematch")
}

func TestARemovalIsUndoneByTheSameName(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	owner := newUser(t, server.URL).terminal("new", "--plain", "--name", "Susan")
	owner.See("/r/")
	_, link, _ := strings.Cut(owner.Screen(), "/r/")
	guest := client.New(server.URL, client.Options{Name: "Owen"})
	owen := enter(t, guest, link[:8])
	owen.do(proto.Command{Type: proto.CmdSit})
	owner.See("enter point 1")
	owner.Type("/remove Owen", enterKey)
	owen.wantDismissed(proto.Removed)
	owner.See("Classic (bot)")
	owner.Type("/readmit Owen", enterKey)
	testkit.Eventually(t, "Owen to have his seat again", func() bool {
		room, err := guest.Room(t.Context(), link[:8])
		return err == nil && room.Seats[1].Player == owen.player && !room.Seats[1].Removed
	})
}
