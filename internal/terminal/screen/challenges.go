package screen

import (
	"context"
	"fmt"
	"slices"

	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/internal/terminal/setting"
	"github.com/doublecross/doublecross/proto"
)

func (a *app) openChallenges() {
	if a.follow(); a.inbox.service == nil {
		return
	}
	m := &menu{app: a, heading: "Challenges", width: listWidth}
	m.items = func() (items []item) {
		for _, c := range slices.Concat(a.inbox.challenges.In, a.inbox.challenges.Out) {
			items = append(items, item{id: c.ID, label: describe.Sentence(describe.Challenge(c)), run: func() { a.openChallenge(m, c) }})
		}
		if len(items) == 0 {
			items = remarks("None is waiting.")
		}
		return append(items, item{},
			item{label: "Challenge someone", run: func() {
				a.ask("handle", "", func(handle string) error { a.openNewChallenge(handle); return nil })
			}},
			item{label: "Who may challenge you", run: a.chooseChallengers})
	}
	a.open(m, false)
}

func (a *app) openChallenge(list *menu, c proto.Challenge) {
	s, other := a.inbox.service, describe.Opponent(c)
	if c.Outgoing {
		a.confirm("Withdraw the challenge to "+other+"?", "Withdraw", a.request(s, func(ctx context.Context) error {
			_, err := s.WithdrawChallenge(ctx, c.ID)
			return err
		}))
		return
	}
	a.choose(other+": "+describe.ShortRules(c.Game.Options, c.Game.Rated),
		item{label: "Accept", run: func() {
			a.askBeforeLeaving("", func() {
				a.close(list)
				a.openGame(func(ctx context.Context) (live.Game, error) { return s.Accept(ctx, c.ID) })
			})
		}},
		item{label: "Decline", run: a.request(s, func(ctx context.Context) error { _, err := s.DeclineChallenge(ctx, c.ID, ""); return err })},
		item{label: "Decline, and block " + other, run: a.request(s, func(ctx context.Context) error { _, err := s.SetBlocked(ctx, c.From, true); return err })})
}

func (a *app) chooseChallengers() {
	s := a.inbox.service
	a.openList("Who may challenge you", func(ctx context.Context, _ *online.Service) (items []item, err error) {
		now, err := s.ChallengePreferences(ctx)
		for _, who := range []proto.Challengers{proto.AnyChallenger, proto.PeopleOnly, proto.PastOpponentsOnly, proto.NoChallenger} {
			items = append(items, item{
				id: string(who), label: map[bool]string{false: "( ) ", true: "(•) "}[who == now.From] + describe.Challengers(who),
				run: a.request(s, func(ctx context.Context) error {
					_, err := s.SetChallengeChoices(ctx, proto.ChallengeChoices{From: who})
					return err
				}),
			})
		}
		for _, handle := range now.Blocked {
			items = append(items, item{label: "Unblock " + handle, run: a.request(s, func(ctx context.Context) error {
				_, err := s.SetBlocked(ctx, handle, false)
				return err
			})})
		}
		return items, err
	})
}

func (a *app) openNewChallenge(handle string) {
	settings := proto.DefaultSettings()
	m := &menu{app: a, heading: "Challenge " + handle}
	send := func() {
		if err := settings.Validate(); err != nil {
			a.warn(err)
			return
		}
		a.close(m)
		a.challenge(proto.ChallengeRequest{To: handle, Game: settings})
	}
	m.items = func() []item {
		items := []item{{label: "Send", hint: "A live challenge lasts while you wait, and a slow one for a week.", run: send}, {}}
		for _, s := range setting.ForChallenges() {
			items = append(items, a.settingItem(s, settings, func(changed proto.Settings) { settings = changed }))
		}
		return items
	}
	a.open(m, false)
}

// challenge sends a challenge, and waits for a live one's answer on the page of its game.
func (a *app) challenge(wish proto.ChallengeRequest) {
	s, err := a.Service(a.Server)
	if a.warn(err); err != nil {
		return
	}
	if wish.Game.Days > 0 {
		a.request(s, func(ctx context.Context) error {
			c, err := s.Challenge(ctx, wish)
			if err == nil {
				a.apply(ctx, func() { a.tell("Sent " + describe.Challenge(c) + ".") })
			}
			return err
		})()
		return
	}
	a.askBeforeLeaving("", func() {
		r := a.openGame(func(ctx context.Context) (live.Game, error) {
			return s.PlayChallenge(ctx, wish, func(proto.Challenge) {})
		})
		r.opening = "Waiting for " + wish.To + " to answer…"
	})
}

func (a *app) openPrograms() {
	a.openList("Programs online", func(ctx context.Context, s *online.Service) (items []item, err error) {
		list, err := s.Programs(ctx)
		for _, p := range list.Programs {
			play := func() { a.openNewChallenge(p.Handle) }
			if p.Offer != nil {
				play = func() { a.challenge(proto.ChallengeRequest{To: p.Handle, Game: *p.Offer}) }
			}
			label := fmt.Sprintf("%-6s %-24s %s", describe.Rating(p.Rating.Value, p.Rating.Provisional), describe.Offer(p), p.Handle)
			items = append(items, item{id: p.Player, label: label, hint: "Choose one to play it.", run: play})
		}
		if len(items) == 0 {
			items = remarks("None just now. The command bot --wait puts yours here.")
		}
		return items, err
	})
}
