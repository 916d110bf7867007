package screen

import (
	"cmp"
	"context"
	"strings"

	"github.com/doublecross/doublecross/internal/terminal/address"
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/internal/terminal/paint"
	"github.com/doublecross/doublecross/proto"
)

func (a *app) openHome() {
	m := &menu{app: a, heading: strings.TrimPrefix(strings.TrimPrefix(a.Server, "https://"), "http://"), banner: drawBanner, back: "quit"}
	m.items = func() []item {
		return append(a.inboxItems(), []item{
			{label: "Play now", hint: "A 5x5 game against whoever else is looking, or else a bot.", run: a.playNow},
			{label: "Play a bot", hint: "A 5x5 game against the level that suits you. It needs no server.", run: a.playSuitedBot},
			{label: "New room", hint: "Choose the board, the seats and the clock. Invite friends, or play bots.", run: a.openNewRoom},
			{label: "Join", hint: "Go to a room or a tournament by its code or link.", run: a.askForRoom},
			{label: "Lobby", hint: "Open rooms to join, and games to watch.", run: a.openLobby},
			{label: "Watch", hint: "The most watched game, and then the next.", run: a.watchTV},
			{label: "My games", hint: "Return to an unfinished game, or look at a recent one.", run: a.openMyGames},
			{label: "Local game", hint: "People and bots at this terminal. It needs no server.", run: a.openLocalGame},
			{label: "Learn", hint: "Lessons and puzzles. They need no server.", run: a.openLearning},
			{label: "Compete", hint: "Rated games, challenges, tournaments, the leaderboard and your profile.", run: a.openCommunity},
			a.nameItem(),
		}...)
	}
	m.selected = "Play now" // and not whatever arrives above it just as enter is pressed
	a.open(m, false)
	a.follow()
}

func (a *app) nameItem() item {
	if a.Handle != "" {
		return item{label: "Signed in as", value: a.Handle, hint: "The logout command signs you out.", run: func() { a.openProfile(a.Handle) }}
	}
	return item{label: "Your name", value: cmp.Or(a.Name, "(made up for you)"), hint: "What others see.", run: func() { a.ask("your name", a.Name, a.rename) }}
}

func drawBanner(c paint.Canvas) {
	c = c.Part((c.W-38)/2, 0, 38, c.H)
	c.Text(0, 0, paint.Plain, "●   ●   ●")
	c.Text(0, 2, paint.Plain, "●   ●   ●")
	c.Text(0, 4, paint.Plain, "●   ●   ●")
	for i, mark := range []string{" D ", " X "} {
		x, y := 4*i, 2*i
		c.Text(x+1, y, paint.Ink(i), "━━━")
		c.Text(x, y+1, paint.Ink(i), "┃   ┃")
		c.Text(x+1, y+1, paint.Fill(i), mark)
		c.Text(x+1, y+2, paint.Ink(i), "━━━")
	}
	c.Text(14, 1, paint.Bold, "D O U B L E C R O S S")
	c.Text(14, 3, paint.Faint, "Dots and Boxes")
}

func (a *app) rename(name string) error {
	a.Name = cmp.Or(proto.CleanName(name), a.Name)
	return a.Rename(a.Name)
}

// visit opens a game at a server.
func (a *app) visit(server string, open func(context.Context, *online.Service) (live.Game, error)) {
	service, err := a.Service(server)
	if a.warn(err); err == nil {
		a.openGame(func(ctx context.Context) (live.Game, error) { return open(ctx, service) })
	}
}

func (a *app) enter(room address.Room, play bool) {
	a.visit(room.Server, func(ctx context.Context, s *online.Service) (live.Game, error) { return s.Enter(ctx, room.Code, play) })
}

func (a *app) playNow() {
	a.visit(a.Server, func(ctx context.Context, s *online.Service) (live.Game, error) {
		return s.Play(ctx, proto.DefaultSettings())
	})
}

func (a *app) playSuitedBot() {
	a.playBot(proto.DefaultSettings().Options, cmp.Or(a.Name, "Player"), a.Ladder.Level())
}

func (a *app) watchTV() {
	a.visit(a.Server, func(ctx context.Context, s *online.Service) (live.Game, error) { return s.TV(ctx) })
}

func (a *app) askForRoom() {
	a.ask("code or link", "", func(text string) error {
		where, err := address.Parse(text, a.Server)
		if err != nil {
			return err
		}
		service, err := a.Service(where.Server)
		if err != nil {
			return err
		}
		waiting := &menu{app: a, heading: where.Code, items: func() []item { return remarks("Connecting…") }}
		ctx := a.open(waiting, true)
		a.workers.Go(func() {
			isTournament := service.IsTournament(ctx, where)
			isGroup := !isTournament && service.IsGroup(ctx, where)
			a.apply(ctx, func() {
				switch a.close(waiting); {
				case isTournament:
					a.openTournament(service, where.Code, true)
				case isGroup:
					a.openGroup(service, where.Code)
				default:
					a.enter(where, true)
				}
			})
		})
		return nil
	})
}
