package push

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"strings"
	"time"

	webpush "github.com/SherClockHolmes/webpush-go"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/proto"
)

const (
	// lease is how long a node has a device to itself. If it dies meanwhile, another goes on after that.
	lease = time.Minute
	// A push that fails is tried again after firstRetry, and after four times as long each time.
	firstRetry  = 5 * time.Second
	maxAttempts = 6
	// lookingRetry is how soon a warning is looked at again, after it was held back from someone at the board.
	lookingRetry = 5 * time.Minute
	// keepUnseen is how long a device is kept after it last opened the site.
	keepUnseen = 180 * 24 * time.Hour
)

// device is a row of push_devices.
type device struct {
	webpush.Subscription
	player, language string
	off, told        string
	failures         int
	seen             time.Time
}

// look sends a device its news, unless another node is doing so or has just done.
func (s *Service) look(ctx context.Context, endpoint string) error {
	now := s.options.Now()
	until := now.Add(lease).UnixMilli()
	var claimed []device
	err := s.db.Tx(ctx, func(tx *db.Tx) (err error) {
		claimed, err = db.All(ctx, tx, func(rows *sql.Rows, d *device) error {
			return rows.Scan(&d.Endpoint, &d.Keys.P256dh, &d.Keys.Auth, &d.player, &d.language, &d.off, &d.told, &d.failures, db.Time(&d.seen))
		}, `UPDATE push_devices SET leased_until = $3, due_at = $3 WHERE endpoint = $1 AND due_at <= $2 AND leased_until <= $2
			RETURNING endpoint, p256dh, auth, player, language, kinds_off, told, failures, seen_at`, endpoint, now.UnixMilli(), until)
		return err
	})
	if len(claimed) == 0 || err != nil {
		return err
	}
	d := claimed[0]
	sending, cancel := context.WithTimeout(ctx, lease/2)
	defer cancel()
	next, err := s.tell(sending, &d, now)
	if errors.Is(err, errGone) {
		_, err = s.db.ExecContext(ctx, "DELETE FROM push_devices WHERE endpoint = $1", endpoint)
		return err
	}
	var rest int64 // later news does not hurry a retry
	if d.failures > 0 {
		rest = next.UnixMilli()
	}
	// A due time that has changed meanwhile is that of later news.
	_, saveErr := s.db.ExecContext(ctx, `UPDATE push_devices SET leased_until = $7, failures = $5,
		told = CASE WHEN player = $3 THEN $4 ELSE told END, due_at = CASE WHEN due_at = $2 THEN $6 ELSE due_at END
		WHERE endpoint = $1 AND leased_until = $2`, endpoint, until, d.player, d.told, d.failures, next.UnixMilli(), rest)
	return errors.Join(err, saveErr)
}

// tell sends one notification for each kind of which there is something new, and notes that in d. It returns
// when to look again.
func (s *Service) tell(ctx context.Context, d *device, now time.Time) (next time.Time, err error) {
	if now.Sub(d.seen) > keepUnseen {
		return next, errGone
	}
	people, err := s.players.People(ctx, s.db, []string{d.player})
	if err != nil {
		return now.Add(lease), err
	}
	items, next, err := s.news(ctx, people[d.player], now)
	if err != nil {
		return now.Add(lease), err
	}
	told, off := strings.Fields(d.told), strings.Fields(d.off)
	var settled []item // told before or now, or never to be
	var failures error
	again := false
	for _, kind := range kinds {
		var all, fresh []item
		for _, one := range slices.DeleteFunc(slices.Clone(items), func(one item) bool { return one.kind != kind }) {
			switch {
			case slices.Contains(told, one.id()) || slices.Contains(off, string(kind)):
				all, settled = append(all, one), append(settled, one)
			case one.present && one.warning:
				next = earlier(next, now.Add(lookingRetry))
			case one.present:
				settled = append(settled, one)
			default:
				all, fresh = append(all, one), append(fresh, one)
			}
		}
		if len(fresh) == 0 {
			continue
		}
		err := s.send(ctx, *d, s.notification(d.language, shown(kind, all, fresh)), life(fresh, now))
		if failures = errors.Join(failures, err); err == nil || errors.Is(err, errRefused) || d.failures+1 >= maxAttempts {
			settled = append(settled, fresh...)
		} else {
			again = true
		}
	}
	d.told = keysOf(settled)
	if !again {
		d.failures = 0
		return next, failures
	}
	d.failures++
	return earlier(next, now.Add(firstRetry<<(2*(d.failures-1)))), failures
}

// shown returns what a notification is to tell. It replaces the last of its kind, so one of turns tells of all that wait.
func shown(kind proto.PushKind, all, fresh []item) []item {
	if kind == proto.PushTurn || kind == proto.PushDeadline {
		return all
	}
	return fresh
}

// life returns how long the last of some items is of use.
func life(items []item, now time.Time) (longest time.Duration) {
	for _, one := range items {
		if one.until.IsZero() {
			return longestLife
		}
		longest = max(longest, one.until.Sub(now))
	}
	return min(longest, longestLife)
}

func earlier(a, b time.Time) time.Time {
	if b.Before(a) {
		return b
	}
	return a
}
