package archive

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/community/ratings"
	"github.com/doublecross/doublecross/proto"
)

// gamesPerTransaction keeps a statement's arguments within what both databases take.
const gamesPerTransaction = 100

// Keep is the rooms.Keeper. Games are rated in the order in which they ended.
func (a *Archive) Keep(ctx context.Context, games []*proto.Room) ([]*proto.Room, error) {
	entries := make([]*entry, len(games))
	for i, game := range games {
		entries[i] = newEntry(game, a.now())
	}
	inOrder := slices.SortedStableFunc(slices.Values(entries), func(x, y *entry) int { return x.endedAt.Compare(y.endedAt) })
	for batch := range slices.Chunk(inOrder, gamesPerTransaction) {
		if err := a.db.Tx(ctx, func(tx *db.Tx) error { return a.keep(ctx, tx, batch) }); err != nil {
			return nil, err
		}
	}
	kept := make([]*proto.Room, len(games))
	for i, e := range entries {
		kept[i] = e.rated
	}
	return kept, nil
}

// entry is a game on its way into the archive.
type entry struct {
	game    proto.Room // as it was given, with its bots' ratings
	id      string
	endedAt time.Time

	// Each attempt at the transaction sets these anew.
	owners []*players.Account // for each seat, or nil
	seats  []seatRow
	rated  *proto.Room // game, with its people's ratings
}

// newEntry allows for the games of the first release, which have no id and no times.
func newEntry(game *proto.Room, now time.Time) *entry {
	e := &entry{game: *game, id: cmp.Or(game.GameID, fmt.Sprintf("%s-%d", game.Code, game.Game)), endedAt: game.EndedAt}
	if e.endedAt.IsZero() {
		e.endedAt = now
	}
	e.game.Seats = slices.Clone(game.Seats)
	e.game.NoteUnrated()
	for i, seat := range game.Seats {
		if seat.Bot != "" && e.game.Rated {
			e.game.Seats[i].Rating = ratings.BotValue(seat.Bot)
		}
	}
	return e
}

func (a *Archive) keep(ctx context.Context, tx *db.Tx, batch []*entry) error {
	if err := players.Hold(ctx, tx); err != nil {
		return err
	}
	if err := lockOwners(ctx, tx, batch); err != nil {
		return err
	}
	inserted, err := insertGames(ctx, tx, batch)
	if err != nil {
		return err
	}
	var fresh, repeated []*entry
	met := meetings{}
	for _, e := range batch {
		if !inserted[e.key()] {
			if inserted[e.key()], err = e.insertOverOlderRoom(ctx, tx); err != nil {
				return err
			}
		}
		if inserted[e.key()] {
			fresh = append(fresh, e)
			if err := e.count(ctx, tx, met); err != nil {
				return err
			}
		} else {
			repeated = append(repeated, e)
		}
		delete(inserted, e.key())
	}
	if err := insertSeats(ctx, tx, fresh); err != nil {
		return err
	}
	if err := a.saveOwners(ctx, tx, fresh); err != nil {
		return err
	}
	// Hooks lock their tournament's row, and every node must take those locks in the same order.
	slices.SortStableFunc(fresh, func(x, y *entry) int { return cmp.Compare(x.game.Tournament, y.game.Tournament) })
	for _, e := range fresh {
		for _, hook := range a.hooks {
			if err := hook(ctx, tx, e.claimed()); err != nil {
				return err
			}
		}
	}
	for _, e := range repeated {
		if err := e.recall(ctx, tx); err != nil {
			return err
		}
	}
	return nil
}

// lockOwners finds the account behind each seat, and locks them all in the order of their ids.
func lockOwners(ctx context.Context, tx *db.Tx, batch []*entry) error {
	ids := []string{"-"} // A list may not be empty.
	for _, e := range batch {
		for _, seat := range e.game.Seats {
			if seat.Player != "" {
				ids = append(ids, seat.Player)
			}
		}
	}
	var args db.Args
	in := args.List(ids)
	accounts, err := players.Select(ctx, tx, "WHERE p.id IN (SELECT id FROM players WHERE id IN "+in+" OR guest IN "+in+") ORDER BY p.id"+tx.ForUpdate(), args...)
	if err != nil {
		return err
	}
	slices.SortFunc(accounts, func(x, y players.Account) int { return x.CreatedAt.Compare(y.CreatedAt) })
	for _, e := range batch {
		e.owners = make([]*players.Account, len(e.game.Seats))
		for i, seat := range e.game.Seats {
			// What a guest's token began after the sign-up is not the account's.
			owner := slices.IndexFunc(accounts, func(a players.Account) bool {
				return a.ID == seat.Player || a.Guest == seat.Player && e.game.StartedAt.UnixMilli() <= a.CreatedAt.UnixMilli()
			})
			if seat.Player != "" && owner >= 0 {
				e.owners[i] = &accounts[owner]
			}
		}
	}
	return nil
}

type gameKey struct {
	code   string
	number int
}

func (e *entry) key() gameKey { return gameKey{e.game.Code, e.game.Game} }

// insertGames returns the games that the archive did not have.
func insertGames(ctx context.Context, tx *db.Tx, batch []*entry) (map[gameKey]bool, error) {
	var args db.Args
	rows := make([]string, len(batch))
	for i, e := range batch {
		room, lists := encode(e.game)
		guestsOnly := !slices.ContainsFunc(e.owners, func(owner *players.Account) bool { return owner != nil })
		rows[i] = args.Add(e.id, e.game.Code, e.game.Game, e.endedAt.UnixMilli(), guestsOnly, room, lists)
	}
	inserted := map[gameKey]bool{}
	_, err := db.All(ctx, tx, func(rows *sql.Rows, key *gameKey) error {
		err := rows.Scan(&key.code, &key.number)
		inserted[*key] = true
		return err
	}, "INSERT INTO games (id, code, number, ended_at, guests_only, room, board) VALUES "+strings.Join(rows, ",")+
		" ON CONFLICT DO NOTHING RETURNING code, number", args...)
	return inserted, err
}

func insertSeats(ctx context.Context, tx *db.Tx, fresh []*entry) error {
	var args db.Args
	var rows []string
	for _, e := range fresh {
		for _, r := range e.seats {
			rows = append(rows, args.Add(e.id, r.seat, r.player, r.alias, r.name, r.extra, e.endedAt.UnixMilli(), (e.game.Public || e.game.Rated) && r.alias == "",
				e.game.Rated, sizeKey(e.game.Size()), r.opponent, r.result, string(r.kind), r.provisional, r.before, r.after))
		}
	}
	if len(rows) == 0 {
		return nil
	}
	_, err := tx.ExecContext(ctx, `INSERT INTO seats (game, seat, player, alias, name, extra, ended_at, listed, rated, size, opponent, result,
		kind, provisional, rating_before, rating_after) VALUES `+strings.Join(rows, ","), args...)
	return err
}

func (a *Archive) saveOwners(ctx context.Context, tx *db.Tx, fresh []*entry) error {
	changed, rated := map[*players.Account]bool{}, map[string]bool{}
	for _, e := range fresh {
		for _, r := range e.seats {
			if owner := e.owners[r.seat]; owner != nil && r.result != "" {
				changed[owner] = true
			}
			if r.after.Valid {
				rated[r.player] = true
			}
		}
	}
	if err := players.SaveRatings(ctx, tx, slices.Collect(maps.Keys(changed))); err != nil {
		return err
	}
	return a.players.Announce(ctx, tx, slices.Sorted(maps.Keys(rated))...)
}

// recall reads how a game that was kept before was rated.
func (e *entry) recall(ctx context.Context, tx *db.Tx) (err error) {
	e.seats, err = db.All(ctx, tx, func(rows *sql.Rows, r *seatRow) error { return rows.Scan(&r.seat, &r.provisional, &r.before, &r.after) },
		"SELECT seat, provisional, rating_before, rating_after FROM seats JOIN games ON id = game WHERE code = $1 AND number = $2 AND seat < $3",
		e.game.Code, e.game.Game, len(e.game.Seats))
	e.showRatings()
	return err
}
