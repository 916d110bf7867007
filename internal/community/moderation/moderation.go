// Package moderation keeps players' reports, and does and logs what moderators and the operator decide.
//
// An error that is not a *proto.Error is the database's.
package moderation

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"time"
	"unicode/utf8"

	"github.com/doublecross/doublecross/internal/community/archive"
	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/community/tournaments"
	"github.com/doublecross/doublecross/internal/limit"
	"github.com/doublecross/doublecross/internal/limit/fair"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms"
)

const (
	pageSize = 50

	keepReports = 180 * 24 * time.Hour // The page /about states these two.
	keepActions = 2 * 365 * 24 * time.Hour

	upkeepEvery   = time.Second
	upkeepTimeout = 10 * time.Second
)

// Operator is who acts through "server admin". No player has that id.
var Operator = table.Person{Player: "operator"}

// Venue is a kind of place that has a name and someone who runs it, such as tournaments.
type Venue interface {
	// Describe returns the place that has a code, or a NotFound.
	Describe(ctx context.Context, code string) (proto.Match, error)
	// Search returns the codes of places that have a text in their name.
	Search(ctx context.Context, text string, most int) ([]string, error)
	// Retitle gives a place another name, and returns the one that it had.
	Retitle(ctx context.Context, tx *db.Tx, code, name string) (was string, err error)
}

// Parts are the services that moderators act on.
type Parts struct {
	Players     *players.Registrar
	Archive     *archive.Archive
	Tournaments *tournaments.Service
	Groups      Venue          // may be nil
	Rooms       *rooms.Service // nil for the operator's commands, which leave rooms to a running node
}

// Service is one node's access to moderation.
type Service struct {
	parts Parts
	db    *db.DB
	log   *slog.Logger
	now   func() time.Time

	reportsPerAddress, searches *limit.Rate
	examiners                   *fair.Queue
	addresses                   *addresses
}

// New returns a service. Nothing expires, and no room follows the operator's actions, unless Run is called.
func New(database *db.DB, parts Parts, limits *limit.Set, log *slog.Logger, now func() time.Time) *Service {
	return &Service{
		parts: parts, db: database, log: log, now: now, examiners: fair.NewQueue(1), addresses: newAddresses(now()),
		reportsPerAddress: limits.Rate("reports_per_address", 60, time.Minute, "moderation.tooManyReports"),
		searches:          limits.Rate("searches_per_moderator", 60, time.Second, "mod.busy"),
	}
}

// CheckModerator refuses anyone but a moderator who is not banned.
func (s *Service) CheckModerator(ctx context.Context, by table.Person) error {
	is, err := isModerator(ctx, s.db, by.Player)
	if err == nil && (!is || by.Closed) {
		return proto.Refuse(proto.NotAllowed, "mod.onlyModerators")
	}
	return err
}

func isModerator(ctx context.Context, q db.Querier, player string) (bool, error) {
	found, err := db.Column[string](ctx, q, "SELECT player FROM moderators WHERE player = $1", player)
	return len(found) > 0, err
}

// Run lifts sanctions as they end, and has rooms and this node follow what was decided anywhere, until ctx ends.
func (s *Service) Run(ctx context.Context) {
	tick := time.NewTicker(upkeepEvery)
	defer tick.Stop()
	for failing := false; ; {
		brief, cancel := context.WithTimeout(ctx, upkeepTimeout)
		err := s.upkeep(brief)
		cancel()
		if err != nil && !failing && ctx.Err() == nil {
			s.log.Warn("moderators' actions are waiting to be carried out", "error", err)
		}
		failing = err != nil
		select {
		case <-ctx.Done():
			return
		case <-tick.C:
		}
	}
}

func (s *Service) upkeep(ctx context.Context) error {
	return errors.Join(s.liftEnded(ctx), s.followBans(ctx), s.followCloses(ctx), s.followVoids(ctx))
}

func (s *Service) liftEnded(ctx context.Context) error {
	ended, err := players.Sanctions(ctx, s.db, "until <> 0 AND until <= $1 LIMIT 100", s.now().UnixMilli())
	for _, one := range ended {
		err = errors.Join(err, s.db.Tx(ctx, func(tx *db.Tx) error {
			if err := tx.Lock(ctx, actionLock); err != nil {
				return err
			}
			if current, err := players.SanctionOf(ctx, tx, one.Player, one.Action); current == nil || current.SetBy != one.SetBy {
				return err
			}
			return s.parts.Players.SetSanction(ctx, tx, one.Player, one.Action, nil)
		}))
	}
	return err
}

// Sweep removes the reports and the entries of the log that are no longer kept.
func (s *Service) Sweep(ctx context.Context) error {
	_, reports := s.db.ExecContext(ctx, "DELETE FROM reports WHERE id < $1", idPrefix(s.now().Add(-keepReports)))
	_, actions := s.db.ExecContext(ctx, "DELETE FROM mod_actions WHERE id < $1", idPrefix(s.now().Add(-keepActions)))
	return errors.Join(reports, actions)
}

func idPrefix(at time.Time) string { return fmt.Sprintf("%019d", at.UnixNano()) }

// newID returns an id that sorts by time.
func newID(at time.Time) string { return idPrefix(at) + rand.Text()[:5] }

func cleanText(text string, most int) (string, error) {
	if text = proto.CleanText(text); utf8.RuneCountInString(text) > most {
		return "", proto.Refuse(proto.BadRequest, "moderation.tooLong", "most", most)
	}
	return text, nil
}

// parseScene returns a scene with its code as it is stored.
func parseScene(scene proto.Scene) (_ proto.Scene, err error) {
	named := 0
	for _, code := range []*string{&scene.Room, &scene.Tournament, &scene.Group} {
		if *code != "" && err == nil {
			named++
			*code, err = proto.ParseCode(*code)
		}
	}
	if named > 1 || scene.Game < 0 || scene.Game > 0 && scene.Room == "" {
		return scene, proto.Refuse(proto.BadRequest, "moderation.onePlace")
	}
	return scene, err
}

// venue returns the service that has a scene's tournament or group, with its code. It is nil for any other scene.
func (p Parts) venue(scene proto.Scene) (Venue, string) {
	code := cmp.Or(scene.Tournament, scene.Group)
	switch {
	case scene.Tournament != "":
		return p.Tournaments, code
	case scene.Group != "":
		return p.Groups, code
	}
	return nil, ""
}

func notFound(name string) error {
	return proto.Refuse(proto.NotFound, "moderation.notFound", "name", proto.CleanName(name))
}
