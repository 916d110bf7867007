package challenges

import (
	"context"
	"database/sql"
	"encoding/json"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// starting is the status of an accepted challenge whose room may not exist yet. Clients see it as pending.
const starting proto.ChallengeStatus = "starting"

// How long a challenge stays in a status.
const (
	unattendedLife = time.Minute // a live one whose maker has not connected
	slowLife       = 7 * 24 * time.Hour
	startWithin    = 5 * time.Second // after this, any node makes the room
	keepLive       = time.Hour       // once it has ended; a slow one is kept for slowLife
)

// row is a challenge as it is stored.
type row struct {
	id, maker, recipient        string
	guestName                   string // of a maker who has no account
	game                        string
	slow                        bool
	first                       proto.FirstMover
	status                      proto.ChallengeStatus
	reason                      proto.DeclineReason
	room                        string
	createdAt, changedAt, dueAt int64
}

const columns = "id, maker, recipient, guest_name, game, slow, first, status, reason, room, created_at, changed_at, due_at"

// selectRows returns the challenges that the rest of a query chooses.
func selectRows(ctx context.Context, q db.Querier, rest string, args ...any) ([]row, error) {
	return db.All(ctx, q, func(rows *sql.Rows, r *row) error {
		return rows.Scan(&r.id, &r.maker, &r.recipient, &r.guestName, &r.game, &r.slow, &r.first, &r.status, &r.reason, &r.room, &r.createdAt, &r.changedAt, &r.dueAt)
	}, "SELECT "+columns+" FROM challenges "+rest, args...)
}

func (s *Service) insert(ctx context.Context, tx *db.Tx, r *row) error {
	var args db.Args
	values := args.Add(r.id, r.maker, r.recipient, r.guestName, r.game, r.slow, r.first, r.status, r.reason, r.room, r.createdAt, r.changedAt, r.dueAt)
	tx.AfterCommit(func() { s.announce(r.maker, r.recipient) })
	_, err := tx.ExecContext(ctx, "INSERT INTO challenges ("+columns+") VALUES "+values, args...)
	return err
}

// setStatus stores a locked row with a status other than pending.
func (s *Service) setStatus(ctx context.Context, tx *db.Tx, r *row, status proto.ChallengeStatus) error {
	lasts := keepLive
	if status == starting {
		lasts = startWithin
	} else if r.slow {
		lasts = slowLife
	}
	r.status, r.changedAt = status, s.now().UnixMilli()
	r.dueAt = r.changedAt + lasts.Milliseconds()
	if status != starting {
		tx.AfterCommit(func() { s.announce(r.maker, r.recipient) })
	}
	_, err := tx.ExecContext(ctx, "UPDATE challenges SET status = $2, reason = $3, room = $4, changed_at = $5, due_at = $6 WHERE id = $1",
		r.id, r.status, r.reason, r.room, r.changedAt, r.dueAt)
	return err
}

// endAll gives a status to the pending challenges that a condition chooses.
func (s *Service) endAll(ctx context.Context, tx *db.Tx, status proto.ChallengeStatus, where string, args ...any) error {
	rows, err := selectRows(ctx, tx, "WHERE status = 'pending' AND "+where+" ORDER BY id"+tx.ForUpdate(), args...)
	for i := 0; i < len(rows) && err == nil; i++ {
		err = s.setStatus(ctx, tx, &rows[i], status)
	}
	return err
}

func (r *row) settings() (settings proto.Settings, err error) {
	err = json.Unmarshal([]byte(r.game), &settings)
	return settings, err
}

// view returns a challenge as one of its two players sees it.
func (r *row) view(reader string, accounts map[string]table.Person) (proto.Challenge, error) {
	c := proto.Challenge{
		ID: r.id, From: accounts[r.maker].Handle, To: accounts[r.recipient].Handle, First: r.first, Status: r.status,
		Outgoing: reader == r.maker, Reason: r.reason, CreatedAt: time.UnixMilli(r.createdAt).UTC(),
	}
	other := accounts[r.maker]
	if c.Outgoing {
		other = accounts[r.recipient]
	}
	c.Rating, c.Provisional, c.Program = other.Rating, other.Provisional, other.Program
	switch {
	case r.status == starting:
		c.Status = proto.ChallengePending
	case r.status != proto.ChallengePending:
		c.Room, c.EndedAt = r.room, time.UnixMilli(r.changedAt).UTC()
	case r.slow:
		c.ExpiresAt = time.UnixMilli(r.dueAt).UTC()
	}
	var err error
	c.Game, err = r.settings()
	return c, err
}

func (s *Service) views(ctx context.Context, q db.Querier, reader string, rows ...row) ([]proto.Challenge, error) {
	var ids []string
	for _, r := range rows {
		ids = append(ids, r.maker, r.recipient)
	}
	accounts, err := s.players.People(ctx, q, ids)
	views := make([]proto.Challenge, len(rows))
	for i := 0; i < len(rows) && err == nil; i++ {
		views[i], err = rows[i].view(reader, accounts)
	}
	return views, err
}

func (s *Service) viewOne(ctx context.Context, reader string, r row) (*proto.Challenge, error) {
	views, err := s.views(ctx, s.db, reader, r)
	return &views[0], err
}

const (
	showLiveFor = 5 * time.Minute // after it ends
	maxEnded    = 20              // in a list
)

// List returns a player's pending challenges, and those that ended lately.
func (s *Service) List(ctx context.Context, player string) (*proto.Challenges, error) {
	// It is one statement, so that a challenge which ends meanwhile is in exactly one list.
	rows, err := selectRows(ctx, s.db, `WHERE (maker = $1 OR recipient = $1) AND (status IN ('pending', 'starting') OR slow OR changed_at > $2)
		ORDER BY status IN ('pending', 'starting') DESC, changed_at DESC, id LIMIT $3`,
		player, s.now().Add(-showLiveFor).UnixMilli(), maxIncoming+maxOutgoing+maxEnded)
	if err != nil {
		return nil, err
	}
	views, err := s.views(ctx, s.db, player, rows...)
	list := &proto.Challenges{In: []proto.Challenge{}, Out: []proto.Challenge{}, Ended: []proto.Challenge{}}
	for _, c := range views {
		switch pending := c.Status == proto.ChallengePending; {
		case pending && c.Outgoing:
			list.Out = append(list.Out, c)
		case pending:
			list.In = append(list.In, c)
		case len(list.Ended) < maxEnded:
			list.Ended = append(list.Ended, c)
		}
	}
	return list, err
}
