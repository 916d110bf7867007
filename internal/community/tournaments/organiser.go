package tournaments

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/tournaments/standings"
	"github.com/doublecross/doublecross/internal/limit"
	"github.com/doublecross/doublecross/internal/limit/fair"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// actions are what an organiser can do. Each does nothing if it has been done already.
var actions = map[proto.TournamentAction]func(*change, proto.Order) error{
	proto.StartTournament:  (*change).orderStart,
	proto.PauseTournament:  (*change).orderPause,
	proto.ResumeTournament: (*change).orderResume,
	proto.NextRound:        (*change).orderNext,
	proto.EndTournament:    (*change).orderEnd,
	proto.RenameEntrant:    (*change).orderRename,
	proto.RemoveEntrant:    (*change).orderRemove,
	proto.CorrectResult:    (*change).orderCorrect,
}

// Actions lists what Organise can do.
func Actions() (all []proto.TournamentAction) {
	for action := range actions {
		all = append(all, action)
	}
	return all
}

// Organise carries out one of Actions. By the time it returns, the rooms have followed if they can be reached.
func (s *Service) Organise(ctx context.Context, code string, action proto.TournamentAction, order proto.Order, by table.Person) (*View, error) {
	err := s.orders.Do(ctx, by.Address, func() error {
		return s.asOrganiser(ctx, code, by, func(c *change) error { return actions[action](c, order) })
	})
	if errors.Is(err, fair.ErrCrowded) {
		limit.Met("turns_per_address")
		return nil, proto.Refuse(proto.RateLimited, "limits.requests")
	} else if err != nil {
		return nil, s.refuse(err)
	}
	_ = s.orders.Do(ctx, by.Address, func() error { s.advanceNow(ctx, code); return nil }) // Otherwise the loop sees to the rooms.
	return s.View(ctx, code)
}

func (s *Service) asOrganiser(ctx context.Context, code string, by table.Person, work func(*change) error) error {
	return s.refuse(s.update(ctx, code, func(c *change) error {
		organisers, err := c.organisers()
		if err != nil {
			return err
		}
		if !slices.Contains(organisers, by.Player) {
			return proto.Refuse(proto.NotHost, "tournaments.notOrganiser")
		}
		c.by = by
		return work(c)
	}))
}

func (c *change) organisers() ([]string, error) {
	return db.Column[string](c.ctx, c.tx, "SELECT player FROM tournament_organisers WHERE tournament = $1", c.Code)
}

func addOrganiser(ctx context.Context, tx *db.Tx, code, player string) error {
	_, err := tx.ExecContext(ctx, "INSERT INTO tournament_organisers (tournament, player) VALUES ($1, $2) ON CONFLICT DO NOTHING", code, player)
	return err
}

// underWay refuses an order that makes sense only between the start and the end.
func (c *change) underWay() error {
	switch c.Status {
	case proto.Waiting:
		return proto.Refuse(proto.NotPlaying, "tournaments.notStarted")
	case proto.Finished:
		return proto.Refuse(proto.NotPlaying, "tournaments.over")
	default:
		return nil
	}
}

func (c *change) orderStart(proto.Order) error {
	switch {
	case !c.StartedAt.IsZero():
		return nil
	case c.Status == proto.Finished:
		return proto.Refuse(proto.NotPlaying, "tournaments.over")
	case c.Entrants < 2:
		return proto.Refuse(proto.NotPlaying, "tournaments.tooFew")
	}
	return c.start()
}

func (c *change) orderPause(proto.Order) error {
	if err := c.underWay(); err != nil || c.paused() {
		return err
	}
	c.PausedAt = c.now
	return c.reviseOpenGames()
}

func (c *change) orderResume(proto.Order) error {
	if !c.paused() {
		return nil
	}
	for _, t := range []*time.Time{&c.NextRoundAt, &c.EndsAt} {
		if !t.IsZero() {
			*t = t.Add(c.now.Sub(c.PausedAt))
		}
	}
	c.PausedAt = time.Time{}
	c.stepAt(c.now)
	return c.reviseOpenGames()
}

func (c *change) reviseOpenGames() error {
	games, err := c.openGames()
	if err != nil {
		return err
	}
	return c.revise(games...)
}

func (c *change) orderNext(order proto.Order) error {
	if order.Round != 0 && order.Round <= c.Round {
		return nil
	}
	switch err := c.underWay(); {
	case err != nil:
		return err
	case c.Format == proto.Arena:
		return proto.Refuse(proto.BadRequest, "tournaments.noRounds")
	case c.Playing > 0:
		return proto.Refuse(proto.StillPlaying, "tournaments.stillPlaying", "count", c.Playing)
	case c.paused():
		return proto.Refuse(proto.Paused, "tournaments.paused")
	}
	c.NextRoundAt = c.now
	return nil
}

// orderEnd stops the games under way. Their results still come from their rooms, so that a game which
// ended just before is counted.
func (c *change) orderEnd(proto.Order) error {
	if c.Status != proto.Finished {
		c.finish(c.now)
	}
	games, err := c.openGames()
	if err != nil {
		return err
	}
	for _, g := range games {
		g.Abort = true
	}
	return c.revise(games...)
}

// named returns the entrant that an order names.
func (c *change) named(order proto.Order) (*entrant, error) {
	entrants, err := c.allEntrants()
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(entrants, func(e *entrant) bool { return c.shownAs(e) == proto.CleanText(order.Player) }); i >= 0 {
		return entrants[i], nil
	}
	return nil, proto.Refuse(proto.BadRequest, "tournaments.noSuchPlayer", "given", fmt.Sprintf("%.40q", order.Player))
}

func (c *change) orderRename(order proto.Order) error {
	e, err := c.named(order)
	switch name := proto.CleanName(order.Name); {
	case err != nil:
		return err
	case name == "":
		return proto.Refuse(proto.BadRequest, "tournaments.nameNeeded")
	case table.Offensive(name):
		return table.CheckName(name)
	case c.by.GeneratedName || c.Class:
		return proto.Refuse(proto.NotAllowed, "tournaments.namesFixed")
	default:
		if err := c.name(e, name); err != nil {
			return err
		}
	}
	e.Renamed = true
	return c.reseat(e)
}

// orderRemove gives a game under way to the opponent. The name goes too, since it may be the reason.
func (c *change) orderRemove(order proto.Order) error {
	e, err := c.named(order)
	if err != nil || e.Removed {
		return err
	}
	e.Removed, e.PassHash = true, ""
	if err := c.name(e, ""); err != nil {
		return err
	}
	if err := c.reseat(e); err != nil {
		return err
	}
	c.fieldChanged()
	games, err := c.openGamesOf(e)
	for _, g := range games {
		if err == nil {
			err = c.overrule(g, standings.OutcomeOf(g.Players[0] != e.Number, g.Players[1] != e.Number))
		}
	}
	return err
}

func (c *change) orderCorrect(order proto.Order) error {
	room, _ := proto.ParseCode(order.Room) // what is no code is no game's room
	g, err := c.gameIn(room)
	if err != nil {
		return err
	}
	if g == nil {
		return proto.Refuse(proto.BadRequest, "tournaments.noSuchGame", "given", fmt.Sprintf("%.40q", order.Room))
	}
	sides, err := c.sidesOf(g)
	if err != nil {
		return err
	}
	players := []string{c.shownAs(sides[0]), c.shownAs(sides[1])}
	if order.Winners == nil || slices.ContainsFunc(order.Winners, func(id string) bool { return !slices.Contains(players, id) }) {
		return proto.Refuse(proto.BadRequest, "tournaments.badWinners")
	}
	outcome := standings.OutcomeOf(slices.Contains(order.Winners, players[0]), slices.Contains(order.Winners, players[1]))
	// Setting no result for a game that neither came to excuses both.
	if outcome == g.Outcome && g.Late == "" && (outcome != standings.Void || g.Reason != proto.NoShow) {
		return nil
	}
	if g.open() {
		if err := c.charge(1); err != nil {
			return err
		}
	}
	return c.overrule(g, outcome)
}

// overrule sets a game's result, whatever its room says now or later.
func (c *change) overrule(g *game, outcome standings.Outcome) error {
	g.Revision++
	c.SyncAt = c.now
	return c.decide(g, outcome)
}
