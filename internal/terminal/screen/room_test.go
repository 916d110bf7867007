package screen

import (
	"errors"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/proto"
)

// duel is a 2x2 game between this player, Ada, and Owen. Ada is on turn.
func duel(adjust ...func(*proto.Room)) proto.Room {
	room := proto.Room{
		Options: proto.Options{Cols: 2, Rows: 2}, Status: proto.Playing, Game: 1, Policy: proto.Hosted,
		Seats: []proto.Seat{{Name: "Ada", Player: "me", Connected: true}, {Name: "Owen", Player: "owen", Connected: true}},
	}
	for _, change := range adjust {
		change(&room)
	}
	return room
}

func finished(r *proto.Room) {
	r.Status, r.Turn, r.Moves, r.Winners, r.Reason, r.Seats[1].Resigned = proto.Finished, game.None, []int{0}, []int{0}, proto.Resigned, true
}

func matched(r *proto.Room) { r.Policy, r.Quick = proto.Matched, true }

func TestASignOrAStopBeforeTypedPointsIsNotDropped(t *testing.T) {
	for _, typed := range []string{"-1 0 0 0\n", ".1 0 0 0\n", "−1 0 0 0\n"} {
		r, fake := seated(t, duel())
		if typeKeys(r.app, typed); len(fake.sent) > 0 {
			t.Errorf("%q drew edge %d", typed, *fake.sent[0].Edge)
		}
	}
	r, fake := seated(t, duel())
	if typeKeys(r.app, "1 0 0 0\n"); len(fake.sent) != 1 || *fake.sent[0].Edge != 0 {
		t.Errorf("the same points without a sign sent %+v", fake.sent)
	}
}

func TestEachKindOfRoomOffersWhatItAllows(t *testing.T) {
	waiting := func(r *proto.Room) { r.Status, r.Turn, r.Seats[1] = proto.Waiting, game.None, proto.Seat{} }
	for name, c := range map[string]struct {
		room          proto.Room
		shown, hidden []string
	}{
		"quick play that waits":   {duel(matched, waiting), []string{"b start with bots"}, []string{"o host"}},
		"rated play that waits":   {duel(matched, waiting, func(r *proto.Room) { r.Rated = true }), []string{"near your rating"}, []string{"b start"}},
		"after quick play":        {duel(matched, finished), []string{"r rematch", "p new opponent"}, nil},
		"the opponent has left":   {duel(matched, finished, func(r *proto.Room) { r.Seats[1].Left = true }), []string{"p new opponent"}, []string{"rematch"}},
		"a rematch is on offer":   {duel(finished, func(r *proto.Room) { r.Seats[0].Rematch = true }), []string{"r withdraw rematch", "v review"}, nil},
		"after a tournament game": {duel(finished, func(r *proto.Room) { r.Policy, r.Tournament = proto.Reserved, "T" }), []string{"v review"}, []string{"rematch"}},
		"a slow first move": {duel(func(r *proto.Room) { r.IdleIn, r.IdleAction = 30_000, proto.IdleAbort }),
			[]string{"Move within 0:", "or the game is aborted."}, nil},
		"a slow opponent": {duel(func(r *proto.Room) { r.First, r.Turn, r.IdleIn, r.IdleAction = 1, 1, 60_000, proto.IdleStandIn }),
			[]string{"Owen has ", "to move, or a bot stands in."}, nil},
		"a bot took the seat": {duel(func(r *proto.Room) { r.Seats[0].Idle, r.Seats[0].StandIn = true, true }), []string{"s take your seat back"}, []string{"Your turn"}},
		"a paused game":       {duel(func(r *proto.Room) { r.Paused = true }), []string{"Paused by the organiser"}, []string{"Your turn"}},
		"a stand-in's win":    {duel(finished, func(r *proto.Room) { r.Seats[0].StandInMoves = 1 }), []string{"A bot played 1 move for Ada.", "Ada wins: Owen resigned"}, nil},
		"a rated result": {duel(finished, func(r *proto.Room) {
			r.Seats[0].Handle, r.Seats[0].Rating, r.Seats[0].RatingChange = "ada", 1500, new(162)
		}),
			[]string{"@ada, 1500 +162", "Ratings: Ada 1662 (+162)."}, nil},
		"the server's labels": {duel(func(r *proto.Room) { r.Seats[1].Name, r.Seats[1].Label, r.Seats[1].Mark = "Ada", "Ada 7", "A7" }), []string{"A7  Ada 7"}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			r, _ := seated(t, c.room)
			wantShown(t, r.app, c.shown...)
			wantHidden(t, r.app, c.hidden...)
		})
	}
}

func TestAnActingHostIsOfferedNothingThatTheOwnerSet(t *testing.T) {
	r, _ := seated(t, duel(finished, func(r *proto.Room) { r.Host, r.Owner = "me", "owen" }))
	typeKeys(r.app, "o")
	wantShown(t, r.app, "Acting host", "Only the owner can change", "Spectators")
	wantHidden(t, r.app, "Shuffle", "Clock", "Close the room")
	typeKeys(r.app, "j\n")
	wantShown(t, r.app, "It cannot be changed")
	wantHidden(t, r.app, "Remove Owen")
}

func TestWhatIsPendingOfflineIsSaidAndSoIsWhatABotDidMeanwhile(t *testing.T) {
	r, fake := seated(t, duel())
	down := stateOf(t, duel())
	down.Down = errors.New("no route")
	r.onUpdate(fake, live.Update{State: down})
	typeKeys(r.app, "\nxj\n")
	wantShown(t, r.app, "Your move and resignation will be sent when it is back.", "Reconnecting")
	typeKeys(r.app, "tso sorry\n")
	wantShown(t, r.app, "(not sent yet) so sorry")

	r.onUpdate(fake, live.Update{State: stateOf(t, duel(func(r *proto.Room) { r.Moves, r.Seats[0].StandInMoves = []int{0, 1}, 1 }))})
	r.onReply(fake.sent[0], proto.Errorf(proto.Stale, "this is game 1, ply 2"), nil)
	wantShown(t, r.app, "A bot played 1 move for you while you were away.", "your move had no effect")
	wantHidden(t, r.app, "ply")
}

func TestTheSecondHalfOfADoubleClickPassesNoConfirmation(t *testing.T) {
	r, fake := seated(t, duel())
	ask := &menu{app: r.app}
	ask.items = func() []item {
		return ask.closing([]item{{label: "Nothing"}, {label: "Give up", run: r.confirmResignation}})
	}
	r.open(ask, true)
	before, _, _ := strings.Cut(shown(r.app), "Give up")
	press := tea.MouseClickMsg{X: 40, Y: strings.Count(before, "\n"), Button: tea.MouseLeft}
	r.Update(press)
	if row := strings.Split(shown(r.app), "\n")[press.Y]; !strings.Contains(row, "Resign") {
		t.Fatalf("the confirmation is not under the pointer:\n%s", shown(r.app))
	}
	r.lastClick.when = time.Now().Add(time.Hour) // however slow this machine is
	if r.Update(press); len(fake.sent) > 0 {
		t.Errorf("a double click sent %+v", fake.sent)
	}
	r.lastClick.when = time.Now().Add(-doubleClickTime)
	if r.Update(press); len(fake.sent) != 1 {
		t.Errorf("a later click sent %+v", fake.sent)
	}
}
