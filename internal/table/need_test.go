package table_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// need says briefly what the room needs of a player.
func (r *room) need(player string) string {
	need, ok := r.table.Need(player, "CODE", r.world)
	switch {
	case !ok:
		return "nothing"
	case need.Deadline.IsZero():
		return fmt.Sprint(need.Kind, need.Names)
	}
	return fmt.Sprint(need.Kind, need.Names, " ", need.Otherwise, " in ", need.Deadline.Sub(r.world.Wall))
}

func TestWhatARoomNeeds(t *testing.T) {
	r := leftToSendTheLink(t, `{}`)
	r.equal("alone at a table", r.need("@Susan"), "nothing")
	r.connect("Owen")
	r.want(stored, "Owen", sit)
	r.equal("once a friend sits", []string{r.need("@Susan"), r.need("Owen")}, []string{"table[Owen]", "nothing"})
	r.connect("@Susan")
	r.play(0, 1)
	r.equal("at the board", []string{r.need("@Susan"), r.need("Ada")}, []string{"game[Owen]", "nothing"})
	r.disconnect("@Susan")
	r.equal("away from it", r.need("@Susan"), "game[Owen] standIn in 30s")
	r.disconnect("Owen")
	r.equal("when nobody waits", r.need("@Susan"), "nothing")

	r = seated(t, `{"seats":["open","easy"]}`, "Susan")
	r.equal("against a bot", r.need("Susan"), "nothing")

	r = seated(t, `{"seats":["open","easy"],"clock":{"initial":60}}`, "Susan")
	r.disconnect("Susan")
	r.equal("against a bot, with a clock", r.need("Susan"), "game[Easy] forfeit in 1m0s")

	r = seated(t, `{"clock":{"initial":60}}`, "Susan")
	r.want(stored, "Susan", `{"type":"sit","seat":1,"name":"Owen"}`)
	r.play(0)
	r.disconnect("Susan")
	r.equal("on a shared device, with a clock", r.need("Susan"), "game[Owen] forfeit in 1m0s")
}

// Every question before leaving rests on IfAway, so it is checked against what happens.
func TestWhoeverStaysAwayMeetsWhatTheRoomSaid(t *testing.T) {
	met := map[proto.IdleAction]int{}
	check := func(what string, r *room) {
		players := r.table.Players()
		r.play(0, 1)
		player := r.view().Seats[r.view().Turn].Player
		need, _ := r.table.Need(player, "CODE", r.world)
		said := r.view().IfAway
		r.connect(players...)
		r.disconnect(player)
		r.wait(3_600_000)
		r.equal(what, []any{r.fate(player), need.IfAway}, []any{said, said})
		need, _ = r.table.Need(player, "CODE", r.world)
		r.equal(what+": what is left to lose", need.IfAway, proto.IdleAction(""))
		met[said]++
	}
	for _, clock := range []string{``, `"clock":{"initial":600},`, `"days":1,`} {
		for _, terms := range []string{`"public":true`, `"public":false`, `"awayAfter":0`, `"public":true,"awayAfter":0`} {
			settings := "{" + clock + terms + "}"
			check(settings, seated(t, settings, "Susan", "Owen"))
			shared := seated(t, settings, "Susan")
			if shared.do("Susan", `{"type":"sit","seat":1,"name":"Owen"}`) == stored {
				check("shared "+settings, shared)
			}
		}
	}
	check("rated", seated(t, rated, "@Susan", "@Owen"))
	check("a pairing", pairing(t, `{}`))
	if len(met) != 3 {
		t.Errorf("staying away led to %v", met)
	}
}

func TestASlowTurnIsOneNeedUntilItPasses(t *testing.T) {
	r := seated(t, `{"cols":2,"rows":2,"days":2}`, "Susan", "Owen")
	key := func() string { need, _ := r.table.Need("Owen", "CODE", r.world); return need.Key }
	r.play(0)
	first := key()
	r.play(2, 6)
	second := key()
	r.play(7)
	r.equal("needs", []string{r.need("Owen"), r.need("Susan")}, []string{"turn[Susan] forfeit in 48h0m0s", "nothing"})
	r.equal("a new key for a new turn, and the same after a box", []bool{second != first, key() == second}, []bool{true, true})
}

// A player who does nothing meets what the need foretold, when it foretold it, and whoever's need a
// move changes is summoned.
func TestNeedsTellTheTruth(t *testing.T) {
	met := map[proto.IdleAction]int{}
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 25))
		settings := pick(random, `{}`, `{"public":true}`, `{"clock":{"initial":20}}`, `{"days":1}`, rated)
		r := seated(t, settings, "@Susan", "@Owen")
		if seed%4 == 0 {
			r = pairing(t, pick(random, `{}`, `{"clock":{"initial":20}}`))
		}
		players := r.table.Players()
		for edge := range random.IntN(4) {
			r.wait(1000)
			if random.IntN(3) == 0 {
				r.disconnect(players[1-r.view().Turn])
			}
			r.checkSummons(edge)
		}
		player := players[r.view().Turn]
		r.connect(players...)
		r.disconnect(player)
		need, _ := r.table.Need(player, "CODE", r.world)
		r.wait(table.Time(need.Deadline.Sub(r.world.Wall)/time.Millisecond) - 1)
		r.equal("just before the deadline", r.fate(player), proto.IdleAction(""))
		r.wait(1)
		r.equal(fmt.Sprint("seed ", seed, ", at the deadline"), r.fate(player), need.Otherwise)
		met[need.Otherwise]++
	}
	if len(met) != 3 || met[""] > 0 {
		t.Errorf("the deadlines led to %v", met)
	}
}

func (r *room) fate(player string) proto.IdleAction {
	switch v := r.view(); {
	case v.Reason == proto.Aborted:
		return proto.IdleAbort
	case v.Status == proto.Finished:
		return proto.IdleForfeit
	case v.Seats[r.table.SeatOf(player)].StandIn:
		return proto.IdleStandIn
	}
	return ""
}

func (r *room) checkSummons(edge int) {
	v, before := r.view(), map[string]proto.Need{}
	r.connect(v.Seats[v.Turn].Player)
	for _, player := range r.table.Players() {
		before[player], _ = r.table.Need(player, "CODE", r.world)
	}
	change, err := r.table.Decide(actor(v.Seats[v.Turn].Player), &proto.Command{Type: proto.CmdMove, Game: new(1), Ply: &edge, Edge: &edge}, r.world)
	r.equal("the move", err, nil)
	summoned := r.table.Summons(change, r.world.Presence)
	r.commit(change)
	for player, was := range before {
		if now, _ := r.table.Need(player, "CODE", r.world); !reflect.DeepEqual(now, was) && !slices.Contains(summoned, player) {
			r.Fatalf("%s was not told that %+v became %+v", player, was, now)
		}
	}
}
