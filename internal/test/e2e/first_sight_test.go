package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// showsWhole checks that the first match of each selector is in sight, all of it, with no scrolling.
func (p *tab) showsWhole(selectors ...string) {
	p.t.Helper()
	for _, selector := range selectors {
		p.until(`(({top, bottom}) => top >= 0 && bottom > top && bottom <= innerHeight + 1)(document.querySelector(%s).getBoundingClientRect())`, selector)
	}
}

// listsLoaded waits until the home page has had the answers that make its lists, and has drawn them.
func (p *tab) listsLoaded() {
	p.t.Helper()
	p.until(`['api/lobby', 'api/me/games'].every(route => performance.getEntriesByName(new URL(route, document.baseURI)).length)`)
	read[bool](p, settled)
}

func TestAPhonesFirstScreenHasEveryWayToPlayAndThenWhatIsWaiting(t *testing.T) {
	t.Parallel()
	s := startService(t)
	p := visit(t, shortPhone, s.URL)
	p.listsLoaded()
	p.showsWhole(".play-now", ".suited", ".starts > :nth-child(2)", "[name=code]")
	p.has(0, ".games")
	p.click("Other levels")
	p.locate("Master")
	p.has(0, `main a[href="programs"]`)

	p.click("Set up a game")
	p.showsWhole("dialog .primary")
	p.click("Create room")
	p.showsWhole(".invite input", ".code")

	s.duel(p, 3, 3)
	p.open(s.URL)
	p.has(1, "main > #turns:first-child li")
}

func TestALongWordForJoinLeavesRoomForTheCode(t *testing.T) {
	t.Parallel()
	p := newPerson(t, phone).reading("de")
	p.open(startService(t).URL)
	p.showsWhole("[name=code]")
	p.expect(`document.querySelector('[name=code]').offsetWidth >= 80`)
}

func TestALessonOrAPuzzleShowsItsTaskWithItsWholeBoard(t *testing.T) {
	t.Parallel()
	s, p := startService(t), newPerson(t, shortPhone).reading("de")
	for _, path := range []string{"/puzzles/daily", "/learn/double-cross"} {
		p.open(s.URL + path)
		p.showsWhole(".prompt", ".paper")
	}
	p.expect(`document.querySelector('.lesson-intro summary').click() ?? true`)
	p.showsWhole(".lesson-intro details p")
}

func TestATournamentShowsBeforeItsSocketAnswers(t *testing.T) {
	t.Parallel()
	s, p := startService(t), newPerson(t, phone)
	_, code, _ := s.organised("</script><b>Owen")
	p.beforeEachPage(`WebSocket = class { close() {} }`)
	testkit.Eventually(t, "a page with its tournament, which a slow server leaves out", func() bool {
		p.open(s.URL + "/t/" + code)
		return read[bool](p, `document.getElementById('answers').text.includes('standings')`)
	})
	p.sees("</script><b>Owen")
	p.locate("Join")
}

func TestAWrongFieldIsUnfolded(t *testing.T) {
	t.Parallel()
	p := visit(t, phone, startService(t).URL+"/t/new")
	p.click("dots)")
	p.fill("Across", "99")
	p.click("dots)")
	p.click("Create tournament")
	p.until(`document.activeElement.name === 'cols'`)
}

func TestMadeUpNamesAreReadInOnesOwnLanguageAndStayEnglishOnTheWire(t *testing.T) {
	t.Parallel()
	s, p := startService(t), newPerson(t, phone).reading("es")
	code := s.newRoom(2, 2, seats(proto.Open, proto.Open, proto.Open, proto.Open))
	p.open(s.link(code))
	p.tap("room.takeSeat", "room.addPlayer")
	p.until(`document.querySelector('dialog [name=name]').value === 'Jugador 2'`)
	p.press(kb.Enter)
	p.has(0, "dialog")
	s.seat(code, "Brave Fox")
	s.seat(code, "Brave Susan")
	p.has(4, ".player")
	room := s.room(code)
	names := read[[]string](p.tab, `[...document.querySelectorAll('.player .name')].map(e => e.innerText)`)
	if names[0] == room.Seats[0].Name || names[1] != "Jugador 2" || room.Seats[1].Name != "Player 2" || names[2] != "Zorro valiente" || names[3] != "Brave Susan" {
		t.Errorf("the page has %q for %+v", names, room.Seats)
	}
	p.expect(`[...document.querySelectorAll('.player small')].filter(e => e.title.includes(%s)).length === 1`, p.text("room.seatHost"))

	settings := proto.DefaultTournament()
	made, err := client.New(s.URL, client.Options{}).CreateTournament(t.Context(), settings)
	if err == nil {
		_, err = client.New(s.URL, client.Options{Name: "Wise Owl"}).JoinTournament(t.Context(), made.Code)
	}
	if err != nil {
		t.Fatal(err)
	}
	p.open(s.URL + "/t/" + made.Code)
	p.sees("Búho sabio")
}

func TestTheKeyboardKeepsItsPlaceThroughATakebackAndAGamesEnd(t *testing.T) {
	t.Parallel()
	s := startService(t)
	p := visit(t, desktop, s.link(s.newRoom(3, 1, openChain, seats(proto.Open, proto.Classic))))
	p.keyControl("Take a seat")
	p.keyEdge(7)
	p.keyControl("Take back")
	p.has(1, "[data-seat]")
	p.until(`document.activeElement.matches('.frame')`)
	for _, edge := range []int{7, 8, 9} {
		p.keyEdge(edge)
	}
	p.until(`document.activeElement.matches('.result')`)
	p.press(kb.Tab)
	p.expect(`document.activeElement.innerText.startsWith('Try level')`)
}
