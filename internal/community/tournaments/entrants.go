package tournaments

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/doublecross/doublecross/internal/community/archive"
	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// maxJoined bounds a tournament's rows, which include those who left or were removed.
const maxJoined = 2 * proto.MaxEntrants

// Join enters the caller, or brings them back. Before the start it can also change their name.
func (s *Service) Join(ctx context.Context, code string, entry proto.Entry, by table.Person) (*proto.Place, error) {
	if err := table.Allow(table.Meet, by, table.Person{}); err != nil {
		return nil, err
	}
	return s.asEntrant(ctx, code, by, func(c *change, e *entrant) (err error) {
		switch refusal := c.admit(by); {
		case refusal != nil:
			return refusal
		case e != nil && e.Removed:
			return proto.Refuse(proto.Removed, "tournaments.removed")
		case e != nil && c.Status == proto.Finished:
			return nil
		case c.Status == proto.Finished:
			return proto.Refuse(proto.NotPlaying, "tournaments.over")
		case c.Game.Rated && by.Handle == "":
			return proto.Refuse(proto.SignInNeeded, "tournaments.signIn")
		case (e == nil || !e.listed()) && c.Entrants >= c.capacity(), e == nil && c.Joined >= maxJoined:
			return proto.Refuse(proto.RoomFull, "tournaments.full", "limit", c.capacity())
		case e == nil:
			if err := c.bill.Take(s.limits.entrants, by.Address, 1); err != nil {
				return err
			}
			if err := c.charge(c.missable()); err != nil {
				return err
			}
			if c.Joined++; c.Class {
				c.tellPupils(by.Player)
			}
			e = &entrant{Number: c.Joined, Player: by.Player, Handle: by.Handle, Program: by.Program || entry.Program, ReadyAt: c.now}
		}
		if err := c.nameAsAsked(e, entry.Name); err != nil {
			return err
		}
		if e.Withdrawn {
			if err := c.charge(e.Missed); err != nil {
				return err
			}
			e.Withdrawn, e.Missed, e.ReadyAt = false, 0, c.now
		}
		c.fieldChanged()
		return c.saveEntrants(e)
	})
}

// Withdraw keeps the caller out of further pairings.
func (s *Service) Withdraw(ctx context.Context, code string, by table.Person) (*proto.Place, error) {
	return s.asEntrant(ctx, code, by, func(c *change, e *entrant) error {
		if e == nil {
			return proto.Refuse(proto.NotSeated, "tournaments.notJoined")
		}
		return c.withdraw(e)
	})
}

func (c *change) withdraw(e *entrant) error {
	if !e.active() || c.Status == proto.Finished {
		return nil
	}
	e.Withdrawn = true
	c.fieldChanged()
	return c.saveEntrants(e)
}

// missable returns how many games a newcomer can cause that end with no move.
func (c *change) missable() int {
	if c.League() {
		return c.Joined
	}
	return maxMissed
}

// asEntrant runs work with the caller's entrant, or nil, and returns their place afterwards.
func (s *Service) asEntrant(ctx context.Context, code string, by table.Person, work func(*change, *entrant) error) (*proto.Place, error) {
	var newcomer *proto.Place
	err := s.update(ctx, code, func(c *change) error {
		c.by = by
		e, err := c.entrantOf(by.Player)
		if err != nil {
			return err
		}
		joined := c.Joined
		if newcomer, err = nil, work(c, e); err == nil && c.Joined > joined {
			newcomer, err = c.newcomersPlace()
		}
		return err
	})
	if err != nil {
		return nil, s.refuse(err)
	}
	if newcomer != nil {
		return newcomer, nil
	}
	view, err := s.View(ctx, code)
	if err != nil {
		return nil, err
	}
	return view.Place(by.Player), nil
}

// newcomersPlace needs none of the other entrants: with no score and the highest number, the caller is last.
func (c *change) newcomersPlace() (*proto.Place, error) {
	alone, err := c.entrants("player = $2", c.by.Player)
	if err != nil {
		return nil, err
	}
	organisers, err := db.Column[string](c.ctx, c.tx, "SELECT player FROM tournament_organisers WHERE tournament = $1", c.Code)
	place := newView(&snapshot{tournament: *c.tournament, organisers: organisers, entrants: alone}).Place(c.by.Player)
	place.Standing.Rank = c.Entrants
	return place, err
}

func (c *change) capacity() int {
	if c.Format == proto.RoundRobin {
		return proto.MaxRoundRobinEntrants
	}
	return proto.MaxEntrants
}

// fieldChanged has the tournament look again, if who is there can decide what it does next.
func (c *change) fieldChanged() {
	switch {
	case c.Status == proto.Waiting:
		c.stepAt(c.StartsAt)
	case c.Format == proto.Arena || c.League():
		c.stepAt(c.now)
	}
}

// nameAsAsked names a new entrant, and renames one who asks for that before the start.
func (c *change) nameAsAsked(e *entrant, asked string) error {
	asked = proto.CleanName(asked)
	if e.Name != "" && (asked == "" || e.Renamed || c.Status != proto.Waiting) {
		return nil
	}
	switch {
	case c.GeneratedNames:
		asked = ""
	case e.Handle != "":
		asked = e.Handle
	case c.by.GeneratedName || c.by.Muted:
		asked = c.by.GivenName
	case table.Offensive(asked):
		return table.CheckName(asked)
	}
	if asked == "" && e.Name != "" {
		return nil
	}
	return c.name(e, asked)
}

// name gives an entrant a name that no other has: the one that is wanted, with a number if need be, or
// for "" a made-up one.
func (c *change) name(e *entrant, wanted string) error {
	const madeUpTries, countedTries = 8, 30
	for try := 1; ; try++ {
		name, suffix := wanted, try
		if wanted == "" {
			name, suffix = table.MadeUpName(e.Player+strings.Repeat("+", try-1)), 1
		}
		if try > countedTries || wanted == "" && try > madeUpTries {
			suffix = e.Number + try
		}
		if suffix > 1 {
			ending := " " + strconv.Itoa(suffix)
			runes := []rune(name)
			name = strings.TrimSpace(string(runes[:min(len(runes), proto.MaxNameLength-len(ending))])) + ending
		}
		taken, err := c.entrants("name_key = $2 AND number <> $3", nameKey(name), e.Number)
		if err != nil || len(taken) == 0 {
			e.Name = name
			return err
		}
	}
}

func nameKey(name string) string { return strings.ToLower(name) }

// reseat saves an entrant whose player or name has changed, and has all their games follow.
func (c *change) reseat(e *entrant) error {
	if err := c.saveEntrants(e); err != nil {
		return err
	}
	games, err := c.gamesOf(e)
	if err != nil {
		return err
	}
	for _, g := range games {
		if err := archive.Rename(c.ctx, c.tx, g.Room, slices.Index(g.Players[:], e.Number), c.seated(e)); err != nil {
			return err
		}
	}
	return c.revise(games...)
}

// seated returns an entrant as they appear in a seat.
func (t *tournament) seated(e *entrant) table.Person {
	person := table.Person{Player: e.Player, Alias: t.aliasOf(e), Name: e.Name, Program: e.Program}
	if !e.Removed { // The handle may be the reason.
		person.Handle = t.handleOf(e)
	}
	return person
}

// aliasOf returns what hides an account's id where names are made up, or "". No token has a space, so it is nobody's id.
func (t *tournament) aliasOf(e *entrant) string {
	if !t.GeneratedNames || e.Handle == "" {
		return ""
	}
	return proto.PlayerID(fmt.Sprint(t.Code, " ", t.Seed, " ", e.Number))
}

// shownAs returns the id by which others know an entrant, or the bot.
func (t *tournament) shownAs(e *entrant) string {
	if e == nil {
		return proto.TournamentBot
	}
	return cmp.Or(t.aliasOf(e), e.Player)
}

// formerPlayer is the id of an entrant that no longer belongs to anyone.
func formerPlayer(e *entrant) string { return "former-" + strconv.Itoa(e.Number) }
