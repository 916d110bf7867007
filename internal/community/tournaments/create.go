package tournaments

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

const (
	defaultFirstMove = 30 // seconds, as are the next three
	minFirstMove     = 1
	maxFirstMove     = 600
	maxPause         = 24 * 60 * 60

	maxStartDays = 365
	listLength   = 50
	repeatWithin = time.Minute
)

// Create makes a tournament, which the caller organises. If they have just asked for the same one, and
// nobody has joined it yet, it returns that one.
func (s *Service) Create(ctx context.Context, settings proto.TournamentSettings, by table.Person) (*View, error) {
	if by.Class != "" {
		return nil, proto.Refuse(proto.NotAllowed, "groups.notForPupils")
	}
	now := s.now()
	settings = tidy(settings)
	if err := validate(settings, now); err != nil {
		return nil, err
	}
	t := newTournament(settings, now)
	t.Request = digest(by.Player, encode(settings))
	if settings.Public && (by.GeneratedName || by.Muted) {
		t.Name = table.MadeUpName(t.Code) // or the list would show anyone's words to everyone
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var earlier *tournament
	if err := s.limits.creations.Check(by.Address); err != nil {
		return nil, err
	}
	err := s.db.Tx(ctx, func(tx *db.Tx) (err error) {
		if earlier, err = repeated(ctx, tx, t, by.Player); earlier != nil || err != nil {
			return err
		}
		organisers, err := adopt(ctx, tx, t, by)
		if err != nil {
			return err
		}
		return s.insert(ctx, tx, t, organisers)
	})
	if err != nil {
		return nil, s.refuse(err)
	}
	s.limits.creations.Charge(by.Address, 1)
	return newView(&snapshot{tournament: *cmp.Or(earlier, t), organisers: []string{by.Player}}), nil
}

func newTournament(settings proto.TournamentSettings, now time.Time) *tournament {
	summary := proto.TournamentSummary{Code: proto.NewCode(), TournamentSettings: settings, Status: proto.Waiting, CreatedAt: now}
	return &tournament{TournamentSummary: summary, Version: 1, Seed: rand.Uint64()}
}

func (s *Service) insert(ctx context.Context, tx *db.Tx, t *tournament, organisers []string) error {
	t.planCall()
	tx.AfterCommit(s.wakeLoop)
	_, err := tx.ExecContext(ctx, `INSERT INTO tournaments (code, version, round, public, finished, created_at, due_at, state, group_code)
		VALUES ($1, $2, 0, $3, FALSE, $4, $5, $6, NULLIF($7, ''))`, t.Code, t.Version, t.Public, t.CreatedAt.UnixMilli(), millis(t.due()), encode(t), t.Group)
	for _, player := range organisers {
		if err == nil {
			err = addOrganiser(ctx, tx, t.Code, player)
		}
	}
	return err
}

// repeated returns the tournament that a new one would repeat, or nil. Its lock makes equal requests
// take turns, on whichever nodes.
func repeated(ctx context.Context, tx *db.Tx, t *tournament, organiser string) (*tournament, error) {
	if err := tx.Lock(ctx, "tournament "+t.Request); err != nil {
		return nil, err
	}
	recent, err := states[tournament](ctx, tx, `SELECT state FROM tournaments JOIN tournament_organisers ON tournament = code
		WHERE player = $1 AND created_at > $2`, organiser, t.CreatedAt.Add(-repeatWithin).UnixMilli())
	return first(slices.DeleteFunc(recent, func(r *tournament) bool {
		return r.Request != t.Request || r.Status != proto.Waiting || r.Joined > 0
	}), err)
}

// tidy drops what the format has no use for, and fills in what was left out.
func tidy(t proto.TournamentSettings) proto.TournamentSettings {
	t.Name = proto.CleanText(t.Name)
	t.Format = proto.TournamentFormat(strings.ToLower(strings.TrimSpace(string(t.Format))))
	t.Bot = strings.ToLower(strings.TrimSpace(t.Bot))
	t.FirstMove = cmp.Or(t.FirstMove, defaultFirstMove)
	t.StartsAt = t.StartsAt.UTC().Truncate(time.Millisecond)
	if t.Format != proto.Swiss {
		t.Rounds = 0
	}
	if t.Format != proto.Arena {
		t.Minutes = 0
	}
	if t.Group = proto.CleanName(t.Group); t.Group != "" {
		code, _ := proto.ParseCode(t.Group)                      // What is no code is no group that the caller leads.
		t.Group, t.GeneratedNames = cmp.Or(code, t.Group), false // A season is kept by handle.
	}
	t.Repeat, t.TimeZone = proto.Repeat(strings.ToLower(strings.TrimSpace(string(t.Repeat)))), strings.TrimSpace(t.TimeZone)
	if t.Repeat == "" {
		t.TimeZone = ""
	}
	if t.League() {
		t.Bot = "" // nobody is ever the odd one out
	}
	t.Game.AwayAfter = 0 // no bot stands in
	return t
}

func validate(t proto.TournamentSettings, now time.Time) error {
	switch {
	case proto.CleanName(t.Name) == "" || utf8.RuneCountInString(t.Name) > proto.MaxTournamentName:
		return proto.Refuse(proto.BadRequest, "tournaments.badName", "limit", proto.MaxTournamentName)
	case table.Offensive(t.Name):
		return table.CheckName(t.Name)
	case t.Format != proto.Swiss && t.Format != proto.RoundRobin && t.Format != proto.Arena:
		return proto.Refuse(proto.BadRequest, "tournaments.badFormat", "given", fmt.Sprintf("%.40q", t.Format))
	case t.Format == proto.Swiss && (t.Rounds < 1 || t.Rounds > proto.MaxRounds):
		return proto.Refuse(proto.BadRequest, "tournaments.badRounds", "limit", proto.MaxRounds)
	case t.Format == proto.Arena && (t.Minutes < 1 || t.Minutes > proto.MaxArenaMinutes):
		return proto.Refuse(proto.BadRequest, "tournaments.badMinutes", "limit", proto.MaxArenaMinutes)
	case t.Pause < 0 || t.Pause > maxPause:
		return proto.Refuse(proto.BadRequest, "tournaments.badPause", "limit", maxPause)
	case t.FirstMove < minFirstMove || t.FirstMove > maxFirstMove:
		return proto.Refuse(proto.BadRequest, "tournaments.badFirstMove", "least", minFirstMove, "limit", maxFirstMove)
	case t.StartsAt.After(now.AddDate(0, 0, maxStartDays)) || !t.StartsAt.IsZero() && t.StartsAt.Before(now.Add(-time.Hour)):
		return proto.Refuse(proto.BadRequest, "tournaments.badStart", "days", maxStartDays)
	case t.Bot != "" && proto.Rank(t.Bot) == 0:
		return proto.Refuse(proto.BadRequest, "tournaments.badBot", "given", fmt.Sprintf("%.40q", t.Bot))
	case !slices.Equal(t.Game.Seats, []string{proto.Open, proto.Open}) || t.Game.Position != nil || t.Game.FillAfter != 0:
		return proto.Refuse(proto.BadRequest, "tournaments.badGame")
	case t.Game.Days != 0 && t.Format == proto.Arena:
		return proto.Refuse(proto.BadRequest, "groups.slowArena")
	case t.Game.Rated && t.GeneratedNames:
		return proto.Refuse(proto.BadRequest, "tournaments.ratedNames")
	}
	return cmp.Or(validateRepeat(t), t.Game.Validate())
}

// Presets returns the settings from which an organiser may start.
func Presets() map[string]proto.TournamentSettings {
	return map[string]proto.TournamentSettings{"default": proto.DefaultTournament(), "class": proto.ClassTournament()}
}

// List returns the newest listed tournaments, and the caller's own.
func (s *Service) List(ctx context.Context, by table.Person) (*proto.TournamentList, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	list := &proto.TournamentList{Presets: Presets()}
	var err error
	if list.Tournaments, err = summaries(ctx, s.db, "public", listLength); err == nil {
		list.Mine, err = summaries(ctx, s.db, "code IN ("+involving("$2")+")", listLength, by.Player)
	}
	return list, s.refuse(err)
}

// involving is a query for the codes of the tournaments that a player organises or has joined.
func involving(player string) string {
	return "SELECT tournament FROM tournament_organisers WHERE player = " + player +
		" UNION SELECT tournament FROM tournament_entrants WHERE player = " + player
}

// summaries lists tournaments, the unfinished first and then the newest. Its first argument is the limit.
func summaries(ctx context.Context, q db.Querier, condition string, args ...any) ([]proto.TournamentSummary, error) {
	found, err := states[tournament](ctx, q, "SELECT state FROM tournaments WHERE "+condition+" ORDER BY finished, created_at DESC LIMIT $1", args...)
	list := make([]proto.TournamentSummary, len(found))
	for i, t := range found {
		list[i] = t.TournamentSummary
	}
	return list, err
}
