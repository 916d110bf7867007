package e2e

import (
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// countSounds counts the notes that a page plays, in window.notes.
const countSounds = `window.notes = 0; OscillatorNode = class extends OscillatorNode { start() { notes++ } stop() {} }`

func TestAPairingCallsAGuestFromABotGameAndFromAReloadedPage(t *testing.T) {
	t.Parallel()
	s := startService(t)
	organiser, code, entrants := s.organised("Owen")
	p := newPerson(t, phone)
	p.beforeEachPage(countSounds)
	p.open(s.URL + "/t/" + code)
	p.fill("Your name", "Susan")
	p.click("Join")
	p.sees("You are in")

	practice := s.newRoom(3, 3, func(s *proto.Settings) { s.Seats[1] = proto.Easy })
	p.open(s.link(practice))
	p.takeSeat("Susan")
	p.has(1, ".status.mine")
	before := read[int](p, `notes`)
	organiser.order(t, code, proto.StartTournament, proto.Order{})
	p.sees("Your tournament game with Owen is on")
	p.until(`notes > %s && document.title.includes('tournament game')`, before)
	if p.code() != practice {
		t.Fatal("the player was pulled out of their game")
	}

	l := lesson{service: s, code: code}
	game := l.now().Games[0]
	if game.Names[0] == "Owen" {
		s.connect(game.Room, client.Options{Token: entrants[0].Token()}).draw(0, 0)
	}
	p.sees("You lose it in ")
	p.audit("needed")
	p.click("Go to the game")
	p.until(`location.pathname.endsWith(%s)`, game.Room)
	p.has(0, ".need")

	organiser.order(t, code, proto.PauseTournament, proto.Order{})
	p.has(1, ".pause-sign")
	p.audit("paused")
	p.until(`document.title.startsWith('Paused')`)
	before = read[int](p, `notes`)
	organiser.order(t, code, proto.ResumeTournament, proto.Order{})
	p.until(`notes > %s`, before)

	// Whoever looks around during a pause is not asked, and is led back.
	organiser.order(t, code, proto.PauseTournament, proto.Order{})
	p.has(1, ".pause-sign")
	p.click("Standings")
	p.until(`document.querySelector('.need')?.textContent.includes('paused')`)
	organiser.order(t, code, proto.ResumeTournament, proto.Order{})
	p.until(`location.pathname.endsWith(%s)`, game.Room)
	p.open(s.URL + "/learn")
	p.until(`location.pathname.endsWith(%s)`, game.Room)
}

func TestWhatWouldCostARatedGameAsksFirst(t *testing.T) {
	t.Parallel()
	s := startService(t)
	susan, owen, ada := s.register(proto.SignUp{Handle: "Susan"}), s.register(proto.SignUp{Handle: "Owen"}), s.register(proto.SignUp{Handle: "Ada"})
	settings := proto.DefaultSettings()
	settings.Rated, settings.Clock, settings.AwayAfter = true, &proto.Clock{Initial: 600}, 300
	c, err := owen.Challenge(t.Context(), proto.ChallengeRequest{To: "Susan", Game: settings})
	if err != nil {
		t.Fatal(err)
	}
	room, err := susan.AcceptChallenge(t.Context(), c.ID)
	if err != nil {
		t.Fatal(err)
	}
	// Each moves once, so that nothing is aborted on a slow machine.
	for ply, seat := range []int{room.Turn, 1 - room.Turn} {
		player := map[string]member{"Susan": susan, "Owen": owen}[room.Seats[seat].Handle].join(s, room.Code)
		if player.draw(ply, ply); room.Seats[seat].Handle == "Susan" {
			player.Close()
		}
	}
	p := susan.visit(t, desktop, s.link(room.Code))
	p.has(2, ".paper [data-seat]")

	var following sync.WaitGroup // Ada's live challenge lasts while her socket does
	following.Go(func() { _ = ada.Follow(t.Context(), client.Following{}) })
	t.Cleanup(following.Wait)
	if _, err := ada.Challenge(t.Context(), proto.ChallengeRequest{To: "Susan", Game: proto.DefaultSettings()}); err != nil {
		t.Fatal(err)
	}
	for _, step := range []string{"Accept", "Doublecross"} {
		p.click(step)
		p.sees("if you stay away, you lose the game")
		p.click("Cancel")
		p.has(0, "dialog")
	}
	if list, err := susan.Challenges(t.Context()); err != nil || len(list.In) != 1 || p.code() != room.Code {
		t.Fatalf("after cancelling, the challenges are %+v, %v", list, err)
	}

	p.click("Doublecross")
	p.click("Leave it")
	p.sees("You lose it in")
	p.do(chromedp.Reload())
	p.sees("Your game with Owen is on")
	p.audit("needed-at-home")
	p.click("Play now")
	p.sees("You are in the middle of a game")
	p.click("Cancel")
	p.until(`(scrollTo(0, 1e6), document.querySelector('main').getBoundingClientRect().bottom <= document.querySelector('.tray').getBoundingClientRect().top + 11)`)

	organiser, cup, _ := s.organised("Dee", "Eve")
	organiser.order(t, cup, proto.StartTournament, proto.Order{})
	p.open(s.URL + "/t/" + cup)
	p.sees("Your game with Owen is on")
	p.click("Join")
	p.sees("You are in the middle of a game")
	p.click("Cancel")

	other := s.newRoom(3, 3)
	p.open(s.link(other))
	p.sees("Your game with Owen is on")
	p.click("Take a seat")
	p.sees("You are in the middle of a game")
	p.click("Cancel")
	if table, err := susan.Room(t.Context(), other); err != nil || !table.Seats[0].Empty() {
		t.Fatalf("after cancelling, the other room is %+v, %v", table, err)
	}
	s.seat(other, "Ben")
	s.seat(other, "Cy")
	p.has(1, "main.game")
	p.until(`document.querySelector('.chat form').getBoundingClientRect().bottom < document.querySelector('.tray').getBoundingClientRect().top`)
	p.click("Go to the game")
	p.has(2, ".paper [data-seat]")
}

func TestAFriendWaitsForTheMakerWhoIsCalledBack(t *testing.T) {
	t.Parallel()
	s := startService(t)
	code := s.newRoom(3, 3)
	maker := visit(t, phone, s.link(code))
	maker.takeSeat("Susan")
	maker.click("Doublecross")
	friend := visit(t, phone, s.link(code))
	friend.sees("offline")
	friend.takeSeat("Owen")
	friend.sees("Waiting for Susan to come back")
	friend.audit("waiting-for-return")
	maker.sees("Your game with Owen is waiting for you")
	maker.click("Go to the game")
	maker.draw(0)
	friend.seesEdge(0, 0)
	maker.click("Doublecross")
	maker.sees("Owen’s turn")
}

func TestTheOfferOfASlowRematchIsShownUntilItIsAnswered(t *testing.T) {
	t.Parallel()
	s := startService(t)
	p := s.register(proto.SignUp{Handle: "Susan"}).visit(t, phone, s.link(s.newRoom(3, 3, func(s *proto.Settings) { s.Days = 3 })))
	p.click("Take a seat")
	p.stopsSeeing("Take a seat")
	owen := s.seat(p.code(), "Owen")
	p.draw(0)
	owen.draw(1, 1)
	owen.do(proto.Command{Type: proto.CmdResign, Game: new(1)})
	p.open(s.URL + "/learn")
	owen.do(proto.Command{Type: proto.CmdRematch, Game: new(1)})
	p.sees("A rematch with Owen is on offer")
	p.click("Go to the game")
	p.sees("Accept rematch")
	p.audit("slow-rematch")
	p.click("Decline")
	p.sees("Play now")
	p.step(-1)
	p.until(`location.pathname === '/learn'`)
	p.has(0, ".need")
}

func TestWhoeverOfferedARematchIsToldOfARefusal(t *testing.T) {
	t.Parallel()
	s, p := startService(t), newPerson(t, phone)
	owen := s.duel(p, 3, 3, func(s *proto.Settings) { s.Days = 3 })
	p.draw(0)
	owen.draw(1, 1)
	owen.do(proto.Command{Type: proto.CmdResign, Game: new(1)})
	p.click("Rematch")
	p.sees("Withdraw rematch offer")
	owen.do(proto.Command{Type: proto.CmdStand})
	p.sees("Owen is not staying for a rematch")
	p.stopsSeeing("Withdraw rematch offer")
}

func TestWhoeverLostASeatIsTold(t *testing.T) {
	t.Parallel()
	s := startService(t)
	code := s.newRoom(3, 3, func(s *proto.Settings) { s.Public, s.AwayAfter = true, 1 })
	p := visit(t, phone, s.link(code))
	p.takeSeat("Susan")
	p.open("about:blank")
	s.until(code, func(room proto.Room) bool { return room.Seats[0].Empty() })
	s.seat(code, "Owen")
	s.seat(code, "Ada")
	p.open(s.link(code))
	p.sees("Your seat was given up while you were away")
}

func (s service) until(code string, holds func(proto.Room) bool) {
	s.t.Helper()
	testkit.Eventually(s.t, "the room", func() bool { return holds(s.room(code)) })
}

func TestASignInThatEndedElsewhereIsExplained(t *testing.T) {
	t.Parallel()
	s := startService(t)
	susan := s.register(proto.SignUp{Handle: "Susan"})
	p := susan.visit(t, phone, s.URL+"/puzzles/daily")
	p.tolerate("401")
	p.sees("Your rating")
	if err := susan.SignOut(t.Context()); err != nil {
		t.Fatal(err)
	}
	p.sees("Your sign-in as Susan was ended elsewhere")
	p.audit("signed-out")
	p.click("Sign in")
	p.until(`location.search.includes('next=puzzles')`)
}

func TestAGuestOutlastsTheClearingOfWhatScriptsStored(t *testing.T) {
	t.Parallel()
	s, p := startService(t), newPerson(t, phone)
	const kept = `document.cookie.includes('doublecross.guest')`
	s.duel(p, 3, 3, func(s *proto.Settings) { s.Days = 14 })
	p.sees("Create an account")
	p.until(kept)
	p.open(s.URL + "/learn/taking-boxes")
	p.sees("Your turn against Owen")
	p.click("Hide")
	before := read[string](p, `document.cookie`)
	p.solve(p.clickEdge)
	p.until(`document.cookie !== %s`, before)

	p.expect(`localStorage.clear() ?? true`)
	p.open(s.URL + "/learn")
	p.has(1, ".stars .won")
	p.click("Go to the game")
	p.draw(0)

	p.click("Create an account")
	p.createAccount()
	p.until(`!` + kept)
}

// The fixture is the cookie as its first version wrote it, and is never written again.
func TestAGuestsCookieStillOpens(t *testing.T) {
	t.Parallel()
	cookie, err := os.ReadFile("testdata/guest-cookie-1.txt")
	if err != nil {
		t.Fatal(err)
	}
	p := newPerson(t, desktop)
	p.beforeEachPage(withArgs(`if (origin !== 'null') document.cookie = %s`, []any{strings.TrimSpace(string(cookie))}))
	p.open(startService(t).URL + "/learn")
	p.has(1, ".stars .won")
	p.expect(`localStorage['doublecross.token'] === 'ffeeddccbbaa99887766554433221100'`)
}
