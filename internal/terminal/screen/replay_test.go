package screen

import (
	"bytes"
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/learn/review"
	"github.com/doublecross/doublecross/internal/terminal/study"
	"github.com/doublecross/doublecross/internal/test/testkit"
)

// replayOf returns the page of a replay, with no review under way.
func replayOf(t *testing.T, rec record.Record, width int) *replay {
	t.Helper()
	r := &replay{app: &app{ctx: t.Context(), width: width, height: 24}, played: study.FromFile(record.Reading{Record: rec}), report: review.NewReport(rec.Game), margins: true}
	r.ply = rec.Game.Ply()
	r.open(r, false)
	return r
}

func TestTheReplayStepsAndShowsItsReview(t *testing.T) {
	text, _ := os.ReadFile("../study/testdata/lost.dots")
	rec, err := record.Read(bytes.NewReader(text), record.Options{})
	if err != nil {
		t.Fatal(err)
	}
	r := replayOf(t, rec.Record, 80)
	if err := r.played.Review(t.Context(), testkit.Patience, r.report.Add); err != nil {
		t.Fatal(err)
	}
	var plies []int
	for _, key := range "lkkhjghlGp" {
		typeKeys(r.app, string(key))
		plies = append(plies, r.ply)
	}
	if want := []int{12, 6, 3, 2, 3, 0, 0, 1, 12, 3}; !slices.Equal(plies, want) {
		t.Errorf("went to %v, want %v", plies, want)
	}
	wantShown(t, r.app, "Best play: Susan wins by 4", "o better (3,2)-(4,2)", "Taking both boxes", "Chains: 6, 2", "-8", "t try again", "? help")

	typeKeys(r.app, "sG")
	wantShown(t, r.app, "Played: (3,1)-(4,1)", "Better: (3,2)-(4,2)", "9 of 9 moves")
	if !regexp.MustCompile(`Susan +2 +Susan +6`).MatchString(shown(r.app)) {
		t.Errorf("the lines do not end 2-6 and 6-2:\n%s", shown(r.app))
	}
	wantFits(t, r.app)
	typeKeys(r.app, "qu")
	wantShown(t, r.app, "turned a win into a loss", "Susan: 3 of 4 proved moves best.", "Take the lesson: The double-cross", "Practise the mistakes of Susan")
	typeKeys(r.app, "q")

	// A step that is already on its way does nothing once autoplay has been stopped.
	r.commands = nil
	r.toggleAutoplay()
	r.commands[0]().(func())()
	r.toggleAutoplay()
	if r.commands[1]().(func())(); r.ply != 4 {
		t.Errorf("one step of autoplay went to %d", r.ply)
	}
	wantFits(t, r.app)
	typeKeys(r.app, "?")
	wantShown(t, r.app, "try again from here")
}

func TestALargeReplayScrollsAndANarrowOneShowsTheWayOut(t *testing.T) {
	g, err := game.New(game.Setup{Size: game.Size{Cols: 12, Rows: 12}, Seats: 2})
	if err != nil {
		t.Fatal(err)
	}
	r := replayOf(t, record.Record{Game: g, Players: []string{"Ada", "Owen"}}, 60)
	wantShown(t, r.app, "HJKL scroll", "q leave")
	typeKeys(r.app, "JJJLLL")
	if shown := r.View().Content; !r.board.Shows(g.Size().Edges() - 1) {
		t.Errorf("the far corner is out of sight:\n%s", shown)
	}
}
