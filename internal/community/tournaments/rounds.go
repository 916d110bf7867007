package tournaments

import (
	"maps"
	"slices"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/tournaments/pairing"
	"github.com/doublecross/doublecross/proto"
)

// maxArenaGames ends an arena of programs that would otherwise fill the database.
const maxArenaGames = 50_000

// step does whatever the time and the results so far call for.
func (c *change) step() (err error) {
	asked := reached(c.StepAt, c.now)
	if asked {
		c.StepAt = time.Time{}
	}
	if reached(c.CallAt, c.now) || c.Status != proto.Waiting {
		c.CallAt = time.Time{}
	}
	waited := c.Status == proto.Waiting
	c.finishIfTimeIsUp()
	switch {
	case waited && c.Status == proto.Finished:
		err = c.repeat()
	case c.Status == proto.Waiting && reached(c.StartsAt, c.now) && c.Entrants >= 2:
		err = c.start()
	case c.Status != proto.Playing:
	case c.Format != proto.Arena && !c.League():
		err = c.stepRounds()
	case !asked || c.paused():
	case c.League():
		err = c.stepLeague()
	default:
		err = c.pairArena()
	}
	if err == nil && c.StaleTieBreaks {
		err = c.setTieBreaks()
	}
	return err
}

func (c *change) start() error {
	c.Status, c.StartedAt = proto.Playing, c.now
	if err := c.repeat(); err != nil {
		return err
	}
	if c.League() {
		return c.stepLeague()
	}
	if c.Format == proto.Arena {
		c.EndsAt = c.now.Add(time.Duration(c.Minutes) * time.Minute)
		return c.pairArena()
	}
	return c.pairRound()
}

func (c *change) finishIfTimeIsUp() {
	if end := c.endsBy(); reached(end, c.now) {
		c.finish(end)
	}
}

// finish fixes the standings as of a time. Games that end after it do not count.
func (c *change) finish(at time.Time) {
	if c.paused() {
		c.AuditAt = c.now // which lets the paused rooms go on
	}
	c.Status, c.EndedAt, c.StaleTieBreaks = proto.Finished, at, c.Format != proto.Arena
	c.NextRoundAt, c.EndsAt, c.PausedAt = time.Time{}, time.Time{}, time.Time{}
	c.stepAt(c.now)
}

// stepRounds ends a round whose games are over, and begins the next when its time has come.
func (c *change) stepRounds() error {
	if c.Playing > 0 {
		return nil
	}
	if c.NextRoundAt.IsZero() {
		if c.Format == proto.RoundRobin {
			if _, _, err := c.nextRound(); err != nil {
				return err
			}
		}
		if c.Round >= c.Rounds {
			c.finish(c.now)
			return nil
		}
		c.NextRoundAt = earliest(c.PausedAt, c.now).Add(c.rest())
	}
	if c.paused() || !reached(c.NextRoundAt, c.now) {
		return nil
	}
	return c.pairRound()
}

// field returns those who are to be paired, in the order in which they joined, and by number.
func (c *change) field() (players []pairing.Player, active map[int]*entrant, err error) {
	entrants, err := c.allEntrants()
	if err != nil {
		return nil, nil, err
	}
	games, err := c.games("TRUE")
	if err != nil {
		return nil, nil, err
	}
	opponents, forfeited := map[int][]int{}, map[int]bool{}
	for _, g := range games {
		for side, number := range g.Players {
			opponents[number] = append(opponents[number], g.Players[1-side])
			forfeited[number] = forfeited[number] || g.Reason == proto.NoShow
		}
	}
	entrants = slices.DeleteFunc(entrants, func(e *entrant) bool { return !e.active() })
	players = make([]pairing.Player, len(entrants))
	for i, e := range entrants {
		players[i] = e.toPair(opponents[e.Number])
		players[i].Forfeit = forfeited[e.Number]
	}
	return players, byNumber(entrants), nil
}

// nextRound works out the next round of a Swiss or round robin. It sets the number of rounds of a round
// robin, which depends on who is there.
func (c *change) nextRound() (round pairing.Round, active map[int]*entrant, err error) {
	players, active, err := c.field()
	if err != nil {
		return round, nil, err
	}
	switch {
	case c.Format == proto.RoundRobin:
		var needed int
		round, needed = pairing.RoundRobin(players, c.Round+1, c.Seed)
		c.Rounds = c.Round + needed
	case c.Round < c.Rounds:
		round = pairing.Swiss(players, c.Rounds-c.Round-1, c.Seed+uint64(c.Round))
	}
	return round, active, nil
}

func (e *entrant) toPair(opponents []int) pairing.Player {
	return pairing.Player{ID: e.Number, Score: e.Halves(), Opponents: opponents, Byes: e.OddOut, Sides: e.Sides}
}

// pairRound begins the next round, or ends the tournament if that would have no game.
func (c *change) pairRound() error {
	round, active, err := c.nextRound()
	if err != nil {
		return err
	}
	if len(round.Pairs) == 0 {
		c.finish(c.now)
		return nil
	}
	c.NextRoundAt = time.Time{}
	var out []*entrant
	for _, number := range round.Out {
		e := active[number]
		// In a round robin a second game against the bot would be a chance that the others do not get.
		if c.Bot != "" && (c.Format == proto.Swiss || e.OddOut == 0 && len(round.Out) == 1) {
			round.Pairs = append(round.Pairs, e.againstBot())
			e.OddOut++
			continue
		}
		if e.ByeRound, out = c.Round+1, append(out, e); c.Format == proto.Swiss {
			e.OddOut++
			e.Byes++
		}
	}
	if err := c.saveEntrants(out...); err != nil {
		return err
	}
	return c.beginGames(round.Pairs, active)
}

func (e *entrant) againstBot() pairing.Pair {
	if !e.DueFirst() {
		return pairing.Pair{botNumber, e.Number}
	}
	return pairing.Pair{e.Number, botNumber}
}

// pairArena pairs those who are ready, and notes when waiting may change that.
func (c *change) pairArena() error {
	if c.Paired >= maxArenaGames {
		c.finish(c.now)
		return nil
	}
	entrants, err := c.entrants("playing = FALSE")
	if err != nil {
		return err
	}
	// It matters only whether anyone is busy, so one is enough.
	playing, err := db.Column[int](c.ctx, c.tx, "SELECT 1 FROM tournament_entrants WHERE tournament = $1 AND playing = TRUE LIMIT 1", c.Code)
	if err != nil {
		return err
	}
	var free []pairing.Waiter
	busy := len(playing)
	for _, e := range entrants {
		switch {
		case !e.active():
		case e.Room != "":
			busy++
		default:
			free = append(free, pairing.Waiter{Player: e.toPair(e.Recent), Waited: c.now.Sub(e.ReadyAt)})
		}
	}
	numbered := byNumber(entrants)
	round := pairing.Arena(free, busy, c.Seed+uint64(c.Round))
	if c.Bot != "" && len(round.Out) == 1 {
		if e := numbered[round.Out[0]]; c.now.Sub(e.ReadyAt) >= pairing.Patience {
			round.Pairs = append(round.Pairs, e.againstBot())
		}
	}
	if err := c.beginGames(round.Pairs, numbered); err != nil {
		return err
	}
	for _, w := range free {
		switch e := numbered[w.ID]; {
		case e.Room != "":
		case w.Waited < 0:
			c.stepAt(e.ReadyAt)
		case w.Waited < pairing.Patience:
			c.stepAt(e.ReadyAt.Add(pairing.Patience))
		}
	}
	return nil
}

// beginGames commits the pairings of a new round. Their rooms are made afterwards.
func (c *change) beginGames(pairs []pairing.Pair, entrants map[int]*entrant) error {
	if len(pairs) == 0 {
		return nil
	}
	codes, err := c.roomCodes(pairs)
	if err != nil {
		return err
	}
	firstBoard := c.Paired
	if c.Round == 0 || !c.League() { // A league is one round, which grows as players join.
		c.Round, firstBoard = c.Round+1, 0
	}
	c.Playing += len(pairs)
	c.Paired += len(pairs)
	c.AuditAt = earliest(c.AuditAt, c.nextAudit())
	games, paired := make([]*game, len(pairs)), map[int]*entrant{}
	for board, pair := range pairs {
		g := &game{Room: codes[board], Round: c.Round, Board: firstBoard + board}
		g.Players, games[board] = pair, g
		for side, number := range pair {
			e := entrants[number]
			if e == nil {
				continue
			}
			e.Games, e.Sides, paired[number] = e.Games+1, e.After(side == 0), e
			if !c.League() {
				e.Room = g.Room
			}
			if c.Format == proto.Arena {
				e.Recent = append(e.Recent[max(len(e.Recent)+1-pairing.Remembered, 0):], pair[1-side])
			}
		}
	}
	if err := c.saveEntrants(slices.Collect(maps.Values(paired))...); err != nil {
		return err
	}
	return c.revise(games...)
}
