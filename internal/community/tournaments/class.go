package tournaments

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms"
)

// callAhead is how long before a set start a class's pupils are called. With none they are called at once.
const callAhead = 10 * time.Minute

// planCall sets when a new tournament is to call its class.
func (t *tournament) planCall() {
	if !t.Class {
		return
	}
	if t.CallAt = t.CreatedAt; t.StartsAt.After(t.CreatedAt.Add(callAhead)) {
		t.CallAt = t.StartsAt.Add(-callAhead)
	}
}

// calls reports whether the tournament expects the pupils of its class who have yet to join.
func (t *tournament) calls() bool { return t.Class && t.CallAt.IsZero() && t.Status != proto.Finished }

// tellClass has the pupils' needs read again, once the change is committed.
func (c *change) tellClass(group string) error {
	pupils, err := db.Column[string](c.ctx, c.tx, "SELECT player FROM members WHERE group_code = $1 AND role = 'member'", group)
	c.tellPupils(pupils...)
	return err
}

func (c *change) tellPupils(pupils ...string) {
	c.tx.AfterCommit(func() {
		for _, player := range pupils {
			c.service.rooms.Notify(rooms.PlayerTopic(player))
		}
	})
}

// isFor reports whether a person can see the tournament even if they have no part in it.
func (t *tournament) isFor(by table.Person) bool {
	return !t.Class || by.Class != "" && by.Class == t.Group
}

// ShownTo reports whether the tournament exists for a person. A class's does only for its pupils, for its
// organisers, who include its teachers, and for whoever has played in it.
func (v *View) ShownTo(by table.Person) bool {
	_, entered := v.places[by.Player]
	return v.from.isFor(by) || entered || slices.Contains(v.from.organisers, by.Player)
}

// CheckShown returns a NotFound unless a tournament is [View.ShownTo] a person. It reads no entrants for most people.
func (s *Service) CheckShown(ctx context.Context, code string, by table.Person) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	t, err := first(states[tournament](ctx, s.db, "SELECT state FROM tournaments WHERE code = $1", code))
	if t == nil {
		return s.refuse(cmp.Or(err, notFound(code)))
	}
	if t.isFor(by) {
		return nil
	}
	view, err := s.currentView(ctx, code)
	if err == nil && !view.ShownTo(by) {
		err = notFound(code)
	}
	return s.refuse(err)
}

// ClassNeeds is the source of the tournaments that expect a pupil.
func (s *Service) ClassNeeds(ctx context.Context, who table.Person) (needs []proto.Need, err error) {
	if who.Class == "" {
		return nil, nil
	}
	open, err := states[tournament](ctx, s.db, `SELECT state FROM tournaments WHERE group_code = $1 AND NOT finished
		AND NOT EXISTS (SELECT 1 FROM tournament_entrants WHERE player = $2 AND tournament = code) ORDER BY created_at DESC LIMIT $3`, who.Class, who.Player, listLength)
	for _, t := range open {
		if t.calls() {
			needs = append(needs, proto.Need{Key: "tournament " + t.Code, Kind: proto.NeedTournament, Tournament: t.Code, Group: t.Group, Names: []string{t.Name}})
		}
	}
	return needs, err
}
