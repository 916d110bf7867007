package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

func TestAPlayerWhoIsLetBackInReturnsToTheirSeat(t *testing.T) {
	t.Parallel()
	s, p := startService(t), newPerson(t, phone)
	owner := s.register(proto.SignUp{Handle: "Owen"})
	room, err := owner.Create(t.Context(), proto.DefaultSettings())
	if err != nil {
		t.Fatal(err)
	}
	owen := owner.join(s, room.Code)
	owen.do(proto.Command{Type: proto.CmdSit})
	p.open(s.link(room.Code))
	p.takeSeat("Susan")
	p.has(1, ".paper")
	susan := s.room(room.Code).Seats[1].Player

	owen.do(proto.Command{Type: proto.CmdRemove, Player: susan})
	p.sees("You are no longer in this room")
	owen.do(proto.Command{Type: proto.CmdReadmit, Player: susan})
	owen.draw(0, 0)
	p.has(1, ".status.mine")
	p.draw(1)
}

func TestACallThatAReloadSilencedSoundsAtTheFirstTouch(t *testing.T) {
	t.Parallel()
	s, p := startService(t), newPerson(t, phone)
	s.duel(p, 3, 3, func(s *proto.Settings) { s.AwayAfter = 0 })
	p.beforeEachPage(countSounds + `;
		const activation = {hasBeenActive: false};
		Object.defineProperty(navigator, 'userActivation', {value: activation});
		addEventListener('pointerup', () => { activation.hasBeenActive = true })`)
	p.open(s.URL + "/learn")
	p.sees("Your turn") // The card says so only once the room has seen the player go.
	p.expect(`notes === 0`)
	p.click("Menu")
	p.until(`notes > 0`)
}

func TestATableThatFillsCallsWhoeverLeftIt(t *testing.T) {
	t.Parallel()
	s, p := startService(t), newPerson(t, phone)
	code := s.newRoom(2, 2)
	p.beforeEachPage(countSounds)
	p.open(s.link(code))
	p.takeSeat("Susan")
	p.click("Doublecross")
	s.until(code, func(room proto.Room) bool { return !room.Seats[0].Connected })
	s.seat(code, "Owen")
	p.sees("Your game with Owen is waiting for you")
	p.until(`notes > 0`)
}

func TestAPupilWhoseSignInEndedIsTold(t *testing.T) {
	t.Parallel()
	s := startService(t)
	teacher := s.register(proto.SignUp{Handle: "Teacher"})
	class, err := teacher.CreateGroup(t.Context(), proto.GroupSettings{Name: "Year 5", Kind: proto.Class})
	if err != nil {
		t.Fatal(err)
	}
	p := newPerson(t, phone)
	p.tolerate("401")
	p.open(s.URL + "/card")
	const post = `fetch(%s, {method: 'POST', headers: {Authorization: %s}, body: JSON.stringify(%s)}).then(r => r.json())`
	group, bearer := "api/groups/"+class.Code, "Bearer "+teacher.session.Token
	ann := read[proto.PupilList](p, post, group+"/pupils", bearer, proto.Register{Names: []string{"Ann"}}).Pupils[0]
	p.fill("The code on your card", ann.Card)
	p.press("\r")
	p.sees("Hello, " + ann.Handle)
	p.expect(`void `+post+` ?? true`, group+"/cards", bearer, proto.CardOrder{Replace: ann.Player})
	p.sees("You have been signed out. Use your card again")
}

func TestAGuestInASlowTournamentGetsAKeepsake(t *testing.T) {
	t.Parallel()
	s := startService(t)
	settings := proto.DefaultTournament()
	settings.Game.Days = 3
	made, err := client.New(s.URL, client.Options{}).CreateTournament(t.Context(), settings)
	if err != nil {
		t.Fatal(err)
	}
	p := visit(t, phone, s.URL+"/t/"+made.Code)
	p.fill("Your name", "Susan")
	p.click("Join")
	p.until(`document.cookie.includes('doublecross.guest')`)
}

func TestThePodiumBreaksNoWord(t *testing.T) {
	t.Parallel()
	s := startService(t)
	organiser, code, _ := s.organised("Konstantinopoulos", "Maximiliana Wolkenstein-Berg")
	organiser.order(t, code, proto.StartTournament, proto.Order{})
	game := (&lesson{service: s, code: code}).now().Games[0]
	organiser.order(t, code, proto.CorrectResult, proto.Order{Room: game.Room, Winners: game.Players[:1]})
	organiser.order(t, code, proto.EndTournament, proto.Order{})
	p := newPerson(t, desktop)
	for d, page := range map[device]string{{"narrow", 320, 640, true}: "", desktop: "", projectors[0]: "/wall"} {
		p.use(d)
		p.open(s.URL + "/t/" + code + page)
		p.has(2, ".podium bdi")
		p.expect(`document.fonts.ready.then(() => [...document.querySelectorAll('.podium bdi')].every(({firstChild: text}) =>
			[...text.data.matchAll(/\w+/g)].every(word => {
				const range = new Range();
				range.setStart(text, word.index);
				range.setEnd(text, word.index + word[0].length);
				return range.getClientRects().length === 1;
			})))`)
	}
}

func TestTheKeyboardStartsAtTheTopOfAPageThatHadToLoad(t *testing.T) {
	t.Parallel()
	s := startService(t)
	organiser, code, _ := s.organised("Owen")
	p := visit(t, desktop, s.URL+"/t/"+code)
	p.fill("Your name", "Susan")
	p.click("Join")
	p.sees("You are in")
	organiser.order(t, code, proto.StartTournament, proto.Order{})
	p.until(`document.activeElement.matches('.frame')`)
	p.resign()
	p.click("Stay")
	p.click("Review")
	p.until(`document.querySelector('.paper') && location.pathname.endsWith('/1') && document.activeElement.matches('main:not(.game)')`)
	p.click("Tournaments")
	p.until(`document.querySelector(%s)?.click() ?? location.pathname.endsWith(%s)`, `main a[href="t/`+code+`"]`, code)
	p.until(`document.activeElement.matches('main.tournament')`)
}

func TestTheAddressNeverLosesAnAnalysis(t *testing.T) {
	t.Parallel()
	p := visit(t, desktop, startService(t).URL+"/analysis#size=2x2")
	p.clickEdge(7)
	p.has(1, ".move-list button")
	p.expect(`new Promise(later => setTimeout(later)).then(() => location.hash.includes('moves=7'))`)
	p.click("Analysis")
	p.do(chromedp.Reload())
	p.has(1, ".move-list button")
}

func TestTVDoesNotTurnToAGameInWhichNobodyMoves(t *testing.T) {
	t.Parallel()
	s, p := startService(t), newPerson(t, desktop)
	code := s.newRoom(2, 2, public, seats(proto.Open, proto.Easy))
	s.connect(code, client.Options{Name: "Ada"}).do(proto.Command{Type: proto.CmdSit})
	// The lobby marks a game as idle only after a minute, so the page is told so sooner.
	p.beforeEachPage(`window.idle = true; window.listed = 0;
		const parse = JSON.parse;
		const mark = (key, value) => key === 'playing' && value.map ? value.map(game => (listed++, {...game, idle})) : value;
		JSON.parse = text => parse(text, mark);
		Response.prototype.json = function () { return this.text().then(JSON.parse) }`)
	p.open(s.URL + "/tv")
	p.until(`listed > 0`)
	p.sees("Start a bot match")
	p.expect(`!(idle = false)`)
	p.sees("Ada’s turn")
}
