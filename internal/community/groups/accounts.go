package groups

import (
	"context"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/community/tournaments"
	"github.com/doublecross/doublecross/proto"
)

// AccountHooks make groups follow their people. They must run before those of the tournaments, so that
// a club's new leader has them by then.
func AccountHooks(accounts *players.Service, events *tournaments.Service) players.Hooks {
	changed := func(ctx context.Context, tx *db.Tx, event *players.Event) error {
		if event.Kind != players.Deleted {
			return nil
		}
		led, err := summaries(ctx, tx, "WHERE m.role = 'leader' ORDER BY g.code", event.Player)
		for i := 0; i < len(led) && err == nil; i++ {
			c := &change{GroupSummary: led[i], ctx: ctx, tx: tx, tournaments: events, now: time.Now()}
			err = c.outlive(accounts, event.Player)
		}
		return err
	}
	return players.Hooks{Changed: changed, Solved: countPuzzles, Export: export}
}

// outlive sees to a group whose leader's account is being deleted. If they led it alone, a club passes
// to its earliest member. A class goes, since nobody would answer for its pupils' data.
func (c *change) outlive(accounts *players.Service, leader string) error {
	if err := c.exec("SELECT 1 FROM groups WHERE code = $1" + c.tx.ForUpdate()); err != nil {
		return err
	}
	others, err := c.members("role = 'leader' AND player <> $2", leader)
	if err != nil || len(others) > 0 {
		return err
	}
	heirs, err := c.members("role = 'member' AND NOT (SELECT closed FROM players WHERE id = player)")
	if err != nil {
		return err
	}
	if c.Kind == proto.Club && len(heirs) > 0 {
		return c.setRole(heirs[0], proto.RoleLeader)
	}
	return c.dissolve(accounts)
}

// export leaves out a pupil's real name, which whoever has their card could otherwise read.
func export(ctx context.Context, q db.Querier, player string) (string, any, error) {
	type exported struct {
		proto.GroupSummary
		Assignments []proto.Assignment `json:"assignments,omitempty"`
		Done        []int              `json:"done,omitempty"`
	}
	own, err := summaries(ctx, q, "WHERE m.role <> '' ORDER BY m.joined_at", player)
	all := make([]exported, len(own))
	for i, g := range own {
		if all[i].GroupSummary = g; g.Kind == proto.Class && inside(g) && err == nil {
			all[i].Assignments, err = assignmentsOf(ctx, q, g.Code)
		}
		if g.Kind == proto.Class && g.Role == proto.RoleMember && err == nil {
			var done map[string][]int
			done, err = stepsDone(ctx, q, all[i].Assignments, []string{player})
			all[i].Done = done[player]
		}
	}
	return "groups", all, err
}
