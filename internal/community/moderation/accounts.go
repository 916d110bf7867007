package moderation

import (
	"context"
	"regexp"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// AccountHooks have reports and the log follow a guest into their account, and forget a deleted account's names.
func AccountHooks() players.Hooks {
	return players.Hooks{Changed: follow, Export: export}
}

func follow(ctx context.Context, tx *db.Tx, event *players.Event) error {
	switch event.Kind {
	case players.Adopted:
		for _, statement := range []string{
			"UPDATE reports SET player = $2 WHERE player = $1",
			"UPDATE reports SET made_by = $2 WHERE made_by = $1",
			// A guest's ban and name stay with the guest.
			"UPDATE mod_actions SET player = $2 WHERE player = $1 AND action NOT IN ('ban', 'unban', 'rename')",
		} {
			if _, err := tx.ExecContext(ctx, statement, event.Player, event.Other); err != nil {
				return err
			}
		}
	case players.Deleted:
		return forget(ctx, tx, event.Now)
	default:
	}
	return nil
}

// forget takes an account's names out of reports and the log. What it said stays, as evidence about others.
func forget(ctx context.Context, tx *db.Tx, who table.Person) error {
	handle := regexp.MustCompile(`(?i)\b` + regexp.QuoteMeta(who.Handle) + `\b`)
	nobody := table.DeletedName()
	mentions := "%" + db.EscapeLike(who.Handle) + "%"
	reports, err := readReports(ctx, tx, `player = $1 OR made_by = $1 OR chat LIKE '%' || $1 || '%' OR LOWER(details || chat) LIKE LOWER($2) ESCAPE '\'`, who.Player, mentions)
	if err != nil {
		return err
	}
	for _, r := range reports {
		for i := range r.Chat {
			line := &r.Chat[i]
			if line.Text = handle.ReplaceAllString(line.Text, nobody); line.Player == who.Player {
				line.Name, line.Handle = nobody, ""
			}
		}
		if _, err := tx.ExecContext(ctx, `UPDATE reports SET details = $1, chat = $2, name = CASE WHEN player = $3 THEN $4 ELSE name END,
			by_name = CASE WHEN made_by = $3 THEN $4 ELSE by_name END WHERE id = $5`,
			handle.ReplaceAllString(r.Text, nobody), toJSON(r.Chat), who.Player, nobody, r.ID); err != nil {
			return err
		}
	}
	actions, err := readActions(ctx, tx, `player = $1 OR LOWER(reason) LIKE LOWER($2) ESCAPE '\'`, who.Player, mentions)
	for _, e := range actions {
		if e.Player == who.Player && subjectOf(e.Action) == aPlayer {
			e.Name, e.earlier = "", "null"
		}
		if _, err := tx.ExecContext(ctx, "UPDATE mod_actions SET reason = $1, name = $2, earlier = $3 WHERE id = $4",
			handle.ReplaceAllString(e.Reason, nobody), e.Name, e.earlier, e.ID); err != nil {
			return err
		}
	}
	return err
}

// export returns a player's own reports and sanctions. It leaves out other people's ids and words, and who acted.
func export(ctx context.Context, q db.Querier, player string) (key string, value any, err error) {
	reports, err := readReports(ctx, q, "made_by = $1 ORDER BY id", player)
	if err != nil {
		return "", nil, err
	}
	made, sanctions := []map[string]any{}, []proto.Sanction{}
	for _, r := range reports {
		made = append(made, map[string]any{"at": r.At, "reason": r.Reason, "text": r.Text, "status": r.Status})
	}
	actions, err := readActions(ctx, q, "player = $1 AND action IN ('mute', 'ban', 'rename') AND NOT undone ORDER BY id", player)
	for _, e := range actions {
		sanctions = append(sanctions, e.asSanction())
	}
	return "moderation", map[string]any{"reports": made, "sanctions": sanctions}, err
}
