package players

import (
	"context"
	"database/sql"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/proto"
)

const (
	day         = 24 * time.Hour
	holidayYear = 365 * day // so long after its end, a holiday's days come back
)

type holiday struct {
	Began time.Time `json:"began"`
	Ends  time.Time `json:"ends"`
}

// days counts a day that has begun, or short holidays could save a game at every deadline.
func (h holiday) days() int { return max(1, int((h.Ends.Sub(h.Began)+day-1)/day)) }

// holidaysOf returns a player's holidays of the last year, the latest first.
func holidaysOf(ctx context.Context, q db.Querier, player string, now time.Time) ([]holiday, error) {
	return db.All(ctx, q, func(rows *sql.Rows, h *holiday) error { return rows.Scan(db.Time(&h.Began), db.Time(&h.Ends)) },
		"SELECT began_at, ends_at FROM holidays WHERE player = $1 AND ends_at > $2 ORDER BY began_at DESC", player, now.Add(-holidayYear).UnixMilli())
}

func daysLeft(taken []holiday) int {
	left := proto.MaxHolidayDays
	for _, h := range taken {
		left -= h.days()
	}
	return left
}

// Holiday returns an account's holiday, if it is on one, and the days that it has left.
func (s *Service) Holiday(ctx context.Context, player string) (*proto.Holiday, error) {
	taken, err := holidaysOf(ctx, s.db, player, s.now())
	state := &proto.Holiday{DaysLeft: daysLeft(taken)}
	if len(taken) > 0 && taken[0].Ends.After(s.now()) {
		state.Until = taken[0].Ends
	}
	return state, err
}

// TakeHoliday stops an account's slow clocks for some days. If a holiday is under way, it sets that one's length.
func (s *Registrar) TakeHoliday(ctx context.Context, player string, days int) (*proto.Holiday, error) {
	return s.setHoliday(ctx, player, func(h *holiday, now time.Time, left int) error {
		if days < 1 || days > left {
			return proto.Refuse(proto.BadRequest, "groups.badHoliday", "days", left)
		}
		if h.Ends = h.Began.Add(time.Duration(days) * day); h.Ends.Before(now) {
			h.Ends = now
		}
		return nil
	})
}

// EndHoliday lets an account's slow clocks go on.
func (s *Registrar) EndHoliday(ctx context.Context, player string) (*proto.Holiday, error) {
	return s.setHoliday(ctx, player, func(h *holiday, now time.Time, _ int) error {
		h.Ends = now
		return nil
	})
}

// setHoliday has change set the end of the holiday that is under way, or else of one that begins and
// ends now. It is told how many days the others leave.
func (s *Registrar) setHoliday(ctx context.Context, player string, change func(h *holiday, now time.Time, left int) error) (*proto.Holiday, error) {
	err := s.db.Tx(ctx, func(tx *db.Tx) error {
		if err := HoldPerson(ctx, tx, player); err != nil {
			return err
		}
		now := s.now().Truncate(time.Millisecond)
		others, err := holidaysOf(ctx, tx, player, now)
		if err != nil {
			return err
		}
		h := holiday{now, now}
		if len(others) > 0 && others[0].Ends.After(now) {
			h, others = others[0], others[1:]
		}
		before := h.Ends
		if err := change(&h, now, daysLeft(others)); err != nil || h.Ends.Equal(before) {
			return err
		}
		_, err = tx.ExecContext(ctx, `INSERT INTO holidays (player, began_at, ends_at) VALUES ($1, $2, $3)
			ON CONFLICT (player, began_at) DO UPDATE SET ends_at = excluded.ends_at`, player, h.Began.UnixMilli(), h.Ends.UnixMilli())
		if err != nil {
			return err
		}
		return s.Commit(ctx, tx, Event{Kind: Holiday, Player: player})
	})
	if err != nil {
		return nil, err
	}
	return s.Holiday(ctx, player)
}
