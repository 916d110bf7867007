package study

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/chance"
	"github.com/doublecross/doublecross/internal/engine/solver"
	"github.com/doublecross/doublecross/internal/learn/coach"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/internal/terminal/board"
	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/proto"
)

// Analysis is a position, and what is known of it. A margin is the mover's at the end of the game.
type Analysis struct {
	Cols   int     `json:"cols"`
	Rows   int     `json:"rows"`
	Turn   int     `json:"turn"`
	Scores []int   `json:"scores"`
	Free   []int   `json:"free"`
	Chains []Chain `json:"chains"`

	Value   *int            `json:"value,omitempty"`   // proved, as in [proto.EngineReply]
	Margin  *int            `json:"margin,omitempty"`  // proved
	Best    []int           `json:"best,omitempty"`    // given only once every edge is proved
	Edges   map[int]int     `json:"edges,omitempty"`   // the proved margin after each of these
	Chances map[int]float64 `json:"chances,omitempty"` // the mover's after each edge
	Even    bool            `json:"even,omitempty"`    // every safe edge is about as good as the best edge
	Control *Control        `json:"control,omitempty"` // only where the margin is not proved

	Explorer *proto.Explorer `json:"explorer,omitempty"` // if the server was asked

	Format      string              `json:"format,omitempty"`
	TurnAssumed bool                `json:"turnAssumed,omitempty"`
	Other       *proto.OtherReading `json:"other,omitempty"`

	game *game.Game
}

// Control is who can make the other open the first long chain.
type Control struct {
	Seat int   `json:"seat"`
	Keep []int `json:"keep,omitempty"` // if that seat is on turn, edges that are known to keep it so
}

// Chain is a chain or a loop.
type Chain struct {
	Boxes []int `json:"boxes"`
	Loop  bool  `json:"loop"`
}

// Analyst passes on what it finds of a position of two, as it is found.
type Analyst func(ctx context.Context, g *game.Game, emit func(proto.AnalysisLine)) error

// NewAnalyst returns one that gives each position some time, on every core of this computer.
// It takes one position at a time, and remembers its proofs for the next.
func NewAnalyst(budget time.Duration) Analyst {
	var mu sync.Mutex
	s := solver.New(0)
	s.UseCores(runtime.GOMAXPROCS(0))
	return func(ctx context.Context, g *game.Game, emit func(proto.AnalysisLine)) error {
		mu.Lock()
		defer mu.Unlock()
		if ctx.Err() != nil {
			return ctx.Err()
		}
		return coach.New(s, coach.Limits{Budget: budget}).Analyse(ctx, g, emit)
	}
}

// NewAnalysis returns a position of which nothing has been found yet.
func NewAnalysis(now *game.Game) Analysis {
	a := Analysis{
		Cols: now.Size().Cols, Rows: now.Size().Rows, Turn: now.Turn(), Scores: now.Scores(), Free: append([]int{}, now.Free()...),
		Chains: []Chain{}, Edges: map[int]int{}, game: now,
	}
	for _, chain := range position.Chains(now) {
		a.Chains = append(a.Chains, Chain{chain.Boxes, chain.Loop})
	}
	return a
}

// Analyse proves what it can, within some time, of the position after so many moves.
func (g Game) Analyse(ctx context.Context, ply int, budget time.Duration) (Analysis, error) {
	now := position.At(g.Game, ply)
	a := NewAnalysis(now)
	a.Format, a.TurnAssumed = string(g.Format), g.TurnAssumed
	if other := g.Other; other != nil {
		a.Other = &proto.OtherReading{Format: string(other.Format), Cols: other.Size.Cols, Rows: other.Size.Rows}
	}
	if now.Seats() > 2 || now.Over() {
		return a, nil
	}
	err := NewAnalyst(budget)(ctx, now, a.Add)
	if len(a.Edges) == len(a.Free) {
		a.Best = slices.DeleteFunc(now.Free(), func(edge int) bool { return a.Edges[edge] != *a.Margin })
	}
	return a, err
}

// Ranked returns the free edges of which something is known, the best first.
func (a *Analysis) Ranked() []int {
	worth := func(edge int) (float64, int) {
		if margin, proved := a.Edges[edge]; proved {
			return chance.Exact(margin), margin
		}
		return a.Chances[edge], 0
	}
	edges := slices.DeleteFunc(slices.Clone(a.Free), func(edge int) bool { return a.Label(edge) == "" })
	slices.SortStableFunc(edges, func(x, y int) int {
		xChance, xMargin := worth(x)
		yChance, yMargin := worth(y)
		return cmp.Or(cmp.Compare(yChance, xChance), cmp.Compare(yMargin, xMargin))
	})
	return edges
}

// Label returns an edge's proved margin, or else its chance, or "" if neither is known.
func (a *Analysis) Label(edge int) string {
	if margin, proved := a.Edges[edge]; proved {
		return describe.Margin(margin)
	}
	if value, known := a.Chances[edge]; known {
		return Percent(value)
	}
	return ""
}

// Add takes in a finding.
func (a *Analysis) Add(line proto.AnalysisLine) {
	maps.Copy(a.Edges, line.Edges)
	if line.Chances != nil {
		a.Chances = line.Chances
	}
	if line.Even != nil {
		a.Even = *line.Even
	}
	if line.Control != nil {
		a.Control = &Control{line.Control.Seat, line.Control.Keep}
	}
	if line.Margin != nil {
		a.Margin, a.Value, a.Control, a.Even = line.Margin, new(*line.Margin-position.Lead(a.game, a.Turn)), nil, false
	}
}

// Describe draws an analysed position, and says what each edge leads to.
func (g Game) Describe(a Analysis) string {
	names := g.Names()
	lines := append([]string{
		g.Title(), "", board.Text(a.game, describe.Marks(g.Room.Seats)),
		strings.Join(describe.NamedScores(names, a.Scores), ", "),
	}, describe.Chains(a.game)...)
	switch {
	case a.game.Over():
		lines = append(lines, "The game is over: --move N analyses an earlier position.")
	case len(names) > 2:
		lines = append(lines, names[a.Turn]+" is to move. Best play is only defined for two players.")
	case a.Margin == nil:
		lines = append(lines, names[a.Turn]+" is to move. Nothing is proved in the time allowed.")
	default:
		lines = append(lines, fmt.Sprintf("%s is to move. With best play: %s.", names[a.Turn], g.Margin(*a.Margin*(1-2*a.Turn))))
	}
	if a.Even {
		lines = append(lines, "All safe edges are about equal.")
	}
	if a.Control != nil {
		lines = append(lines, g.Control(a.Control.Seat))
		if keep := a.Control.Keep; len(keep) > 0 {
			lines = append(append(lines, "", "These edges keep control:"), edgeRows(a.game.Size(), "", keep)...)
		}
	}
	if len(a.Edges) > 0 {
		lines = append(append(lines, "", "The proved final margin of "+names[a.Turn]+" after each edge:"), bestFirst(a.game.Size(), a.Edges, describe.Margin)...)
	}
	unproved := maps.Clone(a.Chances)
	maps.DeleteFunc(unproved, func(edge int, _ float64) bool { _, proved := a.Edges[edge]; return proved })
	if len(unproved) > 0 {
		lines = append(append(lines, "", "The chance that "+names[a.Turn]+" wins after each edge, which proves nothing:"), bestFirst(a.game.Size(), unproved, Percent)...)
	}
	if a.Explorer != nil && !a.game.Over() {
		lines = append(lines, explored(a.game, names[a.Turn], a.Explorer)...)
	}
	return strings.Join(lines, "\n") + "\n"
}

// bestFirst lists edges by what they are worth.
func bestFirst[W cmp.Ordered](size game.Size, worth map[int]W, label func(W) string) (lines []string) {
	groups := map[W][]int{}
	for _, edge := range slices.Sorted(maps.Keys(worth)) {
		groups[worth[edge]] = append(groups[worth[edge]], edge)
	}
	for _, w := range slices.Backward(slices.Sorted(maps.Keys(groups))) {
		lines = append(lines, edgeRows(size, label(w), groups[w])...)
	}
	return lines
}

// edgeRows lists edges beside a short label.
func edgeRows(size game.Size, label string, edges []int) (rows []string) {
	const edgesPerRow = 5
	for some := range slices.Chunk(edges, edgesPerRow) {
		cells := []string{fmt.Sprintf("%5s", label)}
		for _, edge := range some {
			cells = append(cells, size.Edge(edge).String())
		}
		rows, label = append(rows, strings.Join(cells, "  ")), ""
	}
	return rows
}
