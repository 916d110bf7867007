package tournaments

import (
	"context"
	"database/sql"
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/limit"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// rowsPerStatement keeps a statement's arguments few: SQLite looks each of them up among all the others.
const rowsPerStatement = 50

// change is a transaction that holds one tournament's lock. Every write goes through one, so the changes
// to a tournament happen one at a time, on whichever nodes.
type change struct {
	*tournament
	ctx     context.Context
	tx      *db.Tx
	service *Service
	now     time.Time
	by      table.Person // whoever asked for the change, if anyone did
	bill    *limit.Bill  // what it costs them, until it is committed
	visible bool         // it has changed entrants or games in a way that people can see
}

// update runs work as a transaction of its own.
func (s *Service) update(ctx context.Context, code string, work func(*change) error) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	bill := new(limit.Bill)
	defer bill.Refund()
	return s.db.Tx(ctx, func(tx *db.Tx) error {
		bill.Refund() // The transaction may be run again.
		tx.AfterCommit(bill.Keep)
		return s.updateIn(ctx, tx, code, func(c *change) error {
			c.bill = bill
			return work(c)
		})
	})
}

// updateIn locks a tournament, runs work, and stores what that did to the tournament's own fields.
func (s *Service) updateIn(ctx context.Context, tx *db.Tx, code string, work func(*change) error) error {
	t, err := first(states[tournament](ctx, tx, "SELECT state FROM tournaments WHERE code = $1"+tx.ForUpdate(), code))
	if err != nil {
		return err
	}
	if t == nil {
		return notFound(code)
	}
	before, c := *t, &change{tournament: t, ctx: ctx, tx: tx, service: s, now: s.now()}
	if err := work(c); err != nil {
		return err
	}
	if before.calls() != t.calls() {
		if err := c.tellClass(before.Group); err != nil {
			return err
		}
	}
	if c.visible || !reflect.DeepEqual(before.TournamentSummary, t.TournamentSummary) {
		t.Version++
		tx.AfterCommit(func() { s.announce(code) })
	}
	if t.Erased && t.StepAt.IsZero() && t.SyncAt.IsZero() {
		gone, err := db.Changed(ctx, tx, `DELETE FROM tournaments WHERE code = $1
			AND NOT EXISTS (SELECT 1 FROM tournament_entrants JOIN players ON id = player WHERE tournament = $1 AND class <> '')`, code)
		if gone || err != nil {
			return err
		}
	}
	if reflect.DeepEqual(&before, t) {
		return nil
	}
	if !t.due().Equal(before.due()) {
		tx.AfterCommit(s.wakeLoop)
	}
	_, err = tx.ExecContext(ctx, "UPDATE tournaments SET version = $2, round = $3, finished = $4, due_at = $5, state = $6 WHERE code = $1",
		code, t.Version, t.Round, t.Status == proto.Finished, millis(t.due()), encode(t))
	return err
}

func notFound(code string) error {
	return proto.Refuse(proto.NotFound, "tournaments.notFound", "code", code)
}

func millis(t time.Time) sql.NullInt64 {
	return sql.NullInt64{Int64: t.UnixMilli(), Valid: !t.IsZero()}
}

func encode(state any) string {
	text, err := json.Marshal(state)
	if err != nil {
		panic(err) // a state holds only text, numbers, and times that validation has bounded
	}
	return string(text)
}

// states runs a query for one column of JSON.
func states[T any](ctx context.Context, q db.Querier, query string, args ...any) ([]*T, error) {
	return db.All(ctx, q, func(rows *sql.Rows, into **T) error {
		var text []byte
		if err := rows.Scan(&text); err != nil {
			return err
		}
		return json.Unmarshal(text, into)
	}, query, args...)
}

// first returns the first of some rows, or nil.
func first[T any](rows []*T, err error) (*T, error) {
	if len(rows) == 0 {
		return nil, err
	}
	return rows[0], err
}

// entrants returns those that a condition holds of, in the order in which they joined. The condition's
// arguments count from $2.
func (c *change) entrants(condition string, args ...any) ([]*entrant, error) {
	found, err := states[entrant](c.ctx, c.tx, "SELECT state FROM tournament_entrants WHERE tournament = $1 AND "+condition,
		append([]any{c.Code}, args...)...)
	for _, e := range found {
		e.counted = e.listed()
	}
	slices.SortFunc(found, func(a, b *entrant) int { return a.Number - b.Number })
	return found, err
}

func (c *change) allEntrants() ([]*entrant, error) { return c.entrants("TRUE") }

// entrantOf returns a player's entrant, or nil.
func (c *change) entrantOf(player string) (*entrant, error) {
	return first(c.entrants("player = $2", player))
}

// games is like entrants, in no order.
func (c *change) games(condition string) ([]*game, error) {
	return states[game](c.ctx, c.tx, "SELECT state FROM tournament_games WHERE tournament = $1 AND "+condition, c.Code)
}

// unsyncedGames returns the games whose rooms must follow a change.
func (c *change) unsyncedGames() ([]*game, error) {
	games, err := c.games("pending AND synced = FALSE")
	return slices.DeleteFunc(games, func(g *game) bool { return !g.unsynced() }), err
}

// entrantsIn returns at least those who play in some games.
func (c *change) entrantsIn(games []*game) ([]*entrant, error) {
	if len(games) > rowsPerStatement {
		return c.allEntrants()
	}
	var numbers []string
	for _, g := range games {
		numbers = append(numbers, strconv.Itoa(g.Players[0]), strconv.Itoa(g.Players[1]))
	}
	return c.entrants("number IN (" + strings.Join(numbers, ",") + ")")
}

func (c *change) gamesOf(e *entrant) ([]*game, error) {
	return c.games(strconv.Itoa(e.Number) + " IN (first_mover, second_mover)")
}

// gameIn returns the tournament's game in a room, or nil.
func (c *change) gameIn(room string) (*game, error) {
	// The room is the key, and a condition on the tournament could tempt a planner to a worse index.
	return first(states[game](c.ctx, c.tx, "SELECT state FROM tournament_games WHERE room = $1 AND tournament || '' = $2", room, c.Code))
}

func (c *change) openGames() ([]*game, error) {
	games, err := c.games("pending")
	return slices.DeleteFunc(games, func(g *game) bool { return !g.open() }), err
}

// openGamesOf returns an entrant's games under way. Only a league has more than one.
func (c *change) openGamesOf(e *entrant) ([]*game, error) {
	if c.League() {
		games, err := c.openGames()
		return slices.DeleteFunc(games, func(g *game) bool { return !g.has(e) }), err
	}
	g, err := c.gameIn(e.Room)
	if g == nil {
		return nil, err
	}
	return []*game{g}, nil
}

func (c *change) saveEntrants(entrants ...*entrant) error {
	for _, e := range entrants {
		if c.visible = true; e.counted {
			c.Entrants--
		}
		if e.counted = e.listed(); e.counted {
			c.Entrants++
		}
		if alias := c.aliasOf(e); alias != "" && e.AliasFor != e.Player {
			if err := players.AddAlias(c.ctx, c.tx, alias, e.Player); err != nil {
				return err
			}
			e.AliasFor = e.Player
		}
		c.restamp(&e.Stamp, rand.Uint32())
	}
	return upsert(c, entrants, func(e *entrant) []any {
		return append([]any{c.Code, e.Number, e.Player, nameKey(e.Name), encode(e), c.Version + 1, e.playing()}, c.seasonColumns(e)...)
	},
		"INSERT INTO tournament_entrants (tournament, number, player, name_key, state, version, playing, group_code, began_at, points) VALUES ",
		` ON CONFLICT (tournament, number) DO UPDATE SET player = excluded.player, name_key = excluded.name_key, state = excluded.state,
			version = excluded.version, playing = excluded.playing, group_code = excluded.group_code, began_at = excluded.began_at, points = excluded.points`)
}

func (c *change) saveGames(games ...*game) error {
	for _, g := range games {
		var stamp uint32
		if g.pending() {
			stamp = rand.Uint32()
		}
		c.restamp(&g.Stamp, stamp)
	}
	return upsert(c, games, func(g *game) []any {
		return []any{g.Room, c.Code, g.Round, g.Players[0], g.Players[1], g.pending(), !g.unsynced(), c.Version + 1, encode(g)}
	},
		"INSERT INTO tournament_games (room, tournament, round, first_mover, second_mover, pending, synced, version, state) VALUES ",
		" ON CONFLICT (room) DO UPDATE SET pending = excluded.pending, synced = excluded.synced, version = excluded.version, state = excluded.state")
}

func (c *change) restamp(stamp *uint32, fresh uint32) {
	c.Stamps, *stamp = c.Stamps-*stamp+fresh, fresh
}

// revise saves games whose rooms must follow a change.
func (c *change) revise(games ...*game) error {
	for _, g := range games {
		g.Revision++
		c.SyncAt, c.visible = c.now, true
	}
	return c.saveGames(games...)
}

func upsert[T any](c *change, rows []T, columns func(T) []any, before, after string) error {
	for chunk := range slices.Chunk(rows, rowsPerStatement) {
		var args db.Args
		values := make([]string, len(chunk))
		for i, row := range chunk {
			values[i] = args.Add(columns(row)...)
		}
		if _, err := c.tx.ExecContext(c.ctx, before+strings.Join(values, ",")+after, args...); err != nil {
			return err
		}
	}
	return nil
}

// charge has the caller pay for the bytes of games that may end with no move. Rooms charge for the others.
func (c *change) charge(games int) error {
	return c.bill.Take(c.service.limits.storedBytes, c.by.Address, games*limit.GameBytes(c.Game.Size().Edges()))
}

func (c *change) stepAt(t time.Time) { c.StepAt = earliest(c.StepAt, t) }

func byNumber(entrants []*entrant) map[int]*entrant {
	numbered := make(map[int]*entrant, len(entrants))
	for _, e := range entrants {
		numbered[e.Number] = e
	}
	return numbered
}
