package screen

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/proto"
)

const (
	resultTime        = 5 * time.Second // how long a finished game stays before the standings come back
	standingsInterval = time.Second
)

// tournament is the page of a tournament's standings. It opens each of the player's games as it is paired.
type tournament struct {
	*menu
	ctx     context.Context
	service *online.Service
	code    string

	state  proto.Tournament
	place  proto.Place
	down   error  // why the latest poll failed
	opened string // the room of the latest pairing that was opened
}

// Tournament shows a tournament until the person leaves it. With play, they join it first.
func Tournament(ctx context.Context, options Options, service *online.Service, code string, play bool) error {
	_, err := run(ctx, options, func(a *app) { a.openTournament(service, code, play) })
	return err
}

func (a *app) openTournament(service *online.Service, code string, play bool) {
	t := &tournament{menu: &menu{app: a, heading: "Tournament " + code, width: listWidth, back: "leave"}, service: service, code: code}
	t.items = t.list
	t.ctx = a.open(t.menu, false)
	a.workers.Go(func() {
		if err := t.poll(play); err != nil {
			a.apply(t.ctx, func() { a.fail(t.menu, err) })
		}
	})
}

// poll keeps the page up to date. The player's place is small, so it is read more often than the standings.
func (t *tournament) poll(join bool) error {
	if join {
		if _, err := t.service.Enrol(t.ctx, t.code); err != nil {
			return err
		}
	}
	var state proto.Tournament
	var read time.Time
	for {
		place, err := t.service.Place(t.ctx, t.code)
		if err == nil && time.Since(read) >= standingsInterval {
			state, err = t.service.Tournament(t.ctx, t.code)
			read = time.Now()
		}
		if err != nil && (read.IsZero() || !online.IsTemporary(err)) {
			return t.service.Explain(err)
		}
		latest := state
		t.apply(t.ctx, func() { t.update(latest, place, err) })
		if !online.Pause(t.ctx, online.PlaceInterval) {
			return nil
		}
	}
}

func (t *tournament) update(state proto.Tournament, place proto.Place, down error) {
	if t.down = down; down != nil {
		return
	}
	t.place = place
	if state.Code != "" && state.Version >= t.state.Version {
		t.state = state
	}
	// Whoever has gone from here to another game is called, and not pulled out of it.
	if r := t.roomInView(); r != nil && r.IfAway() != "" && r.Room.Tournament != t.code {
		return
	}
	if place.Game != nil && place.Game.Room != t.opened && t.state.Game.Days == 0 {
		t.opened = place.Game.Room
		t.closeOver(t.menu)
		t.enterRoom(t.opened, true)
	}
}

// enterRoom opens one of the tournament's games, and comes back a little after it ends.
func (t *tournament) enterRoom(code string, play bool) {
	r := t.openGame(func(ctx context.Context) (live.Game, error) { return t.service.Enter(ctx, code, play) })
	r.ended = func() {
		t.after(resultTime, func() {
			if t.app.top() == page(r) {
				t.close(r)
			}
		})
	}
}

func (t *tournament) list() []item {
	if t.state.Code == "" {
		return remarks("Loading…")
	}
	t.ticking.Store(true)
	stage := describe.Sentence(describe.Stage(t.state.TournamentSummary, time.Now()))
	if t.down != nil {
		stage = reconnecting
	}
	items := slices.Concat(
		[]item{{label: describe.Tournament(t.state.TournamentSettings)}},
		[]item{{value: strings.TrimSpace(stage + " " + describe.Sentence(describe.Place(t.place)))}, {}},
		t.playerItems(), t.organiserItems())
	for i, line := range describe.Standings(t.state) {
		if i == 0 {
			items = append(items, item{}, item{label: line, sticky: true})
			continue
		}
		entrant := t.state.Standings[i-1]
		line += map[bool]string{true: " (you)"}[entrant.Player == t.place.Player] + map[bool]string{true: ", playing"}[entrant.Room != ""]
		items = append(items, item{id: entrant.Player, label: line, run: func() { t.openEntrant(entrant) }})
	}
	return items
}

func (t *tournament) playerItems() (items []item) {
	entered := t.place.Standing != nil && !t.place.Standing.Withdrawn
	for _, pairing := range t.state.Games {
		if t.state.League() && pairing.Status == proto.Playing && slices.Contains(pairing.Players, t.place.Player) {
			items = append(items, item{id: pairing.Room, label: describe.Pairing(pairing), run: func() { t.enterRoom(pairing.Room, true) }})
		}
	}
	if pairing := t.place.Game; pairing != nil && !t.state.League() {
		items = append(items, item{label: "Back to your game", run: func() { t.enterRoom(pairing.Room, true) }})
	}
	switch {
	case t.state.Status == proto.Finished && t.place.Standing != nil:
		items = append(items, item{value: describe.Sentence(describe.FinalPlace(t.place))})
	case t.state.Status == proto.Finished:
	case t.place.Removed:
		items = append(items, item{value: "The organiser removed you."})
	case entered:
		leave := t.request(t.service, func(ctx context.Context) error { _, err := t.service.Withdraw(ctx, t.code); return err })
		items = append(items, item{label: "Withdraw", run: func() { t.confirm("Be paired no more, until you join again?", "Withdraw", leave) }})
	default:
		join := t.request(t.service, func(ctx context.Context) error { _, err := t.service.JoinTournament(ctx, t.code); return err })
		items = append(items, item{label: "Join", run: t.asking(t.code, join)})
	}
	return items
}

func (t *tournament) order(action proto.TournamentAction, order proto.Order) func() {
	return t.request(t.service, func(ctx context.Context) error { _, err := t.service.Organise(ctx, t.code, action, order); return err })
}

func (t *tournament) organiserItems() (items []item) {
	offer := func(possible bool, label string, run func()) {
		if possible && t.place.Organiser {
			items = append(items, item{label: label, run: run})
		}
	}
	on, paused := t.state.Status == proto.Playing, !t.state.PausedAt.IsZero()
	offer(t.state.Status == proto.Waiting, "Start the tournament", t.order(proto.StartTournament, proto.Order{}))
	offer(on && !paused, "Pause", t.order(proto.PauseTournament, proto.Order{}))
	offer(on && paused, "Resume", t.order(proto.ResumeTournament, proto.Order{}))
	offer(on && !t.state.NextRoundAt.IsZero(), "Begin the next round now", t.order(proto.NextRound, proto.Order{Round: t.state.Round + 1}))
	offer(on, "End early", func() { t.confirm("End the tournament now?", "End it", t.order(proto.EndTournament, proto.Order{})) })
	return items
}

// openEntrant watches a player's game. The organiser can also rename or remove them.
func (t *tournament) openEntrant(entrant proto.Standing) {
	watch := func() { t.enterRoom(entrant.Room, entrant.Player == t.place.Player) }
	if !t.place.Organiser {
		if entrant.Room != "" {
			watch()
		}
		return
	}
	var choices []item
	if entrant.Room != "" {
		choices = append(choices, item{label: "Watch their game", run: watch})
	}
	t.choose(entrant.Name, append(choices,
		item{label: "Rename", run: func() {
			t.ask("name", "", func(name string) error {
				t.order(proto.RenameEntrant, proto.Order{Player: entrant.Player, Name: name})()
				return nil
			})
		}},
		item{label: "Remove", run: func() {
			t.confirm("Remove "+entrant.Name+" for good?", "Remove", t.order(proto.RemoveEntrant, proto.Order{Player: entrant.Player}))
		}})...)
}
