package study

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/learn/coach"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/internal/learn/review"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

const (
	// latestGames is how many of each player's games their mistakes are counted over.
	latestGames = 50
	// leastForTrend is how many games it takes to tell of a trend.
	leastForTrend = 6
	// mostPositions is how many mistakes of each kind are offered to try again.
	mostPositions = 5

	// A game of guests becomes due when one of them signs up.
	unstudied = "SELECT id, code, number, ended_at FROM games WHERE NOT studied AND NOT guests_only ORDER BY ended_at DESC LIMIT $1"
)

// noteMistakes notes the faults of a game's people. Programs can find their own.
func (s *Service) noteMistakes(ctx context.Context, d due) error {
	seats, err := db.Column[int](ctx, s.db, "SELECT seat FROM seats WHERE game = $1 AND NOT EXISTS (SELECT 1 FROM players WHERE id = player AND program)", d.id)
	if err != nil {
		return err
	}
	var args db.Args
	var rows []string
	if d.record != nil {
		for _, f := range review.Faults(ctx, s.kit(), *d.record, seats) {
			rows = append(rows, args.Add(d.id, f.Ply, f.Seat, f.Kind, f.Lesson, string(f.Goal)))
		}
	}
	return s.db.Tx(ctx, func(tx *db.Tx) error { // which fails if ctx cut the faults short
		first, err := db.Changed(ctx, tx, "UPDATE games SET studied = TRUE WHERE id = $1 AND NOT studied", d.id)
		if first && len(rows) > 0 {
			_, err = tx.ExecContext(ctx, "INSERT INTO mistakes (game, ply, seat, kind, lesson, goal) VALUES "+strings.Join(rows, ","), args...)
		}
		return err
	})
}

// row is one of a player's latest games, with one of their mistakes in it if there is any.
type row struct {
	player, code string
	number, age  int // the latest game's age is 1
	studied      bool

	ply                int
	kind, lesson, goal string // "" if there is none
}

// latest returns the rows of some players' latest games of two that count, the latest first.
func (s *Service) latest(ctx context.Context, players []string) ([]row, error) {
	var args db.Args
	return db.All(ctx, s.db, func(rows *sql.Rows, r *row) error {
		return rows.Scan(&r.player, &r.code, &r.number, &r.age, &r.studied, &r.ply, &r.kind, &r.lesson, &r.goal)
	}, fmt.Sprintf(`SELECT player, code, number, age, studied, COALESCE(ply, 0), COALESCE(m.kind, ''), COALESCE(lesson, ''), COALESCE(goal, '')
		FROM (SELECT player, game, seat, ROW_NUMBER() OVER (PARTITION BY player ORDER BY ended_at DESC, game DESC) AS age
			FROM seats WHERE player IN %s AND opponent <> '' AND result <> '') s
		JOIN games g ON g.id = s.game LEFT JOIN mistakes m ON m.game = s.game AND m.seat = s.seat
		WHERE age <= %d ORDER BY age, player, ply`, args.List(players), latestGames), args...)
}

// kindsOf sums up the mistakes among some rows, the commonest kind first, and sorts those rows by kind.
func kindsOf(rows []row) (kinds []proto.MistakeKind, byKind map[string][]row) {
	kinds, byKind = []proto.MistakeKind{}, map[string][]row{}
	for _, r := range rows {
		if r.kind != "" {
			byKind[r.kind] = append(byKind[r.kind], r)
		}
	}
	for kind, made := range byKind {
		lessons := map[string]int{}
		for _, r := range made {
			lessons[r.lesson]++
		}
		lesson := slices.MaxFunc(slices.Sorted(maps.Keys(lessons)), func(a, b string) int { return lessons[a] - lessons[b] })
		kinds = append(kinds, proto.MistakeKind{
			Kind: kind, Title: coach.Title(kind), Rule: coach.Rule(kind), Lesson: lesson, Theme: coach.Theme(lesson), Count: len(made),
		})
	}
	slices.SortFunc(kinds, func(a, b proto.MistakeKind) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Kind, b.Kind)) })
	return kinds, byKind
}

// Commonest returns the kinds of mistake in some accounts' latest games, the commonest first.
func (s *Service) Commonest(ctx context.Context, players []string) ([]proto.MistakeKind, error) {
	if len(players) == 0 {
		return []proto.MistakeKind{}, nil
	}
	rows, err := s.latest(ctx, players)
	kinds, byKind := kindsOf(rows)
	for i, kind := range kinds {
		makers := map[string]bool{}
		for _, r := range byKind[kind.Kind] {
			makers[r.player] = true
		}
		kinds[i].Players = len(makers)
	}
	return kinds, err
}

// Mistakes returns the kinds of mistake in an account's latest games.
func (s *Service) Mistakes(ctx context.Context, by table.Person) (proto.Mistakes, error) {
	return inTurn(ctx, s, by.Address, func() (proto.Mistakes, error) { return s.mistakes(ctx, by.Player) })
}

func (s *Service) mistakes(ctx context.Context, player string) (proto.Mistakes, error) {
	rows, err := s.latest(ctx, []string{player})
	if err != nil {
		return proto.Mistakes{}, err
	}
	var found proto.Mistakes
	var ages []int // of the games that have been looked through
	for _, game := range slices.CompactFunc(slices.Clone(rows), func(a, b row) bool { return a.age == b.age }) {
		if game.studied {
			ages = append(ages, game.age)
		} else {
			found.Pending++
		}
	}
	kinds, byKind := kindsOf(rows)
	for i := range kinds {
		made := byKind[kinds[i].Kind]
		kinds[i].Trend = trendOf(made, ages)
		if kinds[i].Positions, err = s.positions(ctx, made[:min(len(made), mostPositions)]); err != nil {
			return proto.Mistakes{}, err
		}
	}
	found.Games, found.Kinds = len(ages), kinds
	return found, nil
}

// trendOf compares the newer half of some games with the older. Counts of chance events differ by about
// the square root of their sum, so a difference must be well over that.
func trendOf(made []row, ages []int) proto.Trend {
	const beyondLuck = 1.5
	if len(ages) < leastForTrend {
		return ""
	}
	var newer, older float64
	for _, r := range made {
		switch half := len(ages) / 2; {
		case r.age <= ages[half-1]:
			newer++
		case r.age >= ages[len(ages)-half]:
			older++
		}
	}
	switch luck := beyondLuck * math.Sqrt(newer+older); {
	case older-newer > luck:
		return proto.TrendBetter
	case newer-older > luck:
		return proto.TrendWorse
	}
	return proto.TrendSame
}

func (s *Service) positions(ctx context.Context, made []row) (own []proto.OwnMistake, err error) {
	for _, r := range made {
		room, err := s.games.Game(ctx, r.code, r.number)
		if err != nil {
			return nil, err
		}
		if room == nil { // it has just been removed
			continue
		}
		g, err := room.Replay()
		if err != nil {
			return nil, err
		}
		exercise := proto.Exercise{Board: position.BoardOf(position.At(g, r.ply)), Goal: proto.Goal(r.goal)}
		own = append(own, proto.OwnMistake{Exercise: exercise, Code: r.code, Game: r.number, Ply: r.ply, Played: room.Moves[r.ply]})
	}
	return own, nil
}
