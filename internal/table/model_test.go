package table_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// model is a timed game between seated people, written again from the rules in docs/protocol.md. It
// shares no code with the table or with package game, and works everything out from the list of moves.
type model struct {
	cols, rows, increment int
	moves, movers         []int
	standInPlies          []int
	clocks                []int
	resigned              []bool
	turn                  int
	reason                proto.Reason
}

func (m *model) sides(box int) []int {
	x, y := box%m.cols, box/m.cols
	left := m.cols*(m.rows+1) + y*(m.cols+1) + x
	return []int{box, box + m.cols, left, left + 1}
}

func (m *model) scores() []int {
	scores := make([]int, len(m.clocks))
	for box := range m.cols * m.rows {
		var plies []int
		for _, side := range m.sides(box) {
			plies = append(plies, slices.Index(m.moves, side))
		}
		if slices.Min(plies) >= 0 {
			scores[m.movers[slices.Max(plies)]]++
		}
	}
	return scores
}

func (m *model) edges() int { return 2*m.cols*m.rows + m.cols + m.rows }

func (m *model) play(edge int) {
	before := m.scores()
	if m.resigned[m.turn] {
		m.standInPlies = append(m.standInPlies, len(m.moves))
	}
	m.moves, m.movers = append(m.moves, edge), append(m.movers, m.turn)
	if slices.Equal(before, m.scores()) {
		if !m.resigned[m.turn] {
			m.clocks[m.turn] += m.increment
		}
		m.turn = (m.turn + 1) % len(m.clocks)
	}
	if len(m.moves) == m.edges() {
		m.reason = proto.Complete
	}
}

func (m *model) resign(seat int, reason proto.Reason) {
	m.resigned[seat] = true
	if strings.Count(fmt.Sprint(m.resigned), "false") == 1 {
		m.reason = reason
	}
}

func (m *model) wait(ms int) {
	if m.resigned[m.turn] {
		return
	}
	if m.clocks[m.turn] = max(0, m.clocks[m.turn]-ms); m.clocks[m.turn] == 0 {
		m.resign(m.turn, proto.Timeout)
	}
}

func (m *model) winners() []int {
	winners, scores := []int{}, m.scores()
	for seat := range scores {
		beaten := false
		for other := range scores {
			beaten = beaten || !m.resigned[other] && scores[other] > scores[seat]
		}
		if m.reason != "" && !m.resigned[seat] && !beaten {
			winners = append(winners, seat)
		}
	}
	return winners
}

// answer is what a move from a seat should get.
func (m *model) answer(seat, ply, edge int) any {
	switch {
	case ply < len(m.moves) && m.moves[ply] == edge && m.movers[ply] == seat:
		return held
	case m.resigned[seat]:
		return proto.NotSeated
	case ply != len(m.moves):
		return proto.Stale
	case seat != m.turn:
		return proto.NotYourTurn
	case edge >= m.edges():
		return proto.IllegalEdge
	case slices.Contains(m.moves, edge):
		return proto.EdgeTaken
	}
	return stored
}

func (m *model) step(r *room, random *rand.Rand) {
	seat, ply, edge := m.turn, len(m.moves), random.IntN(m.edges()+1)
	switch roll := random.IntN(40); {
	case roll == 0:
		if seat = random.IntN(len(m.clocks)); !m.resigned[seat] {
			r.want(stored, people[seat], resign)
			m.resign(seat, proto.Resigned)
		}
		return
	case roll < 8:
		ms := random.IntN(4000)
		r.wait(table.Time(ms))
		m.wait(ms)
		return
	case roll < 12:
		seat, ply = random.IntN(len(m.clocks)), random.IntN(ply+2)
	case m.resigned[seat] && edge < m.edges() && !slices.Contains(m.moves, edge):
		r.play(edge)
		m.play(edge)
		return
	}
	answer := m.answer(seat, ply, edge)
	if r.want(answer, people[seat], move(1, ply, edge)); answer == stored {
		m.play(edge)
	}
}

func TestGamesAgreeWithAnIndependentModel(t *testing.T) {
	reasons := map[proto.Reason]int{}
	for seed := range uint64(80) {
		random := rand.New(rand.NewPCG(seed, 1))
		seats := 2 + random.IntN(3)
		m := &model{
			cols: 1 + random.IntN(3), rows: 1 + random.IntN(2), increment: 1000 * random.IntN(2), moves: []int{}, movers: []int{},
			standInPlies: []int{}, clocks: slices.Repeat([]int{9000}, seats), resigned: make([]bool, seats),
		}
		r := seated(t, fmt.Sprintf(`{"cols":%d,"rows":%d,"seats":["open"%s],"clock":{"initial":9,"increment":%d}}`,
			m.cols, m.rows, strings.Repeat(`,"open"`, seats-1), m.increment/1000), people[:seats]...)
		for m.reason == "" {
			m.step(r, random)
			v := r.view()
			r.equal(fmt.Sprint("seed ", seed),
				[]any{v.Moves, v.Movers, v.Scores, v.Clocks, v.StandInPlies, v.Reason, v.Winners},
				[]any{m.moves, m.movers, m.scores(), m.clocks, m.standInPlies, m.reason, m.winners()})
		}
		reasons[m.reason]++
	}
	if len(reasons) < 3 {
		t.Errorf("the games ended in too few ways: %v", reasons)
	}
}
