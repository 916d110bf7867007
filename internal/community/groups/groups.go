package groups

import (
	"context"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/sync/errgroup"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// repeatWithin is how long a request for a new group is taken for a repeat of the same one.
const repeatWithin = time.Minute

// Create makes a group, which the caller leads. If they have just asked for the same one, it returns that.
func (s *Service) Create(ctx context.Context, settings proto.GroupSettings, by table.Person) (*proto.Group, error) {
	if by.Class != "" {
		return nil, proto.Refuse(proto.NotAllowed, "groups.notForPupils")
	}
	settings, err := tidy(settings)
	if err != nil {
		return nil, err
	}
	var code string
	err = s.db.Tx(ctx, func(tx *db.Tx) error {
		own, err := lockOwn(ctx, tx, by.Player)
		if err != nil {
			return err
		}
		now := time.Now()
		for _, g := range own {
			if g.Role == proto.RoleLeader && g.GroupSettings == settings && now.Sub(g.CreatedAt) < repeatWithin {
				code = g.Code
				return nil
			}
		}
		if err := checkRoomFor(own); err != nil {
			return err
		}
		code = proto.NewCode()
		c := &change{GroupSummary: proto.GroupSummary{Code: code}, ctx: ctx, tx: tx, tournaments: s.tournaments, now: time.Now()}
		err = c.exec("INSERT INTO groups (code, name, kind, approval, season_from, season_until, created_at) VALUES ($1, $2, $3, $4, $5, $6, $7)",
			settings.Name, settings.Kind, settings.Approval, millis(settings.SeasonFrom), millis(settings.SeasonUntil), now.UnixMilli())
		if err != nil {
			return err
		}
		return c.setRole(by.Player, proto.RoleLeader)
	})
	if err != nil {
		return nil, err
	}
	return s.Group(ctx, code, by)
}

// lockOwn returns a player's groups, and keeps them from making or joining another meanwhile.
func lockOwn(ctx context.Context, tx *db.Tx, player string) ([]proto.GroupSummary, error) {
	if err := players.Hold(ctx, tx); err != nil {
		return nil, err
	}
	if err := tx.Lock(ctx, "groups of "+player); err != nil {
		return nil, err
	}
	return groupsOf(ctx, tx, player, "'leader', 'member', 'applicant'")
}

func checkRoomFor(own []proto.GroupSummary) error {
	if len(own) >= proto.MaxGroups {
		return proto.Refuse(proto.NotAllowed, "groups.tooManyGroups", "limit", proto.MaxGroups)
	}
	return nil
}

// groupsOf returns the groups in which a player has one of some roles. Invitations come last, so that
// no number of them hides the rest.
func groupsOf(ctx context.Context, q db.Querier, player, roles string) ([]proto.GroupSummary, error) {
	return summaries(ctx, q, "WHERE m.role IN ("+roles+") ORDER BY m.role = 'invited', m.joined_at DESC LIMIT $2", player, 2*proto.MaxGroups)
}

// List returns the caller's groups, the latest first.
func (s *Service) List(ctx context.Context, by table.Person) (*proto.GroupList, error) {
	own, err := groupsOf(ctx, s.db, by.Player, "'leader', 'member', 'applicant', 'invited'")
	return &proto.GroupList{Groups: own}, err
}

func tidy(g proto.GroupSettings) (proto.GroupSettings, error) {
	g.Name = proto.CleanText(g.Name)
	g.Kind = word(g.Kind)
	g.Approval = g.Approval && g.Kind == proto.Club
	g.SeasonFrom, g.SeasonUntil = timeOf(millis(g.SeasonFrom)), timeOf(millis(g.SeasonUntil))
	switch {
	case proto.CleanName(g.Name) == "" || utf8.RuneCountInString(g.Name) > proto.MaxGroupName:
		return g, proto.Refuse(proto.BadRequest, "groups.badName", "limit", proto.MaxGroupName)
	case g.Kind != proto.Class && g.Kind != proto.Club:
		return g, proto.Refuse(proto.BadRequest, "groups.badKind", "given", quote(g.Kind))
	case !g.SeasonUntil.IsZero() && !g.SeasonUntil.After(g.SeasonFrom), !plausible(g.SeasonFrom), !plausible(g.SeasonUntil):
		return g, proto.Refuse(proto.BadRequest, "groups.badSeason")
	case g.Kind == proto.Club:
		return g, table.CheckName(g.Name)
	}
	return g, nil
}

// plausible reports whether a bound is unset, or has a year of four digits as people type them.
func plausible(t time.Time) bool { return t.IsZero() || t.Year() >= 2000 && t.Year() < 3000 }

// word forgives letter case and spaces in one of the protocol's words.
func word[S ~string](given S) S { return S(strings.ToLower(strings.TrimSpace(string(given)))) }

func quote[S ~string](given S) string { return fmt.Sprintf("%.40q", string(given)) }

// Group returns a group as the caller may see it.
func (s *Service) Group(ctx context.Context, code string, by table.Person) (*proto.Group, error) {
	g, err := find(ctx, s.db, code, by)
	if err != nil {
		return nil, err
	}
	whole := &proto.Group{GroupSummary: g, Members: []proto.Member{}, Tournaments: []proto.TournamentSummary{}, Season: []proto.SeasonLine{}}
	if mayLook(g) != nil {
		return whole, nil //nolint:nilerr // They may know its name, and ask to join.
	}
	var reads errgroup.Group
	reads.Go(func() (err error) {
		whole.Season, err = s.season(ctx, g, proto.GroupPageMembers) // which in a large club takes as long as all the rest
		return err
	})
	reads.Go(func() (err error) {
		if whole.Members, err = s.memberPage(ctx, g, "", 0); err != nil {
			return err
		}
		if whole.Tournaments, err = s.tournaments.OfGroup(ctx, code, 0); err != nil {
			return err
		}
		return s.db.QueryRowContext(ctx, "SELECT COUNT(*) FROM members WHERE group_code = $1 AND role IN ('leader', 'member')", code).Scan(&whole.Size)
	})
	return whole, reads.Wait()
}

// Tournaments returns a page of a group's tournaments.
func (s *Service) Tournaments(ctx context.Context, code string, offset int, by table.Person) (*proto.GroupTournaments, error) {
	if _, err := open(ctx, s.db, code, by, mayLook); err != nil {
		return nil, err
	}
	page, err := s.tournaments.OfGroup(ctx, code, offset)
	return &proto.GroupTournaments{Tournaments: page}, err
}

// Configure has a leader's edit change a group's settings, all but its kind.
func (s *Service) Configure(ctx context.Context, code string, edit func(*proto.GroupSettings) error, by table.Person) (*proto.Group, error) {
	err := s.update(ctx, code, by, mayLead, func(c *change) error {
		settings := c.GroupSettings
		if err := edit(&settings); err != nil {
			return err
		}
		settings, err := tidy(settings)
		if err != nil {
			return err
		}
		if settings.Kind != c.Kind {
			return proto.Refuse(proto.BadRequest, "groups.kindFixed")
		}
		return c.exec("UPDATE groups SET name = $2, approval = $3, season_from = $4, season_until = $5 WHERE code = $1",
			settings.Name, settings.Approval, millis(settings.SeasonFrom), millis(settings.SeasonUntil))
	})
	if err != nil {
		return nil, err
	}
	return s.Group(ctx, code, by)
}
