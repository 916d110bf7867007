package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

func TestStrangersMeetInOneClickEach(t *testing.T) {
	t.Parallel()
	s := startService(t)
	first, second := newPerson(t, desktop), newPerson(t, phone)
	// On a machine so slow that a bot takes the seat between the two clicks, they try again.
	for met := false; !met; {
		first.open(s.URL)
		second.open(s.URL)
		second.locate("Play now")
		first.click("Play now")
		code := first.code()
		second.click("Play now")
		if met = second.code() == code; !met {
			if seat := s.room(code).Seats[1]; seat.Bot == "" {
				t.Fatalf("the second stranger went elsewhere, and left the seat %+v", seat)
			}
			second.has(1, ".paper") // or the next try would find that room waiting
		}
	}
	first.draw(3)
	second.seesEdge(3, 0)
	second.sees("Your turn")

	played := second.code()
	second.menu("Resign")
	second.click("Resign")
	second.click("New opponent")
	second.until(`!location.pathname.includes(%s)`, played)
	if room := s.room(second.code()); !room.Quick || room.Seats[0].Player != s.room(played).Seats[1].Player {
		t.Errorf("New opponent led to %+v", room)
	}
	first.sees("left")
}

func TestTheTermsOfPlayAreRemembered(t *testing.T) {
	t.Parallel()
	s := startService(t)
	p := visit(t, phone, s.URL)
	p.click("5×5 boxes")
	p.choose("Boxes", "3")
	p.sees("3×3 boxes")
	p.open(s.URL)
	p.playBot("Easy")
	p.has(24, ".paper [data-edge]")
}

func TestTheLobbyIsLive(t *testing.T) {
	t.Parallel()
	s := startService(t)
	p := visit(t, desktop, s.URL)
	p.listsLoaded()
	p.has(0, ".lobby")
	s.seat(s.newRoom(2, 2), "Private")
	code := s.newRoom(4, 3, public)
	ada := s.seat(code, "Ada")
	p.sees("1 open seat · 4×3 boxes (5×4 dots)")
	p.has(1, "#open li")
	p.click("Ada")
	ada.draw(0, 0)
	p.sees("Your turn")

	s.connect(code, client.Options{})
	p.menu("Leave")
	p.click("Leave it")
	p.until(`document.querySelector('#playing').innerText.includes('1 watching')`)
	p.click("Your turn")
	p.draw(1)
}

func TestACodeIsForgivenOrExplained(t *testing.T) {
	t.Parallel()
	s := startService(t)
	code := s.newRoom(2, 2)
	p := visit(t, desktop, s.link("K7QM"))
	p.sees("cut short")
	p.tolerate("404") // the page asks whether a tournament has the code
	p.fill("Room code", "k7qm-2x4o")
	p.press(kb.Enter)
	p.sees("No room has the code K7QM2X40")
	p.fill("Room code", " "+strings.NewReplacer("0", "o", "1", "l").Replace(strings.ToLower(code[:4]+" "+code[4:])))
	p.press(kb.Enter)
	p.sees(code[:4] + "-" + code[4:])
	p.expect(`document.querySelector('input[name="name"]').value !== ''`)
}

func TestTVMovesOnToTheNextGame(t *testing.T) {
	t.Parallel()
	s := startService(t, "--bot-delay", "200ms")
	code := s.newRoom(2, 2, public)
	ada := s.seat(code, "Ada")
	s.seat(code, "Owen")
	p := visit(t, desktop, s.URL+"/tv")
	p.sees("Ada’s turn")
	next := s.newRoom(2, 2, public)
	grace := s.seat(next, "Grace")
	s.seat(next, "Kim")
	p.menu("New game")
	p.fill("Across", "17")
	ada.do(proto.Command{Type: proto.CmdResign, Game: new(1)})
	p.sees("Owen wins")
	// TV would have moved on before the fourth of these polls, were it not for the half-filled form.
	polls := `performance.getEntriesByType('resource').filter(entry => entry.name.endsWith('api/lobby')).length`
	p.expect(`performance.clearResourceTimings() ?? true`)
	p.until(polls + ` >= 4`)
	p.expect(`document.querySelector('dialog [name="cols"]').value === '17'`)
	p.click("Close")
	p.sees("Grace’s turn")
	grace.do(proto.Command{Type: proto.CmdResign, Game: new(1)})
	p.click("Start a bot match")
	p.until(`document.querySelector('[data-seat="1"]')`)
	p.sees("Master")
}

func TestTVLeavesAStalledGameButNotSomeoneWhoSatDown(t *testing.T) {
	t.Parallel()
	s, p := startService(t), newPerson(t, desktop)
	// TV's two waits, for a move and after a result, end only when the test says so.
	p.beforeEachPage(`const wait = setTimeout;
		setTimeout = (action, ms, ...rest) => [60000, 4000].includes(ms) ? void (window.giveUp = action) : wait(action, ms, ...rest)`)
	stalled := s.newRoom(2, 2, public)
	s.seat(stalled, "Ada")
	s.seat(stalled, "Owen")
	s.connect(stalled, client.Options{})
	p.open(s.URL + "/tv")
	p.sees("Ada’s turn")
	next := s.newRoom(2, 2, public)
	grace := s.seat(next, "Grace")
	s.seat(next, "Kim")
	p.until(`document.title.includes('Ada') ? giveUp() : document.title.includes('Grace')`)

	grace.do(proto.Command{Type: proto.CmdResign, Game: new(1)})
	grace.do(proto.Command{Type: proto.CmdStand})
	p.click("Take a seat")
	p.until(`location.pathname === %s`, "/r/"+next)
	p.until(`document.querySelector('.player small').textContent.includes('you')`)
	if room := s.room(next); room.Game != 2 || room.Status != proto.Playing {
		t.Errorf("after the seat was taken, the room is %+v", room)
	}
}

func (p *tab) seesSeats(names ...string) {
	p.t.Helper()
	p.until(`String([...document.querySelectorAll('ol.seats .name')].map(e => e.textContent)) === String(%s)`, names)
}

func TestAHostWhoDoesNotPlayRunsTheTable(t *testing.T) {
	t.Parallel()
	s := startService(t)
	host := visit(t, desktop, s.URL)
	host.click("Set up a game")
	host.fill("Across", "1")
	host.fill("Down", "1")
	host.choose("Opening", "swedish")
	host.click("I am playing")
	host.tolerate("400")
	host.click("Create room")
	host.sees("would complete a box")
	host.fill("Across", "4")
	host.fill("Down", "3")
	host.click("Create room")
	code := host.code()
	host.seesSeats("Open seat", "Open seat")

	host.click("Game settings")
	host.click("4")
	host.choose("Opening", "icelandic")
	host.choose("Clock", "Custom")
	host.fill("Seconds each", "900")
	host.click("Save")
	guest := visit(t, phone, s.link(code))
	guest.sees("4×3 boxes (5×4 dots) · 15 min · Icelandic opening")
	guest.takeSeat("Owne")
	guest.click("Change name")
	guest.fill("Your name", "Owen")
	guest.click("Save")
	guest.stopsSeeing("Start with bots")

	host.choose("Seat 2", proto.Strong)
	host.choose("Seat 3", proto.Easy)
	guest.seesSeats("Owen", "Strong", "Easy", "Open seat")
	host.seesSeats("Owen", "Strong", "Easy", "Open seat")
	host.choose("Seat 2", proto.Open)
	host.click("Move seat 3 up")
	guest.seesSeats("Owen", "Easy", "Open seat", "Open seat")
	// One shuffle in twelve leaves this order as it was.
	testkit.Eventually(t, "a shuffle to change the order", func() bool {
		host.click("Shuffle seats")
		seats := s.room(code).Seats
		return seats[0].Name != "Owen" || seats[1].Name != "Easy"
	})
	host.click("Start with bots")
	guest.has(7, ".edge.given")
	guest.sees("Your turn")
	room := s.room(code)
	if room.Opening != game.Icelandic || slices.ContainsFunc(room.Seats, func(s proto.Seat) bool { return s.Player == room.Host }) {
		t.Errorf("the room is %+v", room)
	}
}

func TestTheHostKeepsOrderDuringAGameAndRearrangesAfterIt(t *testing.T) {
	t.Parallel()
	s, host := startService(t), newPerson(t, desktop)
	s.duel(host, 2, 2)
	heckler := visit(t, phone, s.link(host.code()))
	heckler.sees("Susan")
	heckler.menu("Change name")
	heckler.fill("Your name", "Kim")
	heckler.click("Save")
	heckler.fill("Message", "boo")
	heckler.click("Send")
	host.sees("Kim spectator boo")

	host.menu("Host controls")
	host.click("Players")
	heckler.sees("Only players can chat")
	host.click("Nobody")
	heckler.sees("switched chat off")
	for _, who := range []string{"Kim", "Owen"} {
		host.click("Remove: " + who)
		host.has(1, "dialog .danger:enabled")
		host.click("Remove")
		host.sees(who + " was removed")
		host.menu("Host controls")
	}
	host.until(`[...document.querySelectorAll('ul.seats li')].map(e => e.innerText.split('\n')[0]).join() === 'Owen,Kim'`)
	heckler.sees("You are no longer in this room")
	heckler.audit("removed")
	host.seesSeats("Susan", "Classic")
	host.click("Close")
	host.draw(0)
	host.has(1, `[data-seat="1"]`)

	host.menu("Resign")
	host.click("Resign")
	host.click("Host")
	host.choose("Seat 2", proto.Master)
	host.click("Close")
	host.sees("Ready when you are")
	host.click("Start")
	host.has(1, ".paper")
	host.sees("Master")
}
