package device

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

var quick = Options{BotTime: 20 * time.Millisecond}

func ask(t *testing.T, d *Device, call Call) (body string, kept *Kept, refused *proto.Error) {
	t.Helper()
	d.Serve(t.Context(), call, nil, func(r Reply) {
		if body, refused = body+r.Data, r.Error; r.Keep != nil {
			kept = r.Keep
		}
	})
	return body, kept, refused
}

// A page is a room's socket, with the room as its events tell it, and what it was told to store.
type page struct {
	t        *testing.T
	commands chan string
	replies  chan Reply
	close    func()
	room     proto.Room
	kept     *Kept
	hint     *proto.Hint
}

func open(t *testing.T, d *Device, kept *Kept) *page {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	p := &page{t: t, commands: make(chan string, 1), replies: make(chan Reply, 1000), kept: kept}
	done := make(chan struct{})
	go func() {
		defer close(done)
		d.Serve(ctx, Call{Route: "api/rooms/" + kept.Game.Code + "/ws", Log: kept.Log}, p.commands, func(r Reply) { p.replies <- r })
	}()
	p.close = func() { cancel(); <-done }
	t.Cleanup(p.close)
	p.commands <- `{"type":"hello","name":"Susan"}`
	p.hear()
	return p
}

func begin(t *testing.T, d *Device, settings string) *page {
	t.Helper()
	_, kept, refused := ask(t, d, Call{Route: "api/rooms", Body: []byte(settings)})
	if refused != nil {
		t.Fatal(refused)
	}
	p := open(t, d, kept)
	p.do(proto.Command{Type: proto.CmdSit})
	return p
}

func (p *page) hear() proto.Event {
	p.t.Helper()
	reply := <-p.replies
	for ; reply.Keep != nil; reply = <-p.replies {
		p.kept = reply.Keep
	}
	event, err := proto.DecodeEvent([]byte(reply.Data))
	switch e := event.(type) {
	case *proto.Welcome:
		p.room = e.Room
	case *proto.Update:
		p.room = e.Room
	case *proto.Move:
		err = p.room.Apply(e)
	case *proto.Hint:
		p.hint = e
	}
	if err != nil || !slices.Equal(p.room.Moves, p.kept.Game.Moves) {
		p.t.Fatalf("after %+v the page shows %v and has stored %v (%v)", reply, p.room.Moves, p.kept.Game.Moves, err)
	}
	return event
}

func (p *page) try(cmd proto.Command) *proto.Error {
	p.t.Helper()
	cmd.ID, cmd.Game, cmd.Ply, cmd.Epoch = proto.NewCode(), &p.room.Game, new(len(p.room.Moves)), &p.room.Epoch
	frame, _ := json.Marshal(cmd)
	p.commands <- string(frame)
	for {
		switch e := p.hear().(type) {
		case *proto.OK:
			return nil
		case *proto.Error:
			return e
		}
	}
}

func (p *page) do(cmd proto.Command) {
	p.t.Helper()
	if refused := p.try(cmd); refused != nil {
		p.t.Fatalf("%s: %v", cmd.Type, refused)
	}
}

// awaitTurn reports whether the game goes on.
func (p *page) awaitTurn() bool {
	p.t.Helper()
	for p.room.Status == proto.Playing && (p.room.Turn < 0 || p.room.Seats[p.room.Turn].Bot != "") {
		p.hear()
	}
	return p.room.Status == proto.Playing
}

func (p *page) move() {
	p.t.Helper()
	g, _ := p.room.Replay()
	p.do(proto.Command{Type: proto.CmdMove, Edge: &g.Free()[0]})
}

func TestEveryLevelPlaysAGameThatIsClosedAfterEachMove(t *testing.T) {
	d := New(quick)
	for level := 1; level <= 12; level++ {
		p := begin(t, d, `{"cols":3,"rows":2,"seats":["open","`+strconv.Itoa(level)+`"],"rated":true,"public":true,"days":3}`)
		for p.awaitTurn() {
			p.move()
			p.close()
			p = open(t, d, p.kept)
		}
		game := p.kept.Game
		if game.Reason != proto.Complete || !game.Offline || game.Rated || game.Public || game.Days != 0 {
			t.Fatalf("level %d: %+v", level, game)
		}
		// What the device stores is what a server takes.
		sent, err := table.Offline(game, table.Person{Player: "susan"}, time.Now())
		if err != nil || !slices.Equal(sent.Winners, game.Winners) || sent.Seats[0].Name != "Susan" || sent.Seats[1].Name != game.Seats[1].Name {
			t.Fatalf("level %d: the server makes %+v of it, %v", level, sent, err)
		}
		for route, want := range map[string]string{"review": `{"done":true}`, "record": "Susan"} {
			if body, _, refused := ask(t, d, Call{Route: "api/rooms/X/games/1/" + route, Game: game}); !strings.Contains(body, want) {
				t.Fatalf("level %d: its %s is %q, %v", level, route, body, refused)
			}
		}
	}
}

func TestHintsTakebacksAndRefusals(t *testing.T) {
	p := begin(t, New(quick), `{"cols":2,"rows":2,"seats":["open","easy"]}`)
	p.do(proto.Command{Type: proto.CmdHint})
	p.do(proto.Command{Type: proto.CmdMove, Edge: &p.hint.Edge})
	p.awaitTurn()
	if refused := p.try(proto.Command{Type: proto.CmdMove, Edge: &p.hint.Edge}); refused == nil || refused.Code != proto.EdgeTaken {
		t.Errorf("an edge drawn twice: %v", refused)
	}
	p.do(proto.Command{Type: proto.CmdTakeback})
	if game := p.kept.Game; len(game.Moves) != 0 || !game.Helped || game.Epoch != 1 {
		t.Errorf("after a hint and a takeback: %+v", game)
	}
}

func TestAClockRunsOutByItself(t *testing.T) {
	p := begin(t, New(quick), `{"seats":["open","easy"],"clock":{"initial":1,"increment":0}}`)
	p.move()
	for p.room.Status == proto.Playing {
		p.hear()
	}
	if p.room.Reason != proto.Timeout {
		t.Errorf("it ended as %q", p.room.Reason)
	}
}

func TestTheLearningRoutes(t *testing.T) {
	const variation = `{"board":{"cols":1,"rows":1,"drawn":[0,1,2],"owners":[-1],"turn":0},"moves":[]`
	d := New(quick)
	for _, c := range []struct{ route, body, want string }{
		{"api/lessons", "", `"lessons":[`},
		{"api/puzzles/daily", "", `"board":`},
		{"api/puzzles/next?rating=1500&not=", "", `"board":`},
		{"api/puzzles/next?rating=high", "", "bad_request"},
		{"api/puzzles/nothing", "", "not_found"},
		{"api/analysis", variation + "}", `"margin":1`},
		{"api/exercise", variation + `,"goal":"best","hint":true}`, `"best":[3]`},
		{"api/positions/start", variation + "}", `"first":`},
		{"api/positions?size=&format=", "+--+\n|\n+  +\n", `"format":"diagram"`},
		{"api/positions?size=&format=", "hello", "bad_request"},
		{"api/rooms/K7QM2X4P/ws", "", "not_found"},
		{"api/lobby", "", "not_found"},
	} {
		got, _, refused := ask(t, d, Call{Route: c.route, Body: []byte(c.body)})
		if refused != nil {
			got = string(refused.Code)
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s: got %.200s (%v), want %s", c.route, got, refused, c.want)
		}
	}
}
