package table_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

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
	table table.Table
	world table.World
	log   [][]byte
}

func newRoom(t *testing.T, settingsJSON, host string) *room {
	t.Helper()
	settings := proto.DefaultSettings()
	if err := errors.Join(json.Unmarshal([]byte(settingsJSON), &settings), settings.Validate()); err != nil {
		t.Fatal(err)
	}
	r := &room{T: t, world: table.World{Now: 1_000_000, Perm: rand.New(rand.NewPCG(1, 2)).Perm}}
	r.append(table.Create(table.Origin{Settings: settings, Host: host, Created: 1}, r.world))
	return r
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

func (r *room) append(entry []byte) {
	r.Helper()
	next, _, err := r.table.Apply(entry)
	if err != nil {
		r.Fatal(err)
	}
	r.table, r.log = next, append(r.log, entry)
}

func (r *room) advance() {
	r.Helper()
	for range 5 {
		entry := r.table.Advance(r.world)
		if entry == nil {
			return
		}
		r.append(entry)
	}
	r.Fatal("the table does not settle")
}

// wait lets time pass, looking at the table only at the deadlines that it names.
func (r *room) wait(ms table.Time) {
	end := r.world.Now + ms
	for next := r.table.Deadline(r.world); next <= end; next = r.table.Deadline(r.world) {
		r.world.Now = next
		r.advance()
	}
	r.world.Now = end
}

func (r *room) connect(player string)    { r.sight(table.Sighting{Player: player}) }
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
	var entry []byte
	before := r.table.Snapshot()
	err := cmd.Validate()
	if err == nil {
		entry, err = r.table.Decide(table.Actor{Player: player, Name: player}, &cmd, r.world)
	}
	if !slices.Equal(before, r.table.Snapshot()) {
		r.Fatalf("deciding %s changed the table", commandJSON)
	}
	if refused, ok := errors.AsType[*proto.Error](err); ok {
		return string(refused.Code)
	}
	if entry == nil {
		return held
	}
	r.append(entry)
	r.advance()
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
			entry, err := r.table.BotMove(turn, edge, r.world.Now)
			if err != nil {
				r.Fatal(err)
			}
			r.append(entry)
			r.advance()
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
		r.Fatalf("%s: got %v, want %v", what, got, want)
	}
}
