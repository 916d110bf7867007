package table

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/doublecross/doublecross/proto"
)

func ratedTable(t *testing.T, change func(*proto.Settings)) (*Table, func(now Time, by Person, cmd proto.Command) error) {
	settings := proto.DefaultSettings()
	settings.Rated, settings.Clock, settings.AwayAfter = true, &proto.Clock{Initial: 600}, 0
	change(&settings)
	world := func(now Time) World {
		here := Presence{{Player: "sue", Came: 1}, {Player: "owen", Came: 1}}
		return World{Now: now, Presence: here, Perm: rand.New(rand.NewPCG(1, 1)).Perm, NewID: func() string { return "id" }}
	}
	created, err := Create(Origin{Settings: settings}, world(1))
	if err != nil {
		t.Fatal(err)
	}
	room := new(Table)
	room.Apply(created, world(1))
	return room, func(now Time, by Person, cmd proto.Command) error {
		decided, err := room.Decide(by, &cmd, world(now))
		if decided != nil {
			stored, err := room.Decode(decided.Encode())
			if err != nil {
				t.Fatal(err)
			}
			room.Apply(stored, world(now))
		}
		return err
	}
}

func ratedPerson(name string) Person {
	return Person{Player: name, Name: name, Handle: name, Rating: 1600, Ratings: proto.Ratings{
		Live: proto.Rating{Value: 1600}, Slow: proto.Rating{Value: 1700}, Bots: proto.Rating{Value: 1800},
	}}
}

func TestASeatShowsTheRatingThatItsGameMoves(t *testing.T) {
	for want, c := range map[int]struct {
		change func(*proto.Settings)
		then   proto.CommandType
	}{
		1600: {func(*proto.Settings) {}, proto.CmdSit},
		1700: {func(s *proto.Settings) { s.Clock, s.Days = nil, 3 }, proto.CmdSit},
		1800: {func(*proto.Settings) {}, proto.CmdStart}, // A bot takes the other seat.
	} {
		room, do := ratedTable(t, c.change)
		_, _ = do(1, ratedPerson("sue"), proto.Command{Type: proto.CmdSit}), do(1, ratedPerson("sue"), proto.Command{Type: c.then})
		if view := room.View("", World{}, 0); view.Seats[0].Rating != want || !view.Rated {
			t.Errorf("want %d: %+v", want, view)
		}
	}
}

func TestARoomSaysThatALevelIsNotRatedOnItsBoard(t *testing.T) {
	room, _ := ratedTable(t, func(s *proto.Settings) { s.Cols, s.Seats[1] = 4, proto.Master })
	if view := room.View("", World{}, 0); view.Status != proto.Waiting || view.Rated || view.Unrated != proto.UnratedBoard || room.Summary("", World{}, 0).Rated {
		t.Errorf("%+v", view)
	}
}

func TestARatedGameKeepsItsMoveTimes(t *testing.T) {
	room, do := ratedTable(t, func(*proto.Settings) {})
	people := []Person{ratedPerson("sue"), ratedPerson("owen")}
	for _, one := range people {
		_ = do(1000, one, proto.Command{Type: proto.CmdSit})
	}
	for ply, now := range []Time{3000, 3500, 9500} {
		if err := do(now, people[room.Turn()], proto.Command{Type: proto.CmdMove, Game: new(1), Ply: &ply, Edge: &ply}); err != nil {
			t.Fatal(err)
		}
	}
	_ = do(9600, people[0], proto.Command{Type: proto.CmdResign, Game: new(1)})
	record, err := Load(room.Record())
	if got := record.GameView("", World{}, 0).MoveTimes; err != nil || !reflect.DeepEqual(got, []int{2000, 500, 6000}) {
		t.Errorf("got %v, %v", got, err)
	}
}
