package e2e

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/doublecross/doublecross/internal/learn/puzzles"
	"github.com/doublecross/doublecross/internal/test/testkit/redistest"
	"github.com/doublecross/doublecross/proto"
)

// twoChains has A to move, with two boxes to take or to leave, and a chain of six to come. Leaving
// them, by edge 11, wins 6–2. Taking them, by edge 7, loses 2–6.
const twoChains = `
+  +--+--+--+
|        |  |
+--+--+  +  +
         |  |
+--+--+--+  +
turn: A
`

// acceptedMoves asks for the right moves in the exercise on show, where the learner is seat 0.
const acceptedMoves = `(async goal => {
	const all = selector => [...document.querySelectorAll('.paper ' + selector)];
	const [, , width, height] = document.querySelector('.paper .drawing').getAttribute('viewBox').split(' ');
	const [cols, rows] = [width / 100 - 1, height / 100 - 1];
	const owners = Array(cols * rows).fill(-1);
	for (const {dataset} of all('[data-box]')) owners[dataset.box] = Number(dataset.owner);
	const board = {cols, rows, owners, turn: 0, drawn: all('.edge:is(.given, .drawn)').map(edge => Number(edge.dataset.edge))};
	const body = {board, goal, moves: [], hint: true};
	return (await (await appModule('core/api.js')).api('api/exercise', body)).best;
})(%s)`

// solve plays best moves in the exercise on show until it is solved.
func (p *tab) solve(pick func(edge int)) {
	p.t.Helper()
	for {
		p.until(`/Your move|Keep going|Well done/.test(document.querySelector('.feedback h2').textContent)`)
		if read[bool](p, `Boolean(document.querySelector('.feedback.solved'))`) {
			return
		}
		edge := read[[]int](p, acceptedMoves, proto.GoalBest)[0]
		pick(edge)
		p.seesEdge(edge, 0)
	}
}

// keyEdge draws an edge by keyboard.
func (p *tab) keyEdge(edge int) {
	p.t.Helper()
	p.tabUntil(`document.querySelector('.frame')`)
	for range read[int](p, `document.querySelectorAll('.paper [data-edge]').length`) {
		p.press("n")
		if read[string](p, `document.querySelector('[data-cursor]').dataset.cursor`) == strconv.Itoa(edge) {
			p.press(kb.Enter)
			return
		}
	}
	p.t.Fatalf("N never reaches edge %d", edge)
}

// keyControl presses a control by keyboard.
func (p *tab) keyControl(name string) {
	p.t.Helper()
	p.tabUntil(withArgs(findControl, []any{name}))
	p.press(kb.Enter)
}

// tabUntil presses Tab, round the page if need be, until the element that a script finds has the focus.
func (p *tab) tabUntil(element string) {
	p.t.Helper()
	p.until(element)
	for range 80 {
		if read[bool](p, `document.activeElement === `+element) {
			return
		}
		p.press(kb.Tab)
	}
	p.t.Fatalf("Tab never reaches %s", element)
}

func TestALessonAPuzzleAndADiagram(t *testing.T) {
	t.Parallel()
	s := startService(t)
	t.Run("on a phone", func(t *testing.T) {
		p := newPerson(t, phone)
		study(s, p, p.click, p.clickEdge)
	})
	t.Run("by keyboard", func(t *testing.T) {
		p := newPerson(t, desktop)
		study(s, p, p.keyControl, p.keyEdge)
	})
}

func study(s service, p *tab, press func(name string), pick func(edge int)) {
	p.open(s.URL + "/learn")
	p.sees("0 of 10 lessons done")
	p.audit("course")
	press("The double-cross")
	p.sees("Your move")
	exercise := read[proto.Course](p, `fetch('api/lessons').then(answer => answer.json())`).Lessons[3].Exercises[0]
	right := read[[]int](p, acceptedMoves, exercise.Goal)
	wrong := 0
	for slices.Contains(right, wrong) || slices.Contains(exercise.Board.Drawn, wrong) {
		wrong++
	}
	pick(wrong)
	p.sees("Not quite")
	p.sees("From there")
	p.has(0, ".paper .edge:not(.given, .drawn)") // the refutation was played to the end
	p.audit("lesson-wrong")
	press("Try again")
	p.has(0, ".paper [data-seat]")
	press("Hint")
	p.has(1, fmt.Sprintf(`[data-hint="%d"]`, right[0]))
	p.solve(pick)
	press("Next position")
	p.has(1, `.stepper .done + [aria-current="step"]`)

	p.open(s.URL + "/puzzles/" + shortestPuzzle().ID)
	p.solve(pick)
	p.has(1, ".puzzle-rating .gain")
	p.audit("puzzle-solved")
	solved, rating := read[string](p, `location.pathname`), p.puzzleRating()
	press("Next puzzle")
	p.until(`/puzzles\/./.test(location.pathname) && location.pathname !== %s`, solved)
	press("Hint")
	p.sees("your rating will fall")
	p.has(0, ".puzzle-rating .loss")
	p.has(0, "dialog button:disabled")
	press("Show the hint")
	p.sees("This one is about")
	p.has(1, ".puzzle-rating .loss")
	if after := p.puzzleRating(); rating <= 800 || after >= rating {
		p.t.Errorf("the rating went from 800 to %d by a solved puzzle, and to %d by a hint", rating, after)
	}

	press("Analysis board")
	press("Paste")
	p.tabUntil(`document.querySelector('textarea')`)
	call(p, input.InsertText, input.InsertTextParams{Text: twoChains})
	press("Open")
	p.sees("With best play: A by 4")
	p.has(9, "[data-margin]")
	p.has(1, `.tag.best[data-margin="4"]`)
	p.expect(`[...document.querySelectorAll('[data-chain]')].map(e => e.textContent).join() === '6,2'`)
	pick(7)
	p.sees("With best play: B by 4")
	press("Previous move")
	pick(11)
	p.sees("B to move")
	p.sees("With best play: A by 4")
	p.has(1, `.variation [aria-current="true"]`)
	p.audit("analysis")
}

// shortestPuzzle has the fewest free edges of those that are hard enough to raise a new rating.
func shortestPuzzle() proto.Puzzle {
	hard := slices.DeleteFunc(slices.Clone(puzzles.All()), func(p proto.Puzzle) bool { return p.Rating < puzzles.FirstRating })
	return slices.MinFunc(hard, func(a, b proto.Puzzle) int { return puzzles.Game(a).Remaining() - puzzles.Game(b).Remaining() })
}

func TestTheHomePageLeadsToTheDailyPuzzle(t *testing.T) {
	t.Parallel()
	p := visit(t, phone, startService(t).URL)
	p.has(1, ".daily .thumbnail")
	p.has(0, ".daily .stamp")
	p.click("Solve it")
	p.sees("You can win from here")
	p.sees("Daily puzzle")
	id := path.Base(read[string](p, `location.pathname`))
	if _, err := puzzles.ByID(id); err != nil {
		t.Fatalf("the address does not name the puzzle: %v", err)
	}
	p.tolerate("404")
	p.open(read[string](p, `location.href`) + "-mistyped")
	p.sees("There is nothing at this link")
}

func (p *tab) puzzleRating() int {
	p.t.Helper()
	return read[int](p, `Number(document.querySelector('.puzzle-rating b').textContent)`)
}

func TestAPositionIsSetUpLinkedAndPlayedFrom(t *testing.T) {
	t.Parallel()
	s := startService(t)
	p := visit(t, desktop, s.URL+"/analysis#size=2x2&drawn=0.0")
	p.sees("This link does not hold a position")
	p.click("Set up")
	p.choose("Rows", "2")
	p.has(17, ".paper [data-edge]")
	p.clickAt(p.boardPoint(0.5, 0.5))
	p.has(1, `[data-box="0"][data-owner="0"]`)
	p.clickAt(p.boardPoint(0.5, 0.5))
	p.has(1, `[data-box="0"][data-owner="1"]`)
	p.clickAt(p.boardPoint(2.5, 0.5))
	p.has(1, `[data-box="2"][data-owner="0"]`)
	p.clickEdge(2) // rubbing out a side frees the box
	p.has(0, `[data-box="2"]`)
	p.audit("analysis-editor")
	p.click("Analyse")

	p.clickEdge(2)
	p.click("Previous move")
	p.clickEdge(8)
	p.click("Make main line")
	p.has(1, `.move-list > [aria-current="true"]`)
	p.until(`location.hash === '#size=3x2&drawn=0.3.5.9.10.11.12&boxes=b.....&moves=8&turn=a&lines=0.8_0.2'`)
	p.do(chromedp.Reload())
	p.seesEdge(8, 0)
	p.click("Delete from here")
	p.click("Next move")
	p.seesEdge(2, 0)
	p.click("Delete from here")
	p.has(0, ".paper [data-seat], .move-list")

	p.click("Play from here")
	p.choose("Opponent", proto.Easy)
	p.click("Start the game")
	p.has(1, ".status.mine")
	room := s.room(p.code())
	drawn := slices.Sorted(slices.Values(slices.Concat(room.Drawn, room.Moves)))
	if !slices.Equal(drawn, []int{0, 3, 5, 9, 10, 11, 12}) || !slices.Equal(room.Scores, []int{0, 1}) || room.Seats[1].Bot != proto.Easy {
		t.Errorf("the game begins with edges %v and scores %v, against %+v", drawn, room.Scores, room.Seats[1])
	}
}

func TestAChanceIsNotShownAsAProof(t *testing.T) {
	t.Parallel()
	p := visit(t, phone, startService(t).URL+"/analysis#size=5x5")
	p.has(60, "[data-chance]")
	p.sees("All safe lines are about equal here")
	p.audit("analysis-chances")
	p.has(1, ".verdict.estimated")
	p.has(0, "[data-margin], .verdict.proved")
}

// smallRooms is a record of a 12x12 board that is walled into rooms of 3x2. No margin can be proved on it,
// but each room is small enough to tell who holds control: the second player.
func smallRooms() string {
	var record strings.Builder
	record.WriteString("doublecross 1\nsize: 12x12\nplayer 1: <b>Susan</b>\nplayer 2: Owen\n")
	for along := range 12 {
		for y := 2; y < 12; y += 2 {
			fmt.Fprintf(&record, "(%d,%d)-(%d,%d)\n", along, y, along+1, y)
		}
		for x := 3; x < 12; x += 3 {
			fmt.Fprintf(&record, "(%d,%d)-(%d,%d)\n", x, along, x, along+1)
		}
	}
	return record.String()
}

func TestControlIsNotShownAsAProof(t *testing.T) {
	t.Parallel()
	p := visit(t, desktop, startService(t).URL+"/analysis")
	p.has(1, ".verdict.proved")
	p.expect(`(clipboardData => {
		clipboardData.setData('text', %s);
		return dispatchEvent(new ClipboardEvent('paste', {clipboardData}));
	})(new DataTransfer())`, smallRooms())
	p.sees("B holds control")
	p.has(0, "[data-keeps]") // A is on turn
	p.clickAt(p.boardPoint(1.5, 1))
	p.sees("An edge with a dashed ring keeps control")
	p.has(1, `[data-keeps="1"]`)
	p.has(0, "[data-margin], .verdict.proved")
	p.audit("analysis-control")
}

func TestProgressFollowsAnAccountAndLeavesWithIt(t *testing.T) {
	t.Parallel()
	const signIn = `(async (route, profile) => {
		const body = JSON.stringify({handle: 'susan', password: 'a long way round'});
		const answer = await fetch(route, {method: 'POST', body, headers: {'Content-Type': 'application/json'}});
		return (await profile).signIn(await answer.json()) ?? true;
	})(%s, appModule('core/profile.js'))`
	s := startService(t)
	home := visit(t, desktop, s.URL+"/learn/taking-boxes")
	home.solve(home.clickEdge)
	read[bool](home, signIn, "api/players")
	read[bool](home, `appModule('learn/progress.js').then(progress => progress.bringProgress() ?? true)`) // as the sign-up page does
	home.click("Next position")
	home.solve(home.clickEdge)
	read[bool](home, `appModule('learn/progress.js').then(progress => progress.progressLoaded()).then(() => true)`)

	school := visit(t, desktop, s.URL+"/learn")
	school.has(10, ".stars")
	school.has(0, ".stars .won")
	read[bool](school, signIn, "api/sessions")
	school.has(2, ".stars .won")
	read[bool](school, `appModule('core/profile.js').then(profile => profile.signOut() ?? true)`)
	school.has(0, ".stars .won")

	// What the guest handed over has left the first device too.
	read[bool](home, `appModule('core/profile.js').then(profile => profile.signOut() ?? true)`)
	home.has(0, ".stepper .done")
	home.expect(`!JSON.stringify(localStorage).includes('taking-boxes')`)
}

func TestAGuestsProgressNeedsNoDatabase(t *testing.T) {
	t.Parallel()
	s := startService(t, "--redis", redistest.Start(t).URL)
	p := visit(t, phone, s.URL+"/learn/taking-boxes")
	p.solve(p.clickEdge)
	p.open(s.URL + "/learn")
	p.has(1, ".stars .won")
	p.click("Go on learning")
	p.has(1, `.stepper .done + [aria-current="step"]`)
}
