package e2e

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/internal/test/testkit/redistest"
	"github.com/doublecross/doublecross/proto"
)

func TestBrowserTerminalBotAndSpectatorPlayAWholeGameOnRedis(t *testing.T) {
	t.Parallel()
	s := startService(t, "--redis", redistest.Start(t).URL)

	susan := visit(t, desktop, s.URL)
	susan.fill("Your name", "Susan")
	susan.click("Set up a game")
	susan.click("3×3")
	susan.click("3")
	susan.choose("Seat 3", proto.Classic)
	susan.click("Create room")
	susan.sees("Waiting for 1 more player")
	code, link := susan.code(), read[string](susan, `document.querySelector('[aria-label="Invite link"]').value`)

	spectator := visit(t, phone, link)
	spectator.sees("Susan")

	terminal := exec.CommandContext(t.Context(), testkit.Binary(t, "client"), "join", link, "--name", "Owen", "--config", t.TempDir())
	keyboard, err := terminal.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	owen := testkit.Start(t, terminal)

	var room proto.Room
	for played := -1; ; played = len(room.Moves) {
		testkit.Eventually(t, "a person's turn, or the end", func() bool {
			room = s.room(code)
			return room.Status == proto.Finished || len(room.Moves) > played && (room.Turn == 0 || room.Turn == 1)
		})
		if room.Status == proto.Finished {
			break
		}
		position, err := room.Replay()
		if err != nil {
			t.Fatal(err)
		}
		edge := position.Free()[0]
		if room.Turn == 0 {
			susan.has(len(room.Moves), "[data-seat]")
			susan.draw(edge)
			continue
		}
		from, to := room.Size().Edge(edge).Points()
		if _, err := fmt.Fprintf(keyboard, "%d %d\n%d %d\n", from.X, from.Y, to.X, to.Y); err != nil {
			t.Fatal(err)
		}
	}

	if movers := slices.Compact(slices.Sorted(slices.Values(room.Movers))); len(room.Moves) != 24 || len(movers) != 3 {
		t.Fatalf("the game had %d moves, by seats %v", len(room.Moves), movers)
	}
	winner := room.Seats[room.Winners[0]].Name
	for _, p := range []*tab{susan, spectator} {
		p.seesRoom(room)
		p.until(`document.querySelector('h2.status').textContent.includes(%s)`, winner)
	}
	susan.sees("1 watching")
	status, lines := owen.Wait(), strings.Split(strings.TrimSpace(owen.Output()), "\n")
	if last := lines[len(lines)-1]; status != 0 || !strings.Contains(last, winner) {
		t.Errorf("the terminal ended with status %d and %q, want 0 and the winner, %s", status, last, winner)
	}
}

// seesRoom waits until every edge, box and score on the page is as the server has it.
func (p *tab) seesRoom(room proto.Room) {
	p.t.Helper()
	movers := slices.Repeat([]int{-1}, room.Size().Edges())
	for ply, edge := range room.Moves {
		movers[edge] = room.Movers[ply]
	}
	p.until(`String([...document.querySelectorAll('[data-edge]')].map(e => e.dataset.seat ?? -1)) === String(%s)`, movers)
	p.expect(`%s.every((seat, box) => seat === Number(document.querySelector('[data-box="' + box + '"]')?.dataset.owner ?? -1))`, room.Owners)
	p.expect(`String([...document.querySelectorAll('.score')].map(e => e.textContent)) === String(%s)`, room.Scores)
}

func TestTurnsResultRematchAndTally(t *testing.T) {
	t.Parallel()
	s, susan := startService(t), newPerson(t, desktop)
	susan.beforeEachPage(`window.notes = 0; OscillatorNode.prototype.start = () => notes++; OscillatorNode.prototype.stop = () => {}`)
	owen := s.duel(susan, 2, 1, timed)
	code := susan.code()
	susan.until(`document.title.includes('Your turn')`)
	susan.until(`document.querySelector('.clock.running').textContent.startsWith('9:')`)

	susan.draw(0)
	susan.until(`document.title.includes('Owen’s turn')`)
	susan.hears("Owen’s turn")
	susan.clickEdge(1)
	susan.sees("It is not your turn")
	susan.expect(`!(notes = 0)`)
	owen.draw(1, 2)
	susan.until(`notes > 0`)
	susan.has(1, ".status.mine")
	susan.expect(`!document.querySelector('.toast')`)

	susan.click("Mute")
	susan.locate("Unmute")
	susan.expect(`!(notes = 0)`)
	susan.draw(4)
	owen.draw(3, 5, 1)
	susan.seesEdge(1, 1)
	susan.has(2, ".halo")
	susan.expect(`getComputedStyle(document.querySelector('.capture')).animationName === 'capture'`)
	susan.prefer("prefers-reduced-motion", "reduce")
	susan.expect(`getComputedStyle(document.querySelector('.capture')).animationName === 'none'`)
	susan.draw(3)
	owen.draw(6, 6)
	susan.sees("Owen wins")
	susan.sees("All boxes taken, 2–0")
	susan.hears("Owen wins")
	susan.expect(`notes === 0`)
	susan.has(1, fmt.Sprintf(`.result a[href="r/%s/1"]`, code))

	owen.do(proto.Command{Type: proto.CmdRematch, Game: new(1)})
	susan.click("Accept rematch")
	susan.sees("Owen’s turn")
	susan.has(0, "[data-seat]")
	susan.sees("1 win")
	susan.has(1, fmt.Sprintf(`.earlier a[href="r/%s/1"]`, code))

	susan.menu("Resign")
	susan.click("Cancel")
	susan.has(0, "dialog")
	owen.draw(0, 0)
	susan.menu("Resign")
	susan.click("Resign")
	susan.sees("Susan resigned")
	susan.sees("2 wins")

	susan.menu("Leave")
	susan.has(1, fmt.Sprintf(`#mine a[href="r/%s/2"]`, code))
	susan.sees("Lost")
	if seat := s.room(code).Seats[0]; !seat.Left {
		t.Errorf("after leaving, the seat is %+v", seat)
	}
}

func TestTwoPeopleShareADevice(t *testing.T) {
	t.Parallel()
	s := startService(t)
	first := visit(t, tablet, s.link(s.newRoom(1, 1)))
	first.takeSeat("Susan")
	second := first.secondTab()
	second.open(s.link(first.code()))
	second.click("Add a player on this device")
	second.fill("Their name", "Owen")
	second.click("Add player")
	for edge, p := range []*tab{first, second, second, first} {
		p.sees([]string{"Susan’s turn", "Owen’s turn"}[edge%2])
		p.draw(edge)
	}
	second.sees("Owen wins")
}

func TestASpectatorStepsBackWhileTheGameGoesOn(t *testing.T) {
	t.Parallel()
	s := startService(t)
	code := s.newRoom(3, 3)
	susan, owen := s.seat(code, "Susan"), s.seat(code, "Owen")
	susan.draw(0, 0)
	owen.draw(1, 5)
	p := visit(t, desktop, s.link(code))
	p.has(2, "[data-seat]")
	p.click("Step back")
	p.sees("Move 1 of 2")
	susan.draw(2, 9)
	p.sees("Move 1 of 3")
	p.has(1, "[data-seat]")
	p.press(kb.ArrowLeft)
	p.has(0, "[data-seat]")
	p.hears("Move 0 of 3")
	p.click("Back to live")
	owen.draw(3, 11)
	p.seesRoom(s.room(code))

	// Keys can come faster than frames, and real ones cannot be made to.
	read[any](p, `(async () => {
		for (let i = 0; i < 3; i++) {
			dispatchEvent(new KeyboardEvent('keydown', {key: 'ArrowLeft'}));
			await scheduler.yield();
		}
	})()`)
	p.sees("Move 1 of 4")
}

func TestMovesAreHeardWhileADialogIsOpen(t *testing.T) {
	t.Parallel()
	s := startService(t)
	code := s.newRoom(3, 3)
	susan, _ := s.seat(code, "Susan"), s.seat(code, "Owen")
	p := visit(t, desktop, s.link(code))
	p.hears("Susan’s turn")
	p.menu("How to play")
	p.has(1, "dialog[open] .announcements:empty")
	susan.draw(0, 0)
	p.hears("Susan drew 0 0 to 1 0")
}

func TestNamesAndChatStayText(t *testing.T) {
	t.Parallel()
	const name, line = `<img src=x>`, `<b>hi</b> &amp; <script>x</script>`
	s := startService(t)
	code := s.newRoom(2, 2)
	s.seat(code, name).do(proto.Command{Type: proto.CmdChat, Text: line})
	p := visit(t, desktop, s.link(code))
	p.takeSeat("Susan")
	p.fill("Message", "<i>hello</i>")
	p.press(kb.Enter)
	p.sees(name + " " + line)
	p.sees("Susan <i>hello</i>")
	p.has(0, "main :is(img, b, script), .lines i")

	p.tolerate("Content Security Policy")
	p.expect(`document.head.appendChild(Object.assign(document.createElement('style'), {textContent: '* {color: red}'})).sheet === null`)
}

func TestRefusalsAreWordedByTheCatalogueAndNotByTheServer(t *testing.T) {
	t.Parallel()
	s, p := startService(t), newPerson(t, desktop)
	p.beforeEachPage(`const realFetch = fetch;
		const texts = {rules: {rated_needs_account: 'a text for a command'}, invalid: {rated_size: 'a text with {side}'}};
		fetch = async (url, init) => {
			const area = texts[/(\w+)\.json$/.exec(url)?.[1]];
			return area ? Response.json(area) : realFetch(url, init);
		}`)
	settings := proto.DefaultSettings()
	settings.Rated, settings.Days = true, 1
	room, err := s.register(proto.SignUp{Handle: "Ada"}).Create(t.Context(), settings)
	if err != nil {
		t.Fatal(err)
	}
	p.open(s.link(room.Code))
	p.click("Take a seat")
	p.sees("A text for a command.")

	p.tolerate("400")
	settings.Cols = 1
	got := read[string](p, `appModule('core/api.js').then(({api}) => api('api/rooms', %s)).catch(refusal => refusal.message)`, settings)
	if got != "a text with 4" {
		t.Errorf("a request was refused with %q", got)
	}
}
