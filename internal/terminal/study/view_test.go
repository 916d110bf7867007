package study

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/learn/review"
)

func TestALargeReplayScrollsAndANarrowOneShowsTheWayOut(t *testing.T) {
	g, err := game.New(game.Setup{Size: game.Size{Cols: 12, Rows: 12}, Seats: 2})
	if err != nil {
		t.Fatal(err)
	}
	b := &browser{Game: Game{Record: record.Record{Game: g, Players: []string{"Ada", "Owen"}}}, report: review.NewReport(g), width: 60, height: 24}
	if shown := ansi.Strip(b.View().Content); !strings.Contains(shown, "HJKL scroll") || !strings.Contains(shown, "q quit") {
		t.Errorf("the screen is\n%s", shown)
	}
	for _, key := range "JJJLLL" {
		b.press(string(key))
	}
	if shown := b.View().Content; !b.board.Shows(g.Size().Edges() - 1) {
		t.Errorf("the far corner is out of sight:\n%s", shown)
	}
}
