// Command mine finds puzzles in games between bots, and prints them as the lines of puzzles.jsonl.
// No step has a time limit, so the same flags give the same file on any machine.
package main

import (
	"context"
	"crypto/sha256"
	"encoding/base32"
	"encoding/json"
	"flag"
	"fmt"
	"iter"
	"log"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/bot"
	"github.com/doublecross/doublecross/internal/engine/solver"
	"github.com/doublecross/doublecross/internal/learn/coach"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/internal/learn/puzzles"
)

const (
	defaultEach = 300

	// A puzzle has this many free edges: enough for a choice, and few enough to judge a move at once.
	leastFree, mostFree = 8, 32
	// Few moves win: at most mostWinning, and at most one free edge in winningShare.
	mostWinning, winningShare = 4, 4

	mostFromOneGame = 2
	idLength        = 6
)

// sizes are played in turn.
var sizes = []game.Size{{Cols: 3, Rows: 3}, {Cols: 4, Rows: 3}, {Cols: 4, Rows: 4}, {Cols: 5, Rows: 4}, {Cols: 5, Rows: 5}}

func main() {
	each := flag.Int("each", defaultEach, "puzzles of each theme")
	games := flag.Int("games", 50_000, "the most games to look through")
	regrade := flag.Bool("regrade", false, "only grade the puzzles that ship again, after a change to the levels")
	flag.Parse()
	ctx := context.Background()
	c := coach.New(solver.New(0), coach.Limits{Budget: math.MaxInt64 / 2})
	entries := puzzles.Entries()
	if !*regrade {
		entries = mine(ctx, c, *each, *games)
	}
	encoder := json.NewEncoder(os.Stdout)
	for entry := range entries {
		entry.Difficulty, entry.Rating = grade(ctx, c, entry.Game())
		if err := encoder.Encode(entry); err != nil {
			log.Fatal(err)
		}
	}
}

type miner struct {
	coach  *coach.Coach
	wanted map[string]int  // by theme; a theme that has enough is deleted
	ids    map[string]bool // of the puzzles so far
}

func newMiner(c *coach.Coach, each int) *miner {
	m := &miner{coach: c, wanted: map[string]int{}, ids: map[string]bool{}}
	for _, theme := range puzzles.Themes() {
		m.wanted[theme] = each
	}
	return m
}

// mine looks through games, each seeded with its number, until every theme has enough puzzles.
func mine(ctx context.Context, c *coach.Coach, each, games int) iter.Seq[puzzles.Entry] {
	return func(yield func(puzzles.Entry) bool) {
		m := newMiner(c, each)
		for number := 1; number <= games && len(m.wanted) > 0; number++ {
			for _, entry := range m.search(ctx, play(ctx, number)) {
				if !yield(entry) {
					return
				}
			}
		}
	}
}

// play returns a game between two strong bots.
func play(ctx context.Context, number int) *game.Game {
	g, _ := game.New(game.Setup{Size: sizes[number%len(sizes)], Seats: 2}) // the sizes are valid
	for player := bot.New(bot.Strong, bot.Options{Seed: uint64(number)}); !g.Over(); {
		_, _ = g.Play(player.Choose(ctx, g, 0).Edge) // a bot's moves are legal
	}
	return g
}

// search returns a game's earliest puzzles, each of another theme.
func (m *miner) search(ctx context.Context, played *game.Game) (found []puzzles.Entry) {
	for ply := max(played.Ply()-mostFree, 0); ply <= played.Ply()-leastFree && len(found) < mostFromOneGame; ply++ {
		g := position.At(played, ply)
		possible := slices.DeleteFunc(possibleThemes(g), func(theme string) bool {
			return m.wanted[theme] == 0 || slices.ContainsFunc(found, func(e puzzles.Entry) bool { return e.Theme == theme })
		})
		if len(possible) == 0 {
			continue
		}
		entry, ok := m.examine(ctx, g, possible)
		if !ok {
			continue
		}
		found, m.ids[entry.ID] = append(found, entry), true
		if m.wanted[entry.Theme]--; m.wanted[entry.Theme] == 0 {
			delete(m.wanted, entry.Theme)
		}
	}
	return found
}

// examine returns a position as a puzzle, if it is a new one on one of the themes.
func (m *miner) examine(ctx context.Context, g *game.Game, themes []string) (entry puzzles.Entry, ok bool) {
	wins := func(after *game.Game, margin int) bool {
		yes, _ := m.coach.Secures(ctx, after, g.Turn(), margin) // with no time limit, everything is proved
		return yes
	}
	if !wins(g, 1) {
		return entry, false
	}
	var winning []int
	for _, edge := range g.Free() {
		if wins(position.After(g, edge), 1) {
			winning = append(winning, edge)
		}
		if len(winning) > min(mostWinning, g.Remaining()/winningShare) {
			return entry, false
		}
	}
	margin, _ := m.coach.Margin(ctx, g, g.Turn())
	best := slices.DeleteFunc(slices.Clone(winning), func(edge int) bool { return !wins(position.After(g, edge), margin) })
	entry = puzzles.Entry{
		ID: id(g), Theme: themeOf(ctx, m.coach, g, winning), Cols: g.Size().Cols, Rows: g.Size().Rows, Moves: g.Moves(),
		Value: margin - position.Lead(g, g.Turn()), Best: best, Winning: winning,
	}
	return entry, slices.Contains(themes, entry.Theme) && !m.ids[entry.ID]
}

// id names a position by its drawn edges, the same however it is rotated or reflected. So a link to a
// puzzle outlives changes to the file.
func id(g *game.Game) string {
	size := g.Size()
	var images []string
	for symmetry := range 8 {
		transform := func(p game.Point) game.Point {
			if symmetry&1 != 0 {
				p.X = size.Cols - p.X
			}
			if symmetry&2 != 0 {
				p.Y = size.Rows - p.Y
			}
			if symmetry&4 != 0 {
				p.X, p.Y = p.Y, p.X
			}
			return p
		}
		var edges []string
		for _, edge := range g.Moves() {
			from, to := size.Edge(edge).Points()
			edges = append(edges, game.Between(transform(from), transform(to)).String())
		}
		slices.Sort(edges)
		images = append(images, fmt.Sprint(size.Boxes(), edges))
	}
	sum := sha256.Sum256([]byte(slices.Min(images)))
	return strings.ToLower(base32.HexEncoding.EncodeToString(sum[:])[:idLength])
}
