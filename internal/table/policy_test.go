package table_test

import (
	"math/rand/v2"
	"testing"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

const (
	timed = `{"cols":4,"rows":4,"clock":{"initial":600,"increment":2}}`
	rated = `{"cols":4,"rows":4,"clock":{"initial":600},"rated":true}`
)

func remove(player string) string   { return `{"type":"remove","player":"` + player + `"}` }
func handOver(player string) string { return `{"type":"handover","player":"` + player + `"}` }

// matched returns a room of quick play in which the players have connected and sat, in order.
func matched(t *testing.T, settingsJSON string, players ...string) *room {
	t.Helper()
	r := newRoomFrom(t, table.Origin{Settings: settingsOf(t, settingsJSON), Quick: true})
	for _, player := range players {
		r.connect(player)
		r.want(stored, player, sit)
	}
	return r
}

// pairing returns a tournament's game between Susan and Owen, neither of whom has connected.
func pairing(t *testing.T, settingsJSON string) *room {
	t.Helper()
	return newRoomFrom(t, table.Origin{
		Settings: settingsOf(t, settingsJSON), Occupants: []table.Person{actor("Susan"), actor("Owen")},
		Reserved: &table.Reservation{Tournament: "CUP", FirstMove: 60_000, FixedNames: true},
	})
}

func TestMatchedAndReservedPlayersAreEquals(t *testing.T) {
	for _, r := range []*room{matched(t, `{}`, "Susan", "Owen"), pairing(t, `{}`)} {
		refuseAll := func() {
			for _, command := range []string{
				remove("Owen"), handOver("Susan"), `{"type":"close"}`, configure(`{"chat":"off"}`), `{"type":"shuffle"}`,
				`{"type":"bot","seat":1,"level":"easy"}`,
			} {
				r.want(proto.NotHost, "Susan", command)
			}
			r.equal("host and owner", r.view().Host+r.view().Owner, "")
		}
		refuseAll()
		r.want(stored, "Susan", resign)
		refuseAll()
	}
}

func TestAnyPlayerStartsAQuickGameAndHasOneSeat(t *testing.T) {
	r := matched(t, four, "Susan", "Owen")
	r.want(proto.NotAllowed, "Susan", `{"type":"sit","seat":2}`)
	r.want(proto.NotHost, "Ada", start)
	r.want(stored, "Owen", start)
}

func TestTheOwnerGetsControlBack(t *testing.T) {
	r := newRoom(t, four, "Teacher")
	r.connect("Teacher", "Owen", "Max")
	r.want(stored, "Owen", sit)
	r.want(stored, "Max", sit)
	r.disconnect("Teacher")
	r.wait(35_000)
	r.equal("host and owner", []string{r.view().Host, r.view().Owner}, []string{"Owen", "Teacher"})
	for _, command := range []string{
		remove("Teacher"), remove("Max"), handOver("Owen"), `{"type":"close"}`, configure(`{"chat":"off"}`), `{"type":"shuffle"}`,
		`{"type":"bot","seat":3,"level":"easy"}`,
	} {
		r.want(proto.NotHost, "Owen", command)
	}
	r.want(stored, "Owen", remove("Heckler"))
	r.connect("Teacher")
	r.equal("host", r.view().Host, "Teacher")
	r.want(stored, "Teacher", sit)
	r.want(stored, "Teacher", stand)
	r.equal("host after standing up", r.view().Host, "Teacher")
}

func TestHandingOverAndClosing(t *testing.T) {
	r := newRoom(t, `{"public":true}`, "Susan")
	r.connect("Susan", "Owen")
	r.want(stored, "Susan", remove("Max"))
	r.want(proto.BadRequest, "Susan", handOver("Max"))
	r.want(stored, "Susan", handOver("Owen"))
	r.want(held, "Susan", handOver("Owen"))
	r.want(proto.NotHost, "Susan", handOver("Susan"))
	r.want(stored, "Susan", sit)
	r.want(stored, "Owen", sit)
	r.want(proto.StillPlaying, "Owen", `{"type":"close"}`)
	r.want(stored, "Owen", resign)
	r.want(stored, "Owen", `{"type":"close"}`)
	r.want(held, "Owen", `{"type":"close"}`)
	r.want(proto.RoomClosed, "Susan", rematch)
	r.equal("the game that was played", r.record().Winners, []int{0})
}

func TestTheLastBotCanWaitForAStart(t *testing.T) {
	r := seated(t, `{}`, "Susan")
	r.want(stored, "Susan", `{"type":"bot","seat":1,"level":"easy","wait":true}`)
	r.want(stored, "Susan", `{"type":"reorder","order":[1,0]}`)
	r.equal("status", r.outcome(), "waiting")
	r.want(stored, "Susan", start)
}

func TestStandInsAmongStrangersAreModest(t *testing.T) {
	for settings, want := range map[string]string{
		`{"fillWith":"master"}`: "master", `{"fillWith":"master","public":true}`: "classic", `{"fillWith":"easy","public":true}`: "easy",
	} {
		r := seated(t, settings, "Susan", "Owen")
		r.play(0, 1)
		r.disconnect("Susan")
		r.wait(30_000)
		turn, _ := r.table.BotTurn()
		r.equal(settings, turn.Level, want)
	}
}

func TestRatedRooms(t *testing.T) {
	r := newRoom(t, rated, "@Susan")
	r.connect("@Susan", "@Owen")
	r.want(proto.SignInNeeded, "Guest", sit)
	r.want(stored, "@Susan", sit)
	r.want(proto.NotAllowed, "@Susan", `{"type":"sit","seat":1}`)
	r.want(proto.NotHost, "@Susan", configure(`{"cols":5}`))
	r.want(stored, "@Owen", sit)
	r.want(proto.NotAllowed, "@Owen", `{"type":"name","name":"Susan"}`)
	r.play(0, 1)
	r.want(proto.NotAllowed, "@Owen", takeback)
	r.disconnect("@Owen")
	r.wait(29_999)
	r.equal("status", r.outcome(), "playing")
	r.wait(1)
	r.equal("staying away loses, with no stand-in", []any{r.outcome(), r.view().StandInPlies}, []any{"abandoned [0]", []int{}})

	kept := r.record()
	kept.Seats[0].RatingChange, kept.Seats[1].RatingChange = new(162), new(-162)
	r.apply(r.table.Archive(kept, r.world))
	r.equal("the change", *r.record().Seats[1].RatingChange, -162)
	r.connect("@Owen")
	r.want(stored, "@Susan", rematch)
	r.want(stored, "@Owen", rematch)
	r.equal("ratings in the rematch", []any{r.view().Seats[0].Rating, r.view().Seats[0].RatingChange}, []any{1662, (*int)(nil)})
}

func TestARatedGameHasARandomFirstMover(t *testing.T) {
	w := table.World{Now: 1, Perm: rand.New(rand.NewPCG(1, 2)).Perm}
	var began [2]int
	for range 100 {
		first, _ := table.Create(table.Origin{Settings: settingsOf(t, rated)}, w)
		began[first.First]++
	}
	if min(began[0], began[1]) < 30 {
		t.Errorf("games begun by each seat: %v", began)
	}
}

func TestAGuestWhoSignsUpKeepsTheirPlace(t *testing.T) {
	r := newRoom(t, `{}`, "Susan")
	r.connect("Susan", "Owen")
	r.want(stored, "Susan", sit)
	r.want(stored, "Owen", sit)
	account := actor("@Sue")
	account.Guest = "Susan"
	r.apply(r.table.Greet(account, r.world))
	r.want(proto.NotSeated, "Susan", move(1, 0, 0))
	r.want(stored, "@Sue", move(1, 0, 0))
	r.equal("owner and handle", []string{r.view().Owner, r.view().Seats[0].Handle}, []string{"@Sue", "Sue"})

	r.want(stored, "@Sue", remove("Max"))
	r.equal("signing up after being removed", r.table.Admit(table.Person{Player: "@Max", Guest: "Max"}) != nil, true)
}

func TestATournamentGame(t *testing.T) {
	r := pairing(t, timed)
	r.want(proto.RoomFull, "Ada", sit)
	r.want(proto.NotAllowed, "Susan", `{"type":"name","name":"Rude"}`)
	r.connect("Susan")
	r.play(0, 1)
	r.wait(120_000)
	r.equal("Owen's absence", []any{r.outcome(), r.view().Seats[1].StandIn}, []any{"playing", false})

	r.apply(r.table.Pause(true, r.world))
	clocks := r.view().Clocks
	r.wait(3_600_000)
	r.want(proto.Paused, "Susan", move(1, 2, 2))
	r.apply(r.table.Pause(false, r.world))
	r.equal("clocks after a pause", r.view().Clocks, clocks)

	r.apply(r.table.Reseat("Susan", actor("Tablet"), r.world))
	r.want(stored, "Tablet", move(1, 2, 2))
	r.want(proto.NotAllowed, "Tablet", takeback)
	r.apply(r.table.Rule(table.Verdict{Reason: proto.Aborted}, r.world))
	r.equal("outcome", r.outcome(), "aborted []")
	r.want(proto.NotAllowed, "Tablet", rematch)
}

func TestBotsPlayAloneOnlyIfTheyMay(t *testing.T) {
	errLimit := proto.Errorf(proto.RateLimited, "too many")
	r := newRoom(t, `{"seats":["open","easy","easy"]}`, "Susan")
	r.world.AdmitBots = func() error { return errLimit }
	r.want(proto.RateLimited, "Susan", start)
	r.want(stored, "Susan", sit)
	r.want(stored, "Susan", resign)
	r.equal("a game that only bots could finish", r.outcome(), "abandoned [1 2]")
}
