package e2e

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
)

// offeredTwo leaves seat 0 a choice: take the two boxes on the right, or leave them and get the
// chain of six.
func offeredTwo(s *proto.Settings) {
	s.Position = &proto.Position{First: 1, Moves: []int{8, 10, 15, 5, 2, 12, 1, 4, 21, 20, 9, 3, 16}}
}

func (p *tab) seesMove(ply string) {
	p.t.Helper()
	p.until(`document.querySelector('.counter b').textContent === %s`, ply)
}

func TestFromALostGameThroughItsReviewToAWin(t *testing.T) {
	t.Parallel()
	s, p := startService(t), newPerson(t, desktop)
	owen := s.duel(p, 4, 2, offeredTwo)
	lost := p.code()
	for _, edge := range []int{7, 11, 0} {
		p.draw(edge)
	}
	owen.draw(16, 13, 14, 6, 19, 18, 17)
	p.sees("Owen wins")

	p.click("Review")
	p.sees("Decided at move 14")
	p.sees("Leave the last two boxes of a chain")
	p.has(1, `.deciding [data-ply="13"]`)
	p.sees("One thing for Susan to learn")
	p.has(1, `.takeaway a[href="learn/double-cross"]`)
	p.sees("2 of 3 proved moves were best")
	p.audit("review-story")

	p.click("Show me")
	p.sees("Next: move 14")
	p.sees("Susan turned a win into a loss")
	p.sees("Taking both boxes gave up control. It was better to leave them. That way you could win.")
	p.sees("With best play: Susan by 4")
	p.has(1, `[data-played="7"]`)
	p.has(1, `[data-better="11"]`)
	p.has(9, "[data-margin]")
	p.has(1, `.tag.better[data-margin="4"]`)
	p.has(1, `.tag.played[data-margin="-4"]`)
	p.expect(`[...document.querySelectorAll('[data-chain]')].map(e => e.textContent).join() === '6,2'`)
	p.click("This position in words")
	p.sees("3 2 to 4 2")
	p.audit("review-mistake")
	p.until(`location.hash === '#13'`)

	// The second line follows the first by itself.
	p.use(phone)
	p.click("Show me both lines")
	p.until(`document.querySelector('.line-controls') && document.querySelector('.paper').getBoundingClientRect().top > -1`)
	p.sees("Owen wins 6–2")
	p.has(1, `[data-played="7"]`)
	p.sees("Susan wins 6–2")
	p.has(1, `[data-better="11"]`)
	p.audit("review-lines")
	p.click("Back to the game")
	p.has(13, ".paper [data-seat]")
	p.use(desktop)

	p.click("Learn from your mistakes")
	p.sees("At move 14, Susan drew")
	p.solve(p.clickEdge)
	p.click("Back to the review")
	p.click("Show me")

	p.click("Try again from here")
	p.until(`!location.pathname.includes(%s)`, lost)
	retry := p.code()
	p.draw(11)
	for range 6 {
		p.has(1, ".status.mine")
		p.draw(edgeThatScores(t, s.room(retry)))
	}
	p.sees("Susan wins")
	if room := s.room(retry); !slices.Equal(room.Scores, []int{6, 2}) || room.Seats[1].Bot != proto.Master {
		t.Errorf("the second try ended %v against %+v", room.Scores, room.Seats[1])
	}
}

func edgeThatScores(t *testing.T, room proto.Room) int {
	t.Helper()
	g, err := room.Replay()
	if err != nil {
		t.Fatal(err)
	}
	for _, edge := range g.Free() {
		if move, _ := g.Clone().Play(edge); len(move.Boxes) > 0 {
			return edge
		}
	}
	t.Fatalf("nothing to take after %v", room.Moves)
	return game.None
}

// openImport opens the dialog from the home page, once the lists above its button have stopped moving it.
func (p *tab) openImport() {
	p.t.Helper()
	p.listsLoaded()
	p.click("Open a game record")
}

// pickFile chooses a file in the page's file input, and returns where it is.
func (p *tab) pickFile(content []byte) (path string) {
	p.t.Helper()
	path = filepath.Join(p.t.TempDir(), "game")
	if err := os.WriteFile(path, content, 0o600); err != nil {
		p.t.Fatal(err)
	}
	p.has(1, "[type=file]")
	field := call(p, runtime.Evaluate, runtime.EvaluateParams{Expression: `document.querySelector('[type=file]')`})
	call(p, dom.SetFileInputFiles, dom.SetFileInputFilesParams{Files: []string{path}, ObjectID: field.Result.ObjectID})
	return path
}

func TestAnImportedGameIsSteppedThroughEveryWay(t *testing.T) {
	t.Parallel()
	s := startService(t)
	p := visit(t, desktop, s.URL)
	p.tolerate("400")
	p.openImport()
	p.pickFile([]byte("2,2\n(0, 0) - (1, 1)\n"))
	p.sees("Line 2: illegal edge: (0,0)-(1,1) is diagonal")
	p.pickFile([]byte(strings.Repeat(" ", proto.MaxRecordBytes+1)))
	p.sees("too large")
	p.pickFile([]byte("[0, 1, 4, 5, 6, 8, 9, 11, 7, 2, 3, 10]"))
	p.fill("Size in boxes", "2×2")
	p.audit("import")
	p.click("Open")

	// The first eight moves make a loop, move 9 opens it, and the last three take it.
	p.sees("Player 2 wins")
	p.seesMove("12")
	p.do(chromedp.KeyEvent(kb.ArrowLeft, chromedp.KeyModifiers(chromedp.ModifierShift)))
	p.seesMove("9")
	p.click("Previous move")
	p.hears("Move 8 of 12: Player 2 drew 2 1 to 2 2")
	p.has(1, `.chain.loop[data-chain="4"]`)
	p.has(8, ".paper [data-seat]")
	p.click("Chains and loops")
	p.has(0, ".chain")
	p.press(kb.Home + kb.ArrowRight)
	p.seesMove("1")
	p.click("Move") // the middle of the slider
	p.seesMove("6")
	p.until(`location.hash === '#6'`)

	p.do(chromedp.Reload())
	p.seesMove("6")
	p.press(kb.End)
	p.click("Previous turn")
	p.click("Play")
	p.seesMove("12")
	p.expect(`(URL.createObjectURL = file => (window.saved = file, ''), HTMLAnchorElement.prototype.click = () => {}, true)`)
	p.click("Download")
	p.until(`window.saved`)
	if text := read[string](p, `saved.text()`); !strings.Contains(text, "result: player 2 won 0-4") {
		t.Errorf("the download is\n%s", text)
	}
}

func TestWhatIsNotProvedIsNotPassedOffAsProved(t *testing.T) {
	t.Parallel()
	s := startService(t)
	p := visit(t, phone, s.URL)
	p.openImport()
	p.fill("Or paste it", smallRooms())
	p.click("Open")
	p.sees("An unfinished game")
	p.sees("<b>Susan</b>")
	p.sees("Too open to prove")
	p.sees("No move could be proved")
	p.has(1, ".unproved")
	p.sees("Owen holds control")
	p.has(1, ".plot .held.seat-1")
	p.has(0, ".plot .proof, .verdict.proved, [data-margin]")
	p.audit("review-unproved")
}

func TestOnlyAFinishedGameOfTwoGetsTheEngine(t *testing.T) {
	t.Parallel()
	s, p := startService(t), newPerson(t, phone)
	owen := s.duel(p, 4, 2, offeredTwo)
	live := p.code()
	p.open(s.link(live) + "/1")
	p.sees("Still being played")
	p.has(0, ".verdict, .chain, [data-margin], .try-again")
	owen.do(proto.Command{Type: proto.CmdResign, Game: new(1)})

	bots := s.newRoom(4, 4, seats(proto.Classic, proto.Easy, proto.Classic))
	p.open(s.link(bots))
	p.click("Replay")
	p.has(3, ".plot .tally")
	p.click("Move")
	p.seesMove("20")
	p.until(`document.querySelector('.chain')`)
	p.has(0, ".verdict, [data-margin]")
	p.audit("replay-of-three")

	p.tolerate("404")
	p.open(s.link(live) + "/7")
	p.sees("There is no such game")
}

func TestARefusedRecordDoesNotSpoilTheNext(t *testing.T) {
	t.Parallel()
	const good = "doublecross 1\nsize: 1x1\n(0,0)-(1,0)\n"
	p := visit(t, phone, startService(t).URL)
	p.tolerate("400")
	p.openImport()
	path := p.pickFile([]byte(strings.Replace(good, "(1,0)", "(1,1)", 1)))
	p.sees("is diagonal")
	if err := errors.Join(os.WriteFile(path, []byte(good), 0o600), os.Chtimes(path, time.Time{}, time.Now().Add(time.Minute))); err != nil {
		t.Fatal(err)
	}
	p.click("Open")
	p.sees("The file has changed since you chose it")
	p.has(1, "[type=file]:focus")

	p.pickFile([]byte("0 1 2"))
	p.fill("Size in boxes", "5y5")
	p.click("Open")
	p.sees("is not a size")
	p.pickFile([]byte(good))
	p.sees("An unfinished game")
}

func TestTheReviewBlamesNobodyForMovesThatTheyDidNotMake(t *testing.T) {
	t.Parallel()
	s, p := startService(t), newPerson(t, desktop)

	// Owen's last inherited move is a mistake, and Susan resigns the won game that it left her.
	s.duel(p, 4, 2, offeredTwo)
	p.menu("Resign")
	p.click("Resign")
	p.click("Review")
	p.sees("You resigned too soon")
	p.sees("You did not play on, but were winning by 4")
	p.sees("The first 13 moves came with the starting position")
	p.sees("Every move is proved")
	p.has(0, ".deciding li")
	for ply := 12; ply >= 0; ply-- {
		p.press(kb.ArrowLeft)
		p.seesMove(strconv.Itoa(ply))
		p.sees("Nobody in this game chose it")
		p.has(0, "[data-played]")
	}
	p.hears("Move 12 of 13: 3 0 to 4 0, from the starting position")
}

func TestAnAmbiguousFileOffersItsOtherReading(t *testing.T) {
	t.Parallel()
	p := visit(t, phone, startService(t).URL)
	p.openImport()
	p.fill("Or paste it", "3,3\n(1, 0) - (1, 1)\n(1, 1) - (2, 1)")
	p.click("Open")
	p.sees("3×3 boxes (4×4 dots)")
	p.sees("If it came from Dabble, it is a game on 2×2 boxes")
	p.click("Read it as Dabble’s")
	p.sees("2×2 boxes (3×3 dots)")
	p.seesEdge(0, 0)
	p.seesEdge(7, 1)

	p.click("Previous move")
	p.click("Analyse")
	p.sees("B to move")
	p.has(2, ".move-list button")

	// A diagram is no game, and opens on the analysis board.
	p.tolerate("400")
	p.click("Doublecross")
	p.openImport()
	p.fill("Or paste it", twoChains)
	p.click("Open")
	p.sees("With best play: A by 4")
}

func TestAStandInsMovesAreNotThePlayers(t *testing.T) {
	t.Parallel()
	s := startService(t)
	code := s.newRoom(2, 1, seats(proto.Open, proto.Open), func(settings *proto.Settings) { settings.AwayAfter = 1 })
	susan, owen := s.seat(code, "Susan"), s.seat(code, "Owen")
	susan.draw(0, 0)
	owen.Close()
	susan.draw(2)
	susan.do(proto.Command{Type: proto.CmdResign, Game: new(1)})

	p := visit(t, phone, s.link(code)+"/1")
	p.sees("A bot played 1 move for Owen")
	p.until(`document.querySelector('.player.seat-0 small').textContent === 'resigned'`)
	p.until(`document.querySelector('[type=range]').ariaValueText.startsWith('Move 2 of 2: Owen’s stand-in drew')`)
}

func TestTheReplaySaysWhoRanOutOfTimeAndWhatHelpThereWas(t *testing.T) {
	t.Parallel()
	s := startService(t)
	helped := s.newRoom(2, 1, seats(proto.Open, proto.Easy))
	susan := s.seat(helped, "Susan")
	susan.draw(0, 0)
	susan.draw(2)
	susan.do(proto.Command{Type: proto.CmdTakeback, Game: new(1)})
	susan.do(proto.Command{Type: proto.CmdHint, Game: new(1), Ply: new(0)})
	susan.do(proto.Command{Type: proto.CmdResign, Game: new(1)})
	p := visit(t, desktop, s.link(helped)+"/1")
	p.sees("There was 1 takeback in this game")
	p.sees("A hint was taken in this game")

	timed := s.newRoom(2, 1, seats(proto.Open, proto.Easy, proto.Easy), func(settings *proto.Settings) { settings.Clock = &proto.Clock{Initial: 1} })
	owen := s.seat(timed, "Owen")
	owen.draw(0, 0)
	testkit.Eventually(t, "the game to end", func() bool { return owen.Room().Status == proto.Finished })
	p.open(s.link(timed) + "/1")
	p.until(`document.querySelector('.player.seat-0 small').textContent === 'ran out of time'`)
	p.stopsSeeing("resigned")
}
