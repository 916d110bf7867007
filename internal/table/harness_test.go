package table_test

import (
	cryptorand "crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// The outcomes of a command, besides the error codes.
const (
	stored = "stored"
	held   = "already held"
)

// room runs a table the way that the service does, with players known by their names.
type room struct {
	*testing.T
	table     table.Table
	follower  table.Table // another node's copy, which has only the log to go by
	world     table.World
	lastMove  *proto.Move
	lastEntry []byte
}

func settingsOf(t *testing.T, settingsJSON string) proto.Settings {
	t.Helper()
	settings := proto.DefaultSettings()
	if err := errors.Join(json.Unmarshal([]byte(settingsJSON), &settings), settings.Validate()); err != nil {
		t.Fatal(err)
	}
	return settings
}

func newRoom(t *testing.T, settingsJSON, owner string) *room {
	t.Helper()
	return newRoomFrom(t, table.Origin{Settings: settingsOf(t, settingsJSON), Owner: owner})
}

func newRoomFrom(t *testing.T, origin table.Origin) *room {
	t.Helper()
	r := &room{T: t, world: table.World{Perm: rand.New(rand.NewPCG(1, 2)).Perm, NewID: cryptorand.Text}}
	r.setTime(1_000_000)
	first, err := table.Create(origin, r.world)
	if err != nil {
		t.Fatal(err)
	}
	r.commit(first)
	return r
}

// noon is the date at which the store's clock read 0.
var noon = time.Date(2026, time.March, 1, 12, 0, 0, 0, time.UTC)

func (r *room) setTime(now table.Time) {
	r.world.Now, r.world.Wall = now, noon.Add(time.Duration(now)*time.Millisecond)
}

// actor signs in those whose name begins with an at sign.
func actor(player string) table.Person {
	if handle, ok := strings.CutPrefix(player, "@"); ok {
		return table.Person{Player: player, Name: handle, Handle: handle, Rating: 1500}
	}
	return table.Person{Player: player, Name: player}
}

// seated returns a room in which the players have connected and sat, in order.
func seated(t *testing.T, settingsJSON string, players ...string) *room {
	t.Helper()
	r := newRoom(t, settingsJSON, "")
	for _, player := range players {
		r.connect(player)
		r.want(stored, player, `{"type":"sit"}`)
	}
	return r
}

// commit applies a change, and checks that its entry gives another node the same room and event.
func (r *room) commit(change *table.Change) {
	r.Helper()
	r.lastEntry = change.Encode()
	decoded, err := r.follower.Decode(r.lastEntry)
	if err != nil {
		r.Fatal(err)
	}
	r.lastMove = r.table.Apply(change, r.world)
	r.equal("another node's event", r.follower.Apply(decoded, r.world), r.lastMove)
	r.equal("another node's room", r.follower.View("CODE", r.world, 0), r.view())
}

// apply commits a change if there is one, and whatever follows from it.
func (r *room) apply(change *table.Change) {
	r.Helper()
	if change != nil {
		r.commit(change)
		r.advance()
	}
}

func (r *room) advance() {
	r.Helper()
	for range 5 {
		change := r.table.Advance(r.world)
		if change == nil {
			return
		}
		r.commit(change)
	}
	r.Fatal("the table does not settle")
}

// wait lets time pass, looking at the table only at the deadlines that it names.
func (r *room) wait(ms table.Time) {
	end := r.world.Now + ms
	for next := r.table.Deadline(r.world); next <= end; next = r.table.Deadline(r.world) {
		r.setTime(next)
		r.advance()
	}
	r.setTime(end)
}

func (r *room) connect(players ...string) {
	for _, player := range players {
		if !r.world.Presence.Connected(player) {
			r.sight(table.Sighting{Player: player, Came: r.world.Now})
		}
		r.apply(r.table.Greet(actor(player), r.world))
	}
}

func (r *room) disconnect(player string) { r.sight(table.Sighting{Player: player, Left: r.world.Now}) }

func (r *room) sight(s table.Sighting) {
	r.world.Presence = append(slices.DeleteFunc(r.world.Presence, func(o table.Sighting) bool { return o.Player == s.Player }), s)
	r.advance()
}

func (r *room) do(player, commandJSON string) string {
	r.Helper()
	var cmd proto.Command
	if err := json.Unmarshal([]byte(commandJSON), &cmd); err != nil {
		r.Fatal(err)
	}
	before := r.view()
	change, err := r.table.Decide(actor(player), &cmd, r.world)
	r.equal("the room after deciding "+commandJSON, r.view(), before)
	if refused, ok := errors.AsType[*proto.Error](err); ok {
		return string(refused.Code)
	}
	if change == nil {
		return held
	}
	r.apply(change)
	return stored
}

func (r *room) want(outcome any, player, commandJSON string) {
	r.Helper()
	if got := r.do(player, commandJSON); got != fmt.Sprint(outcome) {
		r.Fatalf("%s sent %s: got %s, want %s", player, commandJSON, got, outcome)
	}
}

func move(game, ply, edge int) string {
	return fmt.Sprintf(`{"type":"move","game":%d,"ply":%d,"edge":%d}`, game, ply, edge)
}

// play draws edges, each for whoever is on turn.
func (r *room) play(edges ...int) {
	r.Helper()
	for _, edge := range edges {
		if turn, ok := r.table.BotTurn(); ok {
			change, err := r.table.BotMove(turn, edge, r.world)
			if err != nil {
				r.Fatal(err)
			}
			r.apply(change)
			continue
		}
		v := r.view()
		r.want(stored, v.Seats[v.Turn].Player, move(v.Game, len(v.Moves), edge))
	}
}

func (r *room) view() *proto.Room { return r.table.View("CODE", r.world, 0) }

func (r *room) names() (names []string) {
	for _, s := range r.view().Seats {
		names = append(names, s.Name)
	}
	return names
}

func (r *room) equal(what string, got, want any) {
	r.Helper()
	if !reflect.DeepEqual(got, want) {
		r.Fatalf("%s: got %+v, want %+v", what, got, want)
	}
}

// outcome returns how the game stands: its status, and its reason and winners once it has them.
func (r *room) outcome() string {
	v := r.view()
	if v.Status != proto.Finished {
		return string(v.Status)
	}
	return fmt.Sprint(v.Reason, " ", v.Winners)
}

// record returns the game as its replay and the archive get it.
func (r *room) record() *proto.Room { return r.table.GameView("CODE", r.world, 0) }
