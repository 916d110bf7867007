//go:build unix

package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/internal/terminal/termtest"
	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// organiseAndEnter makes a tournament that waits long for a first move, with its organiser as the only entrant.
func organiseAndEnter(t *testing.T, organiser *client.Client) proto.Tournament {
	t.Helper()
	settings := proto.DefaultTournament()
	settings.FirstMove = 600
	made, err := organiser.CreateTournament(t.Context(), settings)
	if err == nil {
		_, err = organiser.JoinTournament(t.Context(), made.Code)
	}
	if err != nil {
		t.Fatal(err)
	}
	return made
}

func TestAPairingCallsTheTerminalFromAnotherGame(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	susan, owen := newUser(t, server.URL), client.New(server.URL, client.Options{Name: "Owen"})
	susan.register("susan")
	made := organiseAndEnter(t, owen)
	entering := susan.terminal("join", made.Code)
	entering.See("Withdraw")
	entering.Type("\x03")
	entering.Finish()

	screen, plain := susan.terminal(), susan.terminal("new", "--plain", "--seats", "open,easy")
	screen.Click(screen.See("Play a bot"))
	screen.See("Your turn")
	plain.See("enter point 1")
	alone := []*termtest.Terminal{susan.terminal("local"), susan.terminal("local", "--plain"), susan.terminal("puzzle"), susan.terminal("puzzle", "--plain")}
	rung := strings.Count(screen.Raw(), "\a")
	if _, err := owen.Organise(t.Context(), made.Code, proto.StartTournament, proto.Order{}); err != nil {
		t.Fatal(err)
	}
	plain.See("your tournament game with Owen")
	for _, other := range append(alone, screen) {
		other.See("tournament game with Owen")
	}
	if strings.Count(screen.Raw(), "\a") == rung {
		t.Error("no bell was rung")
	}
	screen.Type("\x07") // ctrl+g
	screen.See("Owen")
	screen.SeeNo("go there")

	rival := newUser(t, server.URL)
	rival.register("ada")
	rival.start("", "challenge", "susan")
	screen.See("a answer challenge")
	screen.Type("a")
	screen.See("Challenge someone")
	screen.Type(enterKey)
	screen.See("Decline, and block ada")
	screen.Click(screen.See("Accept"))
	screen.See("If you stay away, you lose it")
}

func TestWhatWouldCostARatedGameAsksFirst(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	susan, owen, ada := newUser(t, server.URL), newUser(t, server.URL), newUser(t, server.URL)
	susan.register("susan")
	owen.register("owen")
	ada.register("ada")
	owen.run(0, "", "challenge", "susan", "--days", "3")
	rival := ada.terminal("challenge", "susan", "--rated", "--clock", "10m")
	rival.See("waiting for the answer")
	first, second := rival, susan.terminal("challenge", "accept", "ada")
	testkit.Eventually(t, "someone's turn", func() bool {
		first, second = second, first
		return strings.Contains(first.Screen(), "Your turn")
	})
	// Each moves once, so that nothing is aborted on a slow machine.
	first.Type(" ")
	second.See("Your turn")
	second.Type("\t ")
	first.See("Your turn")

	table := host(t, server.URL, 3)
	cup, err := client.New(server.URL, client.Options{}).CreateTournament(t.Context(), proto.DefaultTournament())
	if err != nil {
		t.Fatal(err)
	}
	for _, args := range [][]string{{"challenge", "accept", "owen"}, {"challenge", "owen"}, {"play"}, {"new"}, {"logout"}, {"login", "owen"}, {"join", cup.Code}, {"join", table.code()}} {
		asked := susan.terminal(args...)
		asked.See("Go anyway? [y/N]")
		asked.Type(enterKey)
		if status := asked.Finish(); status != 1 || !strings.Contains(asked.Raw(), "your game with ada") {
			t.Errorf("%v ended with %d, after %q", args, status, asked.Raw())
		}
	}
	menu := susan.terminal()
	menu.See("go there")
	for _, row := range []string{"Play now", "Play a bot", "Sign out"} {
		if row == "Sign out" {
			menu.Click(menu.See("Signed in as"))
		}
		menu.Click(menu.See(row))
		menu.See("If you stay away, you lose it")
		menu.Type(enterKey)
		menu.SeeNo("If you stay away")
	}

	watching := susan.terminal("watch", table.code())
	watching.See("go there")
	watching.Type("s")
	watching.See("If you stay away, you lose it")
	plain := susan.terminal("watch", "--plain", table.code())
	plain.See("your game with ada")
	plain.Type("/sit", enterKey)
	plain.See("Type that again")

	code := regexp.MustCompile(`use join (\w+)`).FindStringSubmatch(plain.Screen())[1]
	atTheBoard := ada.terminal("join", "--plain", code)
	atTheBoard.See("type /help")
	atTheBoard.Type("/quit", enterKey)
	atTheBoard.See("Type that again")
	atTheBoard.Type("/quit", enterKey)
	atTheBoard.Finish()
	slipped := ada.terminal("join", "--plain", code)
	slipped.See("type /help")
	slipped.Type("\x04") // ctrl+d
	slipped.See("To go back, use join")

	rival.Type("\x03")
	rival.See("Quit? If you stay away")
	rival.Type("\x03")
	rival.See("to return to your seat")
	ada.terminal("join", code).See("susan")

	// A game against a bot that has ended offers a rematch.
	practice := susan.terminal("new", "--seats", "open,easy")
	practice.See("Go anyway?")
	practice.Type("y", enterKey)
	practice.See("Your turn")
	practice.Type("x")
	practice.See("Resign this game?")
	practice.Type("j", enterKey)
	practice.See("r rematch")
	practice.Type("r")
	practice.Click(practice.See("Go anyway"))
	practice.See("Your turn")

	table.until("the seat to be free still", func(r *proto.Room) bool { return r.Seats[0].Empty() || r.Seats[1].Empty() })
	going := susan.terminal("join", table.code())
	going.See("Go anyway?")
	going.Type("y", enterKey)
	table.until("susan to sit", func(r *proto.Room) bool { return r.Seats[0].Handle == "susan" || r.Seats[1].Handle == "susan" })
}

func TestAPairingPullsNobodyOutOfAGameThatTheyWouldLose(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	susan, owen := newUser(t, server.URL), client.New(server.URL, client.Options{Name: "Owen"})
	cup := organiseAndEnter(t, owen)
	screen := susan.terminal("join", cup.Code)
	screen.See("Withdraw")
	susan.terminal("new", "--seats", "open,easy", "--clock", "10m").See("Your turn")
	screen.See("go there")
	screen.Type("\x07") // ctrl+g
	screen.See("Your turn")
	if _, err := owen.Organise(t.Context(), cup.Code, proto.StartTournament, proto.Order{}); err != nil {
		t.Fatal(err)
	}
	screen.See("tournament game with Owen")
	for range 3 { // Meanwhile the standings underneath hear of the pairing too.
		before := screen.Screen()
		testkit.Eventually(t, "a clock to tick", func() bool { return screen.Screen() != before })
	}
	screen.Type("x")
	screen.See("Resign this game?")
	screen.Type("j", enterKey)
	screen.SeeNo("go there")
}

func TestATimedGameAgainstABotIsNotLostByLeaving(t *testing.T) {
	t.Parallel()
	susan := newUser(t, startServer(t).URL)
	found := susan.terminal("play", "--size", "3")
	found.See("start with bots")
	found.Type("b")
	found.See("x resign")
	found.Type("x")
	found.See("Resign this game?")
	found.Type("j", enterKey)
	found.See("p new opponent")

	timed := susan.terminal("new", "--seats", "open,easy", "--clock", "10m")
	timed.See("Your turn")
	timed.Type("q")
	timed.See("If you stay away, you lose this game")
	timed.Type("j", enterKey)
	timed.Finish()

	found.See("you lose your game with Easy")
	found.Type("p")
	found.See("If you stay away, you lose it")
}

func TestTheMenuLeadsToTheOfferOfASlowRematch(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	susan := newUser(t, server.URL)
	susan.register("susan")
	session, err := client.New(server.URL, client.Options{}).SignUp(t.Context(), proto.SignUp{Handle: "Owen", Password: "a long enough password"})
	if err != nil {
		t.Fatal(err)
	}
	owen := client.New(server.URL, client.Options{Token: session.Token})
	slow := proto.DefaultSettings()
	slow.Days = 3
	if _, err := owen.Challenge(t.Context(), proto.ChallengeRequest{To: "susan", Game: slow}); err != nil {
		t.Fatal(err)
	}
	susan.run(0, "", "challenge", "accept", "owen")
	mine, err := owen.MyGames(t.Context())
	if err != nil || len(mine.Games) != 1 {
		t.Fatal(mine, err)
	}
	table := enter(t, owen, mine.Games[0].Code)
	table.do(proto.Command{Type: proto.CmdResign, Game: new(1)})
	menu := susan.terminal()
	menu.See("Play now")
	table.do(proto.Command{Type: proto.CmdRematch, Game: new(1)})
	menu.See("A rematch with Owen is on offer")
	menu.Click(menu.See("1 offer"))
	menu.See("d decline")
	menu.Type("d")
	menu.See("there is no rematch")
	menu.Type("q")
	menu.See("Play now")
	menu.SeeNo("1 offer")
}

func TestAnOrganiserIsAskedBeforeStoppingAGame(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	organiser := newUser(t, server.URL)
	code := organiser.newTournament("--rounds", "2", "--pause", "1h").Code
	entrant := enrol(t, server.URL, code, "Ada", "Ben", "Cy", "Di")
	organiser.run(0, "", "tournament", "start", code)
	underWay := func(want int) []proto.Pairing {
		t.Helper()
		now, err := entrant.Tournament(patience(t), code)
		if err != nil || now.Playing != want {
			t.Fatalf("%d games are under way, not %d: %v", now.Playing, want, err)
		}
		return now.Games
	}
	game := underWay(2)[0]
	correct := []string{"tournament", "correct", code, "--room", game.Room, "--draw"}
	for question, args := range map[string][]string{
		strings.Join(game.Names, " and ") + " are still playing": correct,
		"End their game for good? [y/N]":                         {"tournament", "remove", code, "--player", "Ada"},
		"2 games are under way":                                  {"tournament", "end", code},
	} {
		asked := organiser.terminal(args...)
		asked.See(question)
		asked.Type(enterKey)
		if status := asked.Finish(); status != 1 {
			t.Errorf("%v ended with %d", args, status)
		}
	}
	underWay(2)

	asked := organiser.terminal(correct...)
	asked.See("[y/N]")
	asked.Type("y", enterKey)
	asked.Finish()
	underWay(1)
	if status := organiser.terminal(correct...).Finish(); status != 0 {
		t.Errorf("correcting a finished game ended with %d", status)
	}
}

func TestWhoeverOfferedARematchIsToldOfARefusal(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	susan := newUser(t, server.URL).terminal("new", "--days", "3")
	susan.See("Waiting for 1 more player")
	code := regexp.MustCompile(`/r/(\w{8})`).FindStringSubmatch(susan.Screen())[1]
	owen := enter(t, client.New(server.URL, client.Options{Name: "Owen"}), code)
	owen.do(proto.Command{Type: proto.CmdSit})
	owen.do(proto.Command{Type: proto.CmdResign, Game: new(1)})
	susan.See("r rematch")
	susan.Type("r")
	susan.See("withdraw rematch")
	owen.do(proto.Command{Type: proto.CmdStand})
	susan.See("A player has left, so there is no rematch")
	susan.Type("r")
	susan.See("Owen is not staying for a rematch")
}
