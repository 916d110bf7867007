package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// paste puts text into the field for a register, as the clipboard would.
func (p *tab) paste(text string) {
	p.t.Helper()
	p.until(`document.querySelector('.register').value = %s`, text)
}

// cardsShown returns the codes and the handles on the sheet of cards, once it has so many.
func (p *tab) cardsShown(count int) (codes, handles []string) {
	p.t.Helper()
	p.has(count, ".pupil-cards svg")
	texts := func(selector string) []string {
		return read[[]string](p, `[...document.querySelectorAll(%s)].map(e => e.textContent)`, selector)
	}
	return texts(".card-code"), texts(".pupil-cards span")
}

func (s service) byCard(card string) *client.Client {
	s.t.Helper()
	session, err := client.New(s.URL, client.Options{}).SignIn(s.t.Context(), proto.SignIn{Card: card})
	if err != nil {
		s.t.Fatal(err)
	}
	return client.New(s.URL, client.Options{Token: session.Token})
}

func TestAClassFromItsRegisterToItsTournament(t *testing.T) {
	s := startService(t)
	teacher := s.register(proto.SignUp{Handle: "Teacher"}).visit(t, desktop, s.site+"/g")
	teacher.fill("Name", "Year 5")
	teacher.click("Create")
	teacher.paste("First name\tSurname\nAnn\tBell\nBen\tCole\nBen\tCole\n")
	teacher.click("Make cards")
	cards, handles := teacher.cardsShown(3)
	teacher.click("Done")
	teacher.click("Set a task")
	teacher.click("Puzzles")
	teacher.fill("How many", "1")
	teacher.expect(`(document.querySelector('dialog form').requestSubmit(), true)`)
	teacher.sees("0 of 3 done")

	// A guest's progress stays the guest's, and nothing of one pupil's is left for the next.
	tablet := visit(t, phone, s.site+"/card")
	tablet.tolerate("401")
	tablet.until(`localStorage['doublecross.learn'] = '{"exercises":["loops/0"]}'`)
	tablet.fill("The code on your card", strings.ToLower(cards[1]))
	tablet.press(kb.Enter)
	tablet.sees("Hello, " + handles[1])
	tablet.click("Mute")
	ben := read[string](tablet, `JSON.parse(localStorage['doublecross.account']).token`)
	if progress, err := s.byCard(cards[1]).MergeProgress(t.Context(), proto.Progress{}); err != nil || len(progress.Exercises) > 0 {
		t.Errorf("the pupil's progress is %+v, %v", progress, err)
	}
	scanned := tablet.secondTab()
	scanned.open(s.site + "/card#" + cards[0])
	for _, p := range []*tab{scanned, tablet} {
		p.sees("Hello, " + handles[0])
	}
	scanned.open("about:blank")
	tablet.expect(`!JSON.stringify(localStorage).includes(%s) && localStorage['doublecross.learn']`, strings.Split(ben, ".")[0])
	testkit.Eventually(t, "the last pupil's session to end", func() bool {
		_, err := client.New(s.URL, client.Options{Token: ben}).Me(t.Context())
		return err != nil
	})

	tablet.sees("1 puzzle")
	daily, err := s.byCard(cards[0]).MergeProgress(t.Context(), proto.Progress{Solved: []string{read[string](tablet, `fetch('api/puzzles/daily').then(r => r.json()).then(p => p.id)`)}})
	if err != nil {
		t.Fatal(daily, err)
	}
	teacher.sees("1 of 3 done")

	teacher.click("New tournament")
	teacher.click("Create tournament")
	tablet.sees("You are " + handles[0])
	teacher.sees("Ann Bell")
	tablet.expect(`!document.body.innerText.includes('Ann Bell')`)
	wall := teacher.secondTab()
	link := func() string { return read[string](teacher, `document.querySelector('a[href*="/wall"]').href`) }
	wall.open(link())
	wall.sees(handles[0])
	teacher.click("Show real names on the wall")
	wall.open(link())
	wall.sees("Ann Bell")

	// Nobody else sees the tournament, until they sign in or bring the teacher's pass.
	page, _, _ := strings.Cut(link(), "/wall")
	code := page[strings.LastIndex(page, "/")+1:]
	if _, err := s.byCard(cards[2]).JoinTournament(t.Context(), code); err != nil {
		t.Fatal(err)
	}
	teacher.click("Start")
	tablet.until(`location.pathname.includes('/r/')`)
	room := read[string](tablet, `location.href`)
	wall.has(1, ".mini-board svg")
	stranger := visit(t, phone, page)
	stranger.tolerate("404")
	for i, address := range []string{page, page + "/wall", room, room + "/1"} {
		stranger.open(address)
		stranger.sees("only its class can see it")
		stranger.expect(`!document.documentElement.outerHTML.includes(%s)`, handles[0])
		stranger.saveScreenshots(fmt.Sprint("class-outside-", i))
	}
	teacher.click("Control from another device")
	teacher.has(1, "dialog .invite input")
	stranger.open(read[string](teacher, `document.querySelector('dialog .invite input').value`))
	stranger.sees(handles[0])
	stranger.click("Pause")
	stranger.sees("Resume")

	projector := visit(t, desktop, page+"/wall")
	projector.until(`(document.querySelector('main a[href^=signin]').click(), true)`)
	projector.fill("Handle", "Teacher")
	projector.fill("Password", "a long enough password")
	projector.press(kb.Enter)
	projector.has(1, ".mini-board svg")
	projector.until(`(localStorage.removeItem('doublecross.account'), dispatchEvent(new Event('storage')))`) // as when another tab signs out
	projector.sees("only its class can see it")
}

func TestAClubPlansAWeeklyLeague(t *testing.T) {
	s := startService(t)
	leader := s.register(proto.SignUp{Handle: "Susan"}).visit(t, desktop, s.site+"/g")
	leader.click("Club")
	leader.fill("Name", "Dots")
	leader.click("Approve whoever joins")
	leader.click("Create")
	leader.sees("Club code")
	owen := s.register(proto.SignUp{Handle: "Owen"}).visit(t, phone, read[string](leader, `location.href`))
	owen.click("Ask to join")
	owen.sees("You have asked to join")
	leader.click("Approve")
	leader.click("Challenge Owen")
	leader.click("Close")

	leader.click("New tournament")
	leader.click("Round robin")
	leader.click("dots)")
	leader.choose("Clock", "3d")
	leader.click("Every week")
	leader.expect(`(e => (e.value = %s, e.dispatchEvent(new Event('input'))))(document.querySelector('[name=startsAt]'))`,
		time.Now().Add(48*time.Hour).Format("2006-01-02T15:04"))
	leader.click("Create tournament")
	leader.click("Join")
	owen.until(`(document.querySelector('.tournament-list a').click(), true)`)
	owen.sees("League")
	owen.click("Join")
	owen.sees("Your games will appear on your home page")
	leader.click("Start")
	leader.sees("The next one")

	owen.has(1, ".place .pairings a")
	game := read[string](owen, `document.querySelector('.place .pairings a').href`)
	leader.open(game)
	owen.open(s.site + "/account")
	owen.click("Begin a holiday")
	owen.sees("Days left: 23")
	leader.sees("Owen is on holiday until")
}

func walkGroups(w walker) {
	w.page("groups-guest", "/g", "main .button")
	w.page("card", "/card", "main form")
	w.expect(`localStorage['doublecross.account'] = JSON.stringify(%s)`, w.s.register(proto.SignUp{Handle: "Susan"}).session)
	create := func(kind, name string) {
		w.open(w.s.URL + "/g")
		w.tap(kind)
		w.fill(w.text("event.name"), name)
		w.look("groups-"+strings.TrimPrefix(kind, "group."), "main form")
		w.tap("group.create")
	}
	create("group.club", "Dots")
	w.look("club", ".invite")
	w.tap("event.new")
	w.look("club-tournament", "[name=startsAt]")
	create("group.class", "Year 5")
	w.look("class-empty", ".register")
	w.paste("Ann Bell\nسارة الخطيب\nMaximilian Featherstonehaugh")
	w.tap("group.makeCards")
	cards, _ := w.cardsShown(3)
	w.look("cards", ".pupil-cards")
	w.tap("group.done")
	for i, kind := range []string{"group.lesson", "app.puzzles", "group.level"} {
		w.tap("group.setTask")
		w.until(`document.querySelector('dialog option')`)
		w.expect(`(document.querySelectorAll('dialog [type=radio]')[%s].click(), true)`, i)
		w.look("task-"+kind, "dialog[open]")
		w.expect(`(document.querySelector('dialog form').requestSubmit(), true)`)
		w.has(2+i, ".class-grid thead th")
	}
	w.look("class", ".class-grid")
	w.dialog("class-settings", "app.settings")
	w.dialog("teacher", "group.addTeacher")
	w.expect(`(document.querySelector('.class-grid tbody button').click(), true)`)
	w.dialog("pupil")
	w.open(w.s.URL + "/card#" + cards[0])
	w.until(`document.querySelector('[name=card]').value && (document.querySelector('main form').requestSubmit(), true)`)
	w.look("homework", ".homework li")
}
