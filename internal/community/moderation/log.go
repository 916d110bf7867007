package moderation

import (
	"cmp"
	"context"
	"database/sql"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// entry is a row of the log.
type entry struct {
	proto.Action
	earlier string // what undoing it restores, in JSON
	request string
	pending int
}

const entryColumns = "id, done_at, done_by, action, player, room, game, tournament, group_code, reason, until, name, report, undoes, undone, earlier, request, pending"

// fields returns pointers in the order of entryColumns, which serve both to scan and as arguments.
func (e *entry) fields() []any {
	return []any{
		&e.ID, db.Time(&e.At), &e.By, (*string)(&e.Action.Action), &e.Player, &e.Room, &e.Game, &e.Tournament, &e.Group,
		&e.Reason, db.Time(&e.Until), &e.Name, &e.Report, &e.Undoes, &e.Undone, &e.earlier, &e.request, &e.pending,
	}
}

func (e *entry) insert(ctx context.Context, tx *db.Tx) error {
	var args db.Args
	values := args.Add(e.fields()...)
	_, err := tx.ExecContext(ctx, "INSERT INTO mod_actions ("+entryColumns+") VALUES "+values, args...)
	return err
}

func readActions(ctx context.Context, q db.Querier, rest string, args ...any) ([]entry, error) {
	return db.All(ctx, q, func(rows *sql.Rows, e *entry) error {
		err := rows.Scan(append(e.fields(), &e.Handle, &e.ByHandle)...)
		r, _ := ruleFor(e.Action.Action, subjectOf(e.Action))
		e.Final = r.undo == nil
		return err
	}, "SELECT "+entryColumns+`, COALESCE((SELECT handle FROM players p WHERE p.id = a.player), (SELECT MAX(name) FROM reports r WHERE r.player = a.player AND a.player <> ''), ''),
		COALESCE((SELECT handle FROM players p WHERE p.id = a.done_by), '') FROM mod_actions a WHERE `+rest, args...)
}

func actionsOf(entries []entry) []proto.Action {
	actions := make([]proto.Action, len(entries))
	for i, e := range entries {
		actions[i] = e.Action
	}
	return actions
}

// Log returns a page of the log, newest first.
func (s *Service) Log(ctx context.Context, cursor string) (*proto.ActionList, error) {
	const afterAll = "9"
	entries, err := readActions(ctx, s.db, "id < $1 ORDER BY id DESC LIMIT $2", cmp.Or(proto.CleanName(cursor), afterAll), pageSize+1)
	list := &proto.ActionList{Actions: actionsOf(entries)}
	if len(entries) > pageSize {
		list.Actions, list.Next = list.Actions[:pageSize], entries[pageSize-1].ID
	}
	return list, err
}

// Notices returns what a player has yet to read: the sanctions that they are under, and what came of their reports.
func (s *Service) Notices(ctx context.Context, by table.Person) (_ *proto.Notices, err error) {
	all := new(proto.Notices)
	notice := func(id string, words *proto.Error) proto.Notice {
		return proto.Notice{ID: id, Message: words.Message, Phrase: words.Phrase}
	}
	if all.Notices, err = db.All(ctx, s.db, func(rows *sql.Rows, n *proto.Notice) error {
		var under proto.Sanction
		err := rows.Scan(&n.ID, &under.Action, &under.Reason, db.Time(&under.Until), &under.Name)
		*n = notice(n.ID, under.Refusal())
		return err
	}, "SELECT id, s.action, s.reason, s.until, s.name FROM sanctions s JOIN mod_actions ON id = set_by WHERE s.player = $1 AND NOT told ORDER BY id", by.Player); err != nil {
		return nil, err
	}
	outcomes, err := db.All(ctx, s.db, func(rows *sql.Rows, n *proto.Notice) error {
		var status proto.ReportStatus
		var name string
		err := rows.Scan(&n.ID, &status, &name)
		if *n = notice(n.ID, proto.Refuse("", "moderation.resolved", "name", name)); status == proto.ReportDismissed {
			*n = notice(n.ID, proto.Refuse("", "moderation.dismissed", "name", name))
		}
		return err
	}, "SELECT id, status, name FROM reports WHERE made_by = $1 AND status <> 'open' AND NOT told ORDER BY id LIMIT $2", by.Player, pageSize)
	if all.Notices = append(all.Notices, outcomes...); err == nil && by.Handle != "" {
		all.Moderator, err = isModerator(ctx, s.db, by.Player)
	}
	return all, err
}

// MarkRead takes one of a player's notices out of their list.
func (s *Service) MarkRead(ctx context.Context, by table.Person, id string) error {
	for _, statement := range []string{
		"UPDATE reports SET told = TRUE WHERE id = $1 AND made_by = $2 AND status <> 'open'",
		"UPDATE mod_actions SET told = TRUE WHERE id = $1 AND player = $2",
	} {
		if _, err := s.db.ExecContext(ctx, statement, proto.CleanName(id), by.Player); err != nil {
			return err
		}
	}
	return nil
}
