// Package puzzles holds the puzzles that ship, and chooses among them. The command in mine makes them.
package puzzles

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/learn/coach"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/proto"
)

// FirstRating is a solver's rating before their first puzzle.
const FirstRating = 800

const (
	leastRating = 400
	ratingStep  = 40 // the most that one puzzle moves a rating

	// The next puzzle is among the nearest of its theme in rating, and within reach of the nearest of all.
	nearest, reach = 10, 200
)

//go:embed puzzles.jsonl
var data []byte

// Entry is a line of puzzles.jsonl: what a [proto.Puzzle] has that does not follow from the rest.
type Entry struct {
	ID         string `json:"id"`
	Theme      string `json:"theme"`
	Difficulty string `json:"difficulty"`
	Rating     int    `json:"rating"`
	Cols       int    `json:"cols"`
	Rows       int    `json:"rows"`
	Moves      []int  `json:"moves"`
	Value      int    `json:"value"`
	Best       []int  `json:"best"`
	Winning    []int  `json:"winning"`
}

// Game returns the game that led to the puzzle.
func (e Entry) Game() *game.Game {
	return Game(proto.Puzzle{Cols: e.Cols, Rows: e.Rows, Moves: e.Moves})
}

// Entries yields the lines of puzzles.jsonl.
func Entries() iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		for line := range bytes.Lines(data) {
			var e Entry
			if err := json.Unmarshal(line, &e); err != nil {
				panic(err) // the file is part of the program
			}
			if !yield(e) {
				return
			}
		}
	}
}

// All returns every puzzle. The caller must not change them.
func All() []proto.Puzzle { return all() }

var all = sync.OnceValue(func() (puzzles []proto.Puzzle) {
	for e := range Entries() {
		p := proto.Puzzle{
			ID: e.ID, Theme: e.Theme, Difficulty: e.Difficulty, Rating: e.Rating,
			Cols: e.Cols, Rows: e.Rows, Drawn: []int{}, Moves: e.Moves, Value: e.Value, Best: e.Best, Winning: e.Winning,
		}
		p.Exercise = proto.Exercise{Board: position.BoardOf(Game(p)), Goal: proto.GoalWin}
		puzzles = append(puzzles, p)
	}
	return puzzles
})

// Game returns the game that led to a puzzle that ships.
func Game(p proto.Puzzle) *game.Game {
	g, _ := game.New(game.Setup{Size: game.Size{Cols: p.Cols, Rows: p.Rows}, Seats: 2}, p.Moves...) // it was played once
	return g
}

// Themes returns the themes, in the order of their lessons.
func Themes() []string {
	return []string{
		coach.LessonGiveLeast, coach.LessonDoubleCross, coach.LessonLoops, coach.LessonHardHearted,
		coach.LessonLongChainRule, coach.LessonSacrifice, coach.LessonGiveUpControl,
	}
}

// Count returns how many puzzles have a theme.
func Count(theme string) (count int) {
	for _, p := range all() {
		if p.Theme == theme {
			count++
		}
	}
	return count
}

// normal makes the case of an id or a theme, and the spaces around it, make no difference.
func normal(text string) string { return strings.ToLower(strings.TrimSpace(text)) }

// ByID returns a puzzle, or a refusal.
func ByID(id string) (proto.Puzzle, error) {
	id = normal(id)
	i := slices.IndexFunc(all(), func(p proto.Puzzle) bool { return p.ID == id })
	if i < 0 {
		return proto.Puzzle{}, proto.Refuse(proto.NotFound, "coach.noPuzzle", "id", fmt.Sprintf("%.20q", id))
	}
	return all()[i], nil
}

// Daily returns the puzzle of a day in UTC. None comes again until all have had their day.
func Daily(now time.Time) proto.Puzzle {
	const stride = 7919 // a prime larger than the count, so that days in a row get puzzles from different games
	day := uint64(now.Unix()) / (24 * 60 * 60)
	return all()[day*stride%uint64(len(all()))]
}

// Next returns a puzzle near a rating, on a theme unless that is "". It avoids the ids in not.
func Next(rating int, theme string, not []string) (proto.Puzzle, error) {
	if theme = normal(theme); theme != "" && !slices.Contains(Themes(), theme) {
		return proto.Puzzle{}, proto.Refuse(proto.BadRequest, "coach.noTheme", "theme", fmt.Sprintf("%.40q", theme), "themes", strings.Join(Themes(), ", "))
	}
	seen := map[string]bool{}
	for _, id := range not {
		seen[normal(id)] = true
	}
	distance := func(p *proto.Puzzle) int { return max(p.Rating-rating, rating-p.Rating) }
	var unseen []*proto.Puzzle
	for i := range all() {
		if p := &all()[i]; (theme == "" || p.Theme == theme) && !seen[p.ID] {
			unseen = append(unseen, p)
		}
	}
	if len(unseen) == 0 {
		return Next(rating, theme, nil)
	}
	slices.SortFunc(unseen, func(a, b *proto.Puzzle) int { return cmp.Compare(distance(a), distance(b)) })
	// Puzzles of one rating often share a theme, so every theme within reach puts forward as many.
	var choices []*proto.Puzzle
	byTheme := map[string]int{}
	for _, p := range unseen {
		if byTheme[p.Theme]++; byTheme[p.Theme] <= nearest && distance(p) <= distance(unseen[0])+reach {
			choices = append(choices, p)
		}
	}
	return *choices[rand.IntN(len(choices))], nil
}

// Rate returns a solver's rating after their first try at a puzzle, by Elo's formula. A puzzle counts
// as solved only with no wrong move and no hint.
func Rate(rating int, p proto.Puzzle, solved bool) int {
	surprise := -1 / (1 + math.Pow(10, float64(p.Rating-rating)/400))
	if solved {
		surprise++
	}
	return max(rating+int(math.Round(ratingStep*surprise)), leastRating)
}
