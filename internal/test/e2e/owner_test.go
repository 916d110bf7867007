package e2e

import (
	"testing"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

func TestAnOwnerGetsTheRoomBackAndCanHandItOverOrCloseIt(t *testing.T) {
	t.Parallel()
	s := startService(t)
	owner := visit(t, desktop, s.URL)
	owner.fill("Your name", "Susan")
	settings := proto.DefaultSettings()
	settings.Seats, settings.AwayAfter = []string{proto.Open, proto.Open, proto.Open}, 1
	room, err := client.New(s.URL, client.Options{Token: read[string](owner, `localStorage['doublecross.token']`)}).Create(t.Context(), settings)
	if err != nil {
		t.Fatal(err)
	}
	owner.open(s.link(room.Code))
	owner.takeSeat("Susan")

	// A name that was changed while watching is the one that sits down.
	guest := visit(t, phone, s.link(room.Code))
	guest.menu("Change name")
	guest.has(1, "dialog[open]")
	guest.fill("Your name", "\u3164\u200b")
	guest.click("Save")
	guest.sees("Type a name first")
	guest.fill("Your name", "Owen")
	guest.click("Save")
	guest.has(0, "dialog")
	guest.click("Take a seat")
	owner.seesSeats("Susan", "Owen", "Open seat")

	// A bot in the last seat leaves the host time to reorder.
	owner.choose("Seat 3", "5")
	owner.sees("Ready when you are")
	owner.click("Move seat 3 up")
	guest.seesSeats("Susan", "Level 5", "Owen")

	owner.click("Doublecross")
	guest.sees("You are host while the room’s owner is away")
	guest.has(0, `.seats select, [aria-label^="Remove"], [aria-label^="Move seat"]`)
	guest.stopsSeeing("Game settings")
	guest.audit("acting-host")
	owner.click("Not begun")
	guest.stopsSeeing("Host controls")

	// The owner sees a spectator who has never spoken, and a double click only asks.
	s.connect(room.Code, client.Options{Name: "Kim"})
	owner.click("Host controls")
	owner.doubleClick("Remove: Kim")
	owner.sees("Remove Kim?")
	owner.click("Cancel")
	owner.click("Host controls")
	owner.locate("Remove: Kim")

	owner.click("Hand over")
	owner.sees("Hand the room over?")
	owner.click("Hand over")
	guest.sees("The room was handed over to you")
	owner.stopsSeeing("Host controls")
	guest.click("Host controls")
	guest.click("Close the room")
	guest.sees("Close this room?")
	guest.click("Close the room")
	owner.sees("This room is closed")
}

func TestMatchedPlayersAreEqualsAndNobodyWaitsForTheAbsent(t *testing.T) {
	t.Parallel()
	s := startService(t)
	p := visit(t, phone, s.URL)
	p.fill("Your name", "Sam")
	p.click("Play now")
	left := p.code()
	p.until(`document.querySelector('.seats, .paper')`)
	p.expect(`setTimeout(() => history.back())`)
	p.sees("Play a bot")
	testkit.Eventually(t, "the request to end", func() bool {
		room := s.room(left)
		return room.Seats[0].Empty() || room.Status != proto.Waiting // unless a bot came first, on a very slow machine
	})

	// A rated room has no host either, and no bot fills its seats, so that nothing here is a race.
	ada, kim := s.register(proto.SignUp{Handle: "Ada"}), s.register(proto.SignUp{Handle: "Kim"})
	settings := proto.DefaultSettings()
	settings.Rated = true
	timed(&settings)
	room, err := ada.Create(t.Context(), settings)
	if err != nil {
		t.Fatal(err)
	}
	p = ada.visit(t, phone, s.link(room.Code))
	p.click("Take a seat")
	p.stopsSeeing("Take a seat")
	rival := kim.join(s, room.Code)
	rival.do(proto.Command{Type: proto.CmdSit})
	p.until(`/(Move within|Kim has) \d+ s(,| to move,) or the game is aborted/.test(document.querySelector('.idle').innerText)`)
	p.expect(`!/host|take back|hint/i.test(document.querySelector('main').innerText)`)
	rival.do(proto.Command{Type: proto.CmdResign, Game: new(1)})
	p.locate("Rematch")
	p.expect(`!/host/i.test(document.querySelector('main').innerText)`)
	p.click("Rematch")
	testkit.Eventually(t, "the offer", func() bool { return s.room(room.Code).Seats[0].Rematch })
	p.click("Withdraw rematch offer")
	p.stopsSeeing("wants a rematch")
	rival.do(proto.Command{Type: proto.CmdRematch, Game: new(1)})
	p.sees("Accept rematch")
	rival.Close()
	p.stopsSeeing("Accept rematch")
	if room := s.room(room.Code); room.Game != 1 {
		t.Errorf("a rematch began: %+v", room)
	}
}

func TestSpectatorsLinesAreMarkedAndTwinsAreToldApart(t *testing.T) {
	t.Parallel()
	s := startService(t)
	code := s.newRoom(2, 2, seats(proto.Open, proto.Open, proto.Open))
	p := visit(t, phone, s.link(code))
	p.takeSeat("Sam")
	p.click("Add a player on this device")
	p.fill("Their name", "Ada")
	p.click("Add player")
	p.has(0, "dialog")
	twin := s.seat(code, "Sam")
	twin.do(proto.Command{Type: proto.CmdChat, Text: "good luck"})
	s.connect(code, client.Options{Name: "Kim"}).do(proto.Command{Type: proto.CmdChat, Text: "take the left edge!"})
	p.sees("Sam 2 good luck")
	p.sees("Kim spectator take the left edge!")
	p.sees("1 watching") // this can come a second later, and moves the button
	p.click("Hide spectators")
	p.stopsSeeing("left edge")
	p.sees("good luck")

	// On a shared device either player can resign, whoever's turn it is.
	p.menu("Resign")
	p.choose("Who resigns", "1")
	p.sees("Resign for Ada?")
	p.click("Resign")
	testkit.Eventually(t, "Ada alone to resign", func() bool {
		seats := s.room(code).Seats
		return seats[1].Resigned && !seats[0].Resigned
	})
	p.menu("Resign")
	p.click("Resign")
	p.sees("Sam 2 wins")
	p.sees("Sam resigned. Ada resigned")
}

func TestAServerForChildrenAsksForNoNamesAndHasNoChat(t *testing.T) {
	t.Parallel()
	s := startService(t, "--names", "generated", "--chat", "off")
	p := visit(t, phone, s.URL)
	p.sees("Play now")
	p.has(0, `input[name="name"]`)
	p.open(s.link(s.newRoom(2, 2)))
	p.sees("There is no chat here")
	p.has(0, `input[name="name"], .chat input`)
	p.click("Take a seat")
	p.click("Add a player on this device")
	p.locate("Add player")
	p.has(0, "dialog input")
	p.click("Add player")
	p.has(1, ".paper")
	p.audit("children")
	p.click("Menu")
	p.locate("Resign")
	p.stopsSeeing("Change name")
}
