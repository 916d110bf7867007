package screen

import (
	"slices"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/learn/review"
	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/identity"
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/internal/terminal/profile"
	"github.com/doublecross/doublecross/internal/terminal/setting"
	"github.com/doublecross/doublecross/internal/terminal/study"
	"github.com/doublecross/doublecross/proto"
)

func TestAChainIsPlayedAheadOfTheServer(t *testing.T) {
	// Two boxes are open for the taking, by edges 7 and 8, and the third is untouched.
	r, fake := seated(t, proto.Room{
		Options: proto.Options{Cols: 3, Rows: 1}, Status: proto.Playing, Seats: make([]proto.Seat, 2), Drawn: []int{0, 1, 3, 4, 6},
	})
	for _, edge := range []int{7, 7, 8, 2, 5} {
		r.play(edge)
	}
	var got [][2]int
	for _, command := range fake.sent {
		got = append(got, [2]int{*command.Ply, *command.Edge})
	}
	if want := [][2]int{{0, 7}, {1, 8}, {2, 2}}; !slices.Equal(got, want) {
		t.Errorf("sent the plies and edges %v, want %v", got, want)
	}
}

func TestANoticeNeverHidesOrContradictsWhoseTurnItIs(t *testing.T) {
	state := proto.Room{Options: proto.Options{Cols: 2, Rows: 2}, Status: proto.Playing, Seats: []proto.Seat{{Name: "Ada"}, {Name: "Owen"}}, First: 1, Turn: 1}
	r, fake := seated(t, state)
	r.play(0)
	if shown := r.View().Content; !strings.Contains(shown, notYourTurn) || !strings.Contains(shown, "Owen to move") {
		t.Errorf("out of turn, the screen is\n%s", shown)
	}
	state.Moves, state.Turn = []int{1}, 0
	next, _ := seated(t, state)
	r.onUpdate(fake, live.Update{State: next.State})
	if shown := r.View().Content; strings.Contains(shown, notYourTurn) || !strings.Contains(shown, "Your turn") {
		t.Errorf("on turn, the screen is\n%s", shown)
	}
}

func TestARematchClosesTheReviewThatWouldHideIt(t *testing.T) {
	r, fake := seated(t, duel(finished))
	played, err := study.FromRoom(r.Room)
	if err != nil {
		t.Fatal(err)
	}
	r.open(&replay{app: r.app, played: played, report: review.NewReport(played.Game)}, false) // with no solver at work
	typeKeys(r.app, "?")
	wantShown(t, r.app, "try again from here")
	r.onUpdate(fake, live.Update{State: stateOf(t, duel(func(r *proto.Room) { r.Game = 2 }))})
	wantShown(t, r.app, "game 2", "Your turn")
	wantHidden(t, r.app, "try again")
}

func TestAWinAgainstABotOffersTheNextLevel(t *testing.T) {
	againstLevel9 := func(r *proto.Room) { r.Cols, r.Rows, r.Seats[1] = 3, 3, proto.Seat{Name: "Level 9", Bot: "9"} }
	r, fake := seated(t, duel(againstLevel9))
	dir := t.TempDir()
	r.Me = &identity.Identity{Open: func() (*profile.Profile, error) { return profile.Open(dir) }}
	r.onUpdate(fake, live.Update{State: stateOf(t, duel(againstLevel9, finished))})
	next := describe.Level(setting.Levels()[9])
	wantShown(t, r.app, "The bot that suits you now is "+next, "p play "+next)
}

func TestTabAndTheArrowsReachEveryEdge(t *testing.T) {
	size := game.Size{Cols: 3, Rows: 2}
	g, err := game.New(game.Setup{Size: size, Seats: 2})
	if err != nil {
		t.Fatal(err)
	}
	edge, p := 0, pointer{}
	for _, want := range []int{1, 2, 9, 10, 11, 12, 3, 4, 5, 13, 14, 15, 16, 6, 7, 8} {
		if next := p.move(size, 1, 0); next != p {
			p = next
		} else {
			p = p.move(size, -leap, 1)
		}
		if back := nextFree(g, want, -1); back != edge || p.edge(size) != want {
			t.Fatalf("before edge %d comes %d, and the arrows lead to %d", want, back, p.edge(size))
		}
		if edge = nextFree(g, edge, 1); edge != want {
			t.Fatalf("tab led to %d, want %d", edge, want)
		}
	}
}

func TestEveryPageStaysWithinAScreenOfAnySize(t *testing.T) {
	seats := slices.Repeat([]proto.Seat{{Name: strings.Repeat("名", 32), Player: "someone"}}, game.MaxSeats)
	for _, status := range []proto.Status{proto.Waiting, proto.Finished} {
		r, _ := seated(t, proto.Room{Options: proto.Options{Cols: 9, Rows: 9}, Status: status, Turn: game.None, Seats: seats, Clocks: make([]int, len(seats))})
		for _, open := range []func(){func() {}, r.openHelp, r.openHostControls, r.openHome, r.openCommunity, r.openNewRoom, r.askForRoom} {
			open()
			wantFits(t, r.app)
			r.closeOver(r)
		}
	}
}
