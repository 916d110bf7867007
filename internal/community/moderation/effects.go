package moderation

import (
	"cmp"
	"context"
	"database/sql"
	"errors"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/proto"
)

var sanctionKinds = []proto.ActionKind{proto.ActMute, proto.ActBan, proto.ActRename}

// sanctionKind returns the kind of sanction that the action sets or lifts.
func (d *deed) sanctionKind() (kind proto.ActionKind, lifts bool) {
	lifted, lifts := map[proto.ActionKind]proto.ActionKind{proto.ActUnmute: proto.ActMute, proto.ActUnban: proto.ActBan}[d.Action.Action]
	return cmp.Or(lifted, d.Action.Action), lifts
}

func (d *deed) sanction() error {
	kind, lifts := d.sanctionKind()
	current, err := players.SanctionOf(d.ctx, d.tx, d.Player, kind)
	if err != nil {
		return err
	}
	if d.earlier = toJSON(current); lifts {
		return d.parts.Players.SetSanction(d.ctx, d.tx, d.Player, kind, nil)
	}
	return d.parts.Players.SetSanction(d.ctx, d.tx, d.Player, kind, &players.Sanction{Sanction: d.asSanction(), Since: d.At, SetBy: d.ID})
}

func (e entry) asSanction() proto.Sanction {
	return proto.Sanction{Action: e.Action.Action, Reason: e.Reason, Until: e.Until, Name: e.Name}
}

func (d *deed) restoreSanction() error {
	kind, lifts := d.sanctionKind()
	current, err := players.SanctionOf(d.ctx, d.tx, d.Player, kind)
	switch {
	case err != nil:
		return err
	case current != nil && current.SetBy != d.ID:
		return cannotUndo()
	case current == nil && !lifts:
		return nil // It has ended already.
	}
	var earlier *players.Sanction
	if err := d.recall(&earlier); err != nil {
		return err
	}
	return d.parts.Players.SetSanction(d.ctx, d.tx, d.Player, kind, earlier)
}

func (d *deed) appoint() error {
	was, err := isModerator(d.ctx, d.tx, d.Player)
	d.earlier = toJSON(was)
	return cmp.Or(err, d.setModerator(d.Action.Action == proto.ActGrant))
}

func (d *deed) restoreAppointment() error {
	var was bool
	return cmp.Or(d.recall(&was), d.setModerator(was))
}

func (d *deed) setModerator(is bool) error {
	if _, err := d.tx.ExecContext(d.ctx, "DELETE FROM moderators WHERE player = $1", d.Player); err != nil || !is {
		return err
	}
	made, err := db.Changed(d.ctx, d.tx, "INSERT INTO moderators (player) SELECT id FROM players WHERE id = $1", d.Player)
	if !made {
		return cmp.Or(err, notFound(d.Player))
	}
	return nil
}

// setTitle returns the name that the action's tournament or group had.
func (d *deed) setTitle(name string) (was string, err error) {
	venue, code := d.parts.venue(d.Scene)
	if venue == nil {
		return "", notFound(code)
	}
	return venue.Retitle(d.ctx, d.tx, code, name)
}

func (d *deed) retitle() error {
	was, err := d.setTitle(d.Name)
	d.earlier = toJSON(was)
	return err
}

func (d *deed) restoreTitle() error {
	var earlier string
	if err := d.recall(&earlier); err != nil {
		return err
	}
	replaced, err := d.setTitle(earlier)
	if err == nil && replaced != d.Name {
		return cannotUndo()
	}
	return err
}

func (d *deed) delist() error {
	was, err := d.parts.Tournaments.SetListed(d.ctx, d.tx, d.Tournament, false)
	d.earlier = toJSON(was)
	return err
}

func (d *deed) relist() error {
	var was bool
	if err := d.recall(&was); err != nil {
		return err
	}
	_, err := d.parts.Tournaments.SetListed(d.ctx, d.tx, d.Tournament, was)
	return err
}

// tellRoom leaves the action for followCloses. Counting up lets that see if it was undone meanwhile.
func (d *deed) tellRoom() error {
	d.pending++
	return nil
}

// followCloses has rooms closed or opened as the log says.
func (s *Service) followCloses(ctx context.Context) error {
	if s.parts.Rooms == nil {
		return nil
	}
	waiting, err := readActions(ctx, s.db, "pending <> 0 LIMIT 100")
	for _, e := range waiting {
		standing, failed := db.Column[string](ctx, s.db, "SELECT id FROM mod_actions WHERE room = $1 AND action = 'close' AND NOT undone", e.Room)
		if failed == nil {
			failed = s.parts.Rooms.SetClosed(e.Room, len(standing) > 0)
		}
		if failed == nil {
			_, failed = s.db.ExecContext(ctx, "UPDATE mod_actions SET pending = 0 WHERE id = $1 AND pending = $2", e.ID, e.pending)
		}
		err = errors.Join(err, failed)
	}
	return err
}

// void lists the games for followVoids, which takes each in a transaction of its own.
func (d *deed) void() (err error) {
	games, of := "SELECT game FROM seats WHERE player = $2", d.Player
	if d.Room != "" {
		if of, err = d.parts.Archive.GameID(d.ctx, d.tx, d.Room, d.Game); err != nil {
			return err
		}
		if err := d.tx.QueryRowContext(d.ctx, "SELECT number FROM games WHERE id = $1", of).Scan(&d.Game); err != nil {
			return err
		}
		games = "$2"
	}
	// A game that was voided before there was a log cannot be counted again, so no action may claim it.
	_, err = d.tx.ExecContext(d.ctx, `INSERT INTO mod_voids (game, action, stands, pending) SELECT id, CAST($1 AS TEXT), TRUE, 1 FROM games
		WHERE id IN (`+games+`) AND (NOT voided OR id IN (SELECT game FROM voided_seats))`, d.ID, of)
	return err
}

func (d *deed) unvoid() error {
	_, err := d.tx.ExecContext(d.ctx, "UPDATE mod_voids SET stands = FALSE, pending = pending + 1 WHERE action = $1", d.ID)
	return err
}

type pendingVoid struct {
	game, action, room string
	number, pending    int
}

// followVoids has the archive and the rooms follow the voids that were decided or undone, until ctx ends.
func (s *Service) followVoids(ctx context.Context) error {
	waiting, err := db.All(ctx, s.db, func(rows *sql.Rows, v *pendingVoid) error {
		return rows.Scan(&v.game, &v.action, &v.pending, &v.room, &v.number)
	},
		"SELECT game, action, pending, code, number FROM mod_voids JOIN games ON id = game WHERE pending <> 0")
	for _, v := range waiting {
		if ctx.Err() != nil {
			break
		}
		err = cmp.Or(err, s.followVoid(ctx, v))
	}
	return err
}

func (s *Service) followVoid(ctx context.Context, v pendingVoid) error {
	err := s.db.Tx(ctx, func(tx *db.Tx) error {
		if err := tx.Lock(ctx, actionLock); err != nil {
			return err
		}
		standing, err := db.Column[string](ctx, tx, "SELECT action FROM mod_voids WHERE game = $1 AND stands", v.game)
		if err == nil {
			_, err = s.parts.Archive.SetVoided(ctx, tx, v.game, len(standing) > 0)
		}
		return err
	})
	if err != nil || s.parts.Rooms == nil {
		return err
	}
	kept, err := s.parts.Archive.Game(ctx, v.room, v.number)
	if kept != nil {
		err = s.parts.Rooms.ShowVoided(kept)
	}
	if err == nil {
		_, err = s.db.ExecContext(ctx, "UPDATE mod_voids SET pending = 0 WHERE game = $1 AND action = $2 AND pending = $3", v.game, v.action, v.pending)
	}
	return err
}
