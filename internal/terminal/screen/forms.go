package screen

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/internal/terminal/local"
	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/internal/terminal/setting"
	"github.com/doublecross/doublecross/proto"
)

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
		a.begin(func(ctx context.Context, s *online.Service) (live.Game, error) { return s.New(ctx, chosen, watch) })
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
					settings.Seats[seat] = cycle(append([]string{proto.Open}, setting.Levels()...), sitter, by)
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

// playBot begins a local game on a room's board.
func (a *app) playBot(terms proto.Options, name, level string) {
	players := []local.Player{{Name: name}, {Bot: level}}
	a.playHere(local.Setup{Size: terms.Size(), Opening: terms.Opening, Players: players})
}

func (a *app) openLocalGame() {
	settings := proto.DefaultSettings()
	change := func(changed proto.Settings) { settings = changed }
	people := []string{cmp.Or(a.Name, "Player 1")}
	for seat := 2; seat <= game.MaxSeats; seat++ {
		people = append(people, fmt.Sprintf("Player %d", seat))
	}
	players := slices.Clone(people)
	players[1] = a.ladder().Level()
	start := func() {
		var seated []local.Player
		for _, name := range players[:len(settings.Seats)] {
			seated = append(seated, local.ParsePlayer(name))
		}
		a.playHere(local.Setup{Size: settings.Size(), Opening: settings.Opening, Players: seated})
	}
	m := &menu{app: a, heading: "Local game"}
	m.items = func() []item {
		items := []item{{label: "Start", run: a.asking("", start)}, {}}
		for _, s := range []setting.Setting{setting.Size, setting.Opening, setting.Seats} {
			items = append(items, a.settingItem(s, settings, change))
		}
		for seat := range settings.Seats {
			items = append(items, item{
				label: fmt.Sprintf("  Seat %d", seat+1), value: players[seat], hint: "A person's name, or a bot's level.",
				step: func(by int) {
					players[seat] = cycle(append([]string{people[seat]}, setting.Levels()...), players[seat], by)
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
