package table_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

var people = []string{"Susan", "Owen", "Ada", "Max"}

func pick(random *rand.Rand, from ...string) string { return from[random.IntN(len(from))] }

func randomCommand(random *rand.Rand, v *proto.Room) string {
	seat, game := random.IntN(len(v.Seats)), v.Game-random.IntN(8)/7
	return pick(random,
		sit, sit, stand, start, `{"type":"shuffle"}`,
		fmt.Sprintf(`{"type":"sit","seat":%d}`, seat),
		fmt.Sprintf(`{"type":"stand","seat":%d}`, seat),
		fmt.Sprintf(`{"type":"resign","game":%d,"seat":%d}`, game, seat),
		fmt.Sprintf(`{"type":"rematch","game":%d,"cancel":%t}`, game, random.IntN(4) == 0),
		fmt.Sprintf(`{"type":"takeback","game":%d,"cancel":%t}`, game, random.IntN(4) == 0),
		handOver(pick(random, people...)),
		fmt.Sprintf(`{"type":"bot","seat":%d,"level":%q}`, seat, pick(random, "open", "easy")),
		fmt.Sprintf(`{"type":"remove","player":%q}`, pick(random, "Max", "Stranger")),
		configure(pick(random, `{"cols":1}`, `{"cols":3,"opening":"quick"}`, `{"opening":"swedish"}`, `{"public":true}`,
			`{"fillAfter":3}`, `{"clock":{"initial":9}}`, `{"clock":null}`, `{"seats":["open","open"]}`, `{"seats":["open","easy","open"]}`)),
		move(game, len(v.Moves)-random.IntN(2), random.IntN(v.Size().Edges()+1)),
	)
}

// Whatever people do, in whatever order, the room stays whole, a command sent again changes
// nothing, and a finished game stays as it ended.
func TestRandomLives(t *testing.T) {
	for seed := range uint64(30) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 0))
			r := newRoom(t, `{"cols":2,"rows":1,"awayAfter":4}`, "")
			if seed%3 == 0 {
				r = matched(t, `{"cols":2,"rows":1,"awayAfter":4,"public":true}`)
			}
			ended := map[int][]any{}
			for step := range 120 {
				r.randomStep(random, step)
				r.checkWhole()
				if v := r.record(); v.Status == proto.Finished {
					result := []any{v.GameID, v.Seats, v.Moves, v.Winners, v.Reason, v.EndedAt}
					if ended[v.Game] == nil {
						ended[v.Game] = result
					}
					r.equal("a finished game", result, ended[v.Game])
				}
			}
		})
	}
}

func (r *room) randomStep(random *rand.Rand, step int) {
	player, v := pick(random, people...), r.view()
	switch roll := random.IntN(10); {
	case roll == 0:
		r.disconnect(player)
	case roll == 1:
		r.wait(table.Time(random.IntN(6000)))
		r.equal("work that no deadline announced", r.table.Advance(r.world) != nil, false)
	case roll < 5 && v.Status == proto.Playing:
		free := r.table.Board().Free()
		r.play(free[random.IntN(len(free))])
	default:
		r.connect(player)
		command := strings.Replace(randomCommand(random, r.view()), "{", fmt.Sprintf(`{"id":"%d",`, step), 1)
		if r.do(player, command) == stored {
			r.want(held, player, command)
		}
	}
}

func (r *room) checkWhole() {
	v := r.view()
	board, err := v.Replay()
	if err != nil {
		r.Fatal(err)
	}
	wire, _ := json.Marshal(v)
	r.equal("a null on the wire", strings.Contains(string(wire), "null"), false)
	r.equal("scores", v.Scores, board.Scores())
	r.equal("somebody is on turn", v.Turn >= 0, v.Status == proto.Playing)
	r.equal("somebody has won", len(v.Winners) > 0, v.Status == proto.Finished && v.Reason != proto.Aborted)
	r.equal("there are clocks", len(v.Clocks) == len(v.Seats), v.Clock != nil)
	if v.Status != proto.Waiting {
		r.equal("a seat is empty", slices.ContainsFunc(v.Seats, proto.Seat.Empty), false)
	}
	for _, winner := range v.Winners {
		r.equal("the winner resigned", v.Seats[winner].Resigned, false)
	}
}
