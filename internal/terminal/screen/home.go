package screen

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/doublecross/doublecross/internal/terminal/address"
	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/internal/terminal/local"
	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/internal/terminal/paint"
	"github.com/doublecross/doublecross/proto"
)

func (a *app) openHome() {
	m := &menu{app: a, heading: strings.TrimPrefix(strings.TrimPrefix(a.Server, "https://"), "http://"), banner: drawBanner, back: "quit"}
	m.items = func() []item {
		return slices.Concat(a.inboxItems(), a.resumeItems(), []item{
			{label: "Play now", hint: "A 5x5 game against whoever else is looking, or else a bot.", run: a.playNow},
			{label: "Play a bot", hint: "A 5x5 game against the level that suits you." + a.unlessVisiting(" It needs no server."), run: a.asking("", a.playSuitedBot)},
			{label: "New room", hint: "Choose the board, the seats and the clock. Invite friends, or play bots.", run: a.openNewRoom},
			{label: "Join", hint: "Go to a room or a tournament by its code or link.", run: a.askForRoom},
			{label: "Lobby", hint: "Open rooms to join, and games to watch.", run: a.openLobby},
			{label: "Watch", hint: "The most watched game, and then the next.", run: a.watchTV},
			{label: "My games", hint: "Return to an unfinished game, or look at a recent one.", run: a.openMyGames},
			{label: "Local game", hint: "People and bots at this terminal." + a.unlessVisiting(" It needs no server."), run: a.openLocalGame},
			{label: "Learn", hint: "Lessons, puzzles and an analysis board." + a.unlessVisiting(" They need no server."), run: a.openLearning},
			{label: "Compete", hint: "Rated games, challenges, tournaments, the leaderboard and your profile.", run: a.openCommunity},
		}, a.nameItems())
	}
	m.selected = "Play now" // and not whatever arrives above it just as enter is pressed
	a.open(m, false)
}

func (a *app) nameItems() []item {
	if a.Handle != "" {
		return []item{{label: "Signed in as", value: a.Handle, hint: "Your profile, and signing out.", run: a.openAccount}}
	}
	return []item{
		{label: "Your name", value: cmp.Or(a.Name, "(made up for you)"), hint: "What others see.", run: func() { a.ask("your name", a.Name, a.rename) }},
		{label: "Sign in", hint: "Or make an account, for a rating and challenges.", run: a.openSignIn},
	}
}

// resumeItems leads to the local games that were left unfinished.
func (a *app) resumeItems() []item {
	if a.unfinished == nil {
		a.unfinished = new(a.shelf().Games())
	}
	var games []item
	for _, g := range *a.unfinished {
		games = append(games, item{id: g.ID, label: g.Title, run: func() {
			setup := local.Setup{BotDelay: local.FollowableDelay, Shelf: a.shelf()}
			a.openGame(func(ctx context.Context) (live.Game, error) { return setup.Resume(ctx, g) })
		}})
	}
	switch len(games) {
	case 0:
		return nil
	case 1:
		return []item{{label: "Resume", value: games[0].label, hint: "The local game that you left.", run: games[0].run}}
	}
	return []item{{label: "Resume", value: describe.Count(len(games), "local game"), hint: "The latest comes first.", run: func() { a.choose("Which game?", games...) }}}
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
	return a.Me.Rename(a.Name)
}

// visit opens a game at a server.
func (a *app) visit(server string, open func(context.Context, *online.Service) (live.Game, error)) {
	service, err := a.Service(server)
	if a.warn(err); err == nil {
		a.openGame(func(ctx context.Context) (live.Game, error) { return open(ctx, service) })
	}
}

// begin is visit for a new game, which asks first if that would cost the player another.
func (a *app) begin(open func(context.Context, *online.Service) (live.Game, error)) {
	a.askBeforeLeaving("", func() { a.visit(a.Server, open) })
}

// enter is goTo, once whoever comes to play has agreed to whatever that would cost.
func (a *app) enter(room address.Room, play bool) {
	if play {
		a.askBeforeLeaving(room.Code, func() { a.goTo(room, play) })
	} else {
		a.goTo(room, play)
	}
}

func (a *app) goTo(room address.Room, play bool) {
	a.visit(room.Server, func(ctx context.Context, s *online.Service) (live.Game, error) { return s.Enter(ctx, room.Code, play) })
}

func (a *app) playNow() {
	a.begin(func(ctx context.Context, s *online.Service) (live.Game, error) {
		return s.Play(ctx, proto.DefaultSettings())
	})
}

func (a *app) playSuitedBot() {
	a.playBot(proto.DefaultSettings().Options, cmp.Or(a.Name, "Player"), a.ladder().Level())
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
					a.askBeforeLeaving(where.Code, func() { a.openTournament(service, where.Code, true) })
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
