package screen

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/terminal/address"
	"github.com/doublecross/doublecross/internal/terminal/paint"
	"github.com/doublecross/doublecross/internal/terminal/setting"
	"github.com/doublecross/doublecross/internal/terminal/table"
	"github.com/doublecross/doublecross/proto"
)

func (a *app) openHome() {
	m := &menu{app: a, heading: strings.TrimPrefix(strings.TrimPrefix(a.Server, "https://"), "http://"), banner: drawBanner, back: "quit"}
	m.items = func() []item {
		return []item{
			{label: "Play now", hint: "A 5x5 game against whoever else is looking, or else a bot.", run: a.playNow},
			{label: "New room", hint: "Choose the board, the seats and the clock. Invite friends, or play bots.", run: a.openNewRoom},
			{label: "Join", hint: "Go to a room by its code or link.", run: a.askForRoom},
			{label: "Lobby", hint: "Open rooms to join, and games to watch.", run: a.openLobby},
			{label: "Watch", hint: "The most watched game, and then the next.", run: a.watchTV},
			{label: "My games", hint: "Return to an unfinished game, or look at a recent one.", run: a.openMyGames},
			{label: "Local game", hint: "People and bots at this terminal. It needs no server.", run: a.openLocalGame},
			{},
			{label: "Your name", value: cmp.Or(a.Name, "(made up for you)"), hint: "What others see.", run: func() { a.ask("your name", a.Name, a.rename) }},
			{label: "Quit", run: func() { a.close(m) }},
		}
	}
	a.open(m, false)
}

func drawBanner(c paint.Canvas) {
	c = c.Part((c.W-38)/2, 1, 38, c.H)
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

// visit opens a table at a server.
func (a *app) visit(server string, open func(context.Context, *table.Service) (table.Table, error)) {
	service, err := a.Service(server)
	if a.warn(err); err == nil {
		a.openTable(func(ctx context.Context) (table.Table, error) { return open(ctx, service) })
	}
}

func (a *app) enter(room address.Room, play bool) {
	a.visit(room.Server, func(ctx context.Context, s *table.Service) (table.Table, error) { return s.Enter(ctx, room.Code, play) })
}

func (a *app) playNow() {
	a.visit(a.Server, func(ctx context.Context, s *table.Service) (table.Table, error) {
		return s.Play(ctx, proto.DefaultSettings())
	})
}

func (a *app) watchTV() {
	a.visit(a.Server, func(ctx context.Context, s *table.Service) (table.Table, error) { return s.TV(ctx) })
}

func (a *app) askForRoom() {
	a.ask("code or link", "", func(text string) error {
		room, err := address.ParseRoom(text, a.Server)
		if err == nil {
			a.enter(room, true)
		}
		return err
	})
}

// settingItem is a row that steps through a setting's usual values, or takes a typed one.
func (a *app) settingItem(s setting.Setting, now proto.Settings, change func(proto.Settings)) item {
	value := s.Show(now)
	if s.Name == setting.Seats.Name {
		value, s.Help = strconv.Itoa(len(now.Seats)), "how many play, 2 to 8"
	}
	set := func(text string) error {
		changed := now
		if err := s.Set(&changed, text); err != nil {
			return err
		}
		change(changed)
		return nil
	}
	hint := strings.ReplaceAll(s.Help, "`", "")
	i := item{
		label: s.Label, value: value, hint: strings.ToUpper(hint[:1]) + hint[1:] + ".",
		step: func(by int) { a.warn(set(cycle(s.Choices, value, by))) },
		run:  func() { a.ask(strings.ToLower(s.Label), "", set) },
	}
	if s.Name == setting.Size.Name {
		i.value = now.Size().String()
	}
	return i
}

func (a *app) openNewRoom() {
	settings, watch := proto.DefaultSettings(), false
	change := func(changed proto.Settings) { settings = changed }
	create := func() {
		chosen, watch := settings, watch
		if err := chosen.Validate(); err != nil {
			a.warn(err)
			return
		}
		a.visit(a.Server, func(ctx context.Context, s *table.Service) (table.Table, error) { return s.New(ctx, chosen, watch) })
	}
	m := &menu{app: a, heading: "New room"}
	m.items = func() []item {
		items := []item{{label: "Create the room", hint: "You get a code and a link to send.", run: create}, {}}
		for _, s := range setting.All() {
			items = append(items, a.settingItem(s, settings, change))
			if s.Name != setting.Seats.Name {
				continue
			}
			for seat, sitter := range settings.Seats {
				items = append(items, item{label: fmt.Sprintf("  Seat %d", seat+1), value: sitter, hint: "Open for a person, or a bot's level.", step: func(by int) {
					settings.Seats = slices.Clone(settings.Seats)
					settings.Seats[seat] = cycle(append([]string{proto.Open}, proto.Levels()...), sitter, by)
				}})
			}
		}
		return append(items, item{
			label: "You", value: map[bool]string{false: "play", true: "only host"}[watch],
			hint: "A host need not play.", step: func(int) { watch = !watch },
		})
	}
	a.open(m, false)
}

func (a *app) openLocalGame() {
	settings := proto.DefaultSettings()
	change := func(changed proto.Settings) { settings = changed }
	people := []string{cmp.Or(a.Name, "Player 1")}
	for seat := 2; seat <= game.MaxSeats; seat++ {
		people = append(people, fmt.Sprintf("Player %d", seat))
	}
	players := slices.Clone(people)
	players[1] = proto.Classic
	start := func() {
		a.openTable(table.LocalGame{
			Size: settings.Size(), Opening: settings.Opening, Players: slices.Clone(players[:len(settings.Seats)]), BotDelay: table.FollowableDelay,
		}.Start)
	}
	m := &menu{app: a, heading: "Local game"}
	m.items = func() []item {
		items := []item{{label: "Start", run: start}, {}}
		for _, s := range []setting.Setting{setting.Size, setting.Opening, setting.Seats} {
			items = append(items, a.settingItem(s, settings, change))
		}
		for seat := range settings.Seats {
			items = append(items, item{
				label: fmt.Sprintf("  Seat %d", seat+1), value: players[seat], hint: "A person's name, or a bot's level.",
				step: func(by int) {
					players[seat] = cycle(append([]string{people[seat]}, proto.Levels()...), players[seat], by)
				},
				run: func() {
					a.ask("name", "", func(name string) error {
						people[seat] = cmp.Or(proto.CleanName(name), people[seat])
						players[seat] = people[seat]
						return nil
					})
				},
			})
		}
		return items
	}
	a.open(m, false)
}
