package screen

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/doublecross/doublecross/internal/terminal/address"
	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/internal/terminal/paint"
	"github.com/doublecross/doublecross/proto"
)

const listWidth = 78

// openList opens a menu that keeps itself up to date from the server while it is in sight.
func (a *app) openList(heading string, load func(context.Context, *online.Service) ([]item, error)) {
	service, err := a.Service(a.Server)
	if a.warn(err); err != nil {
		return
	}
	items := []item{{value: "Loading…"}}
	m := &menu{app: a, heading: heading, width: listWidth, items: func() []item { return items }}
	a.refresh(a.open(m, false), m, func(ctx context.Context) func() {
		loaded, err := load(ctx, service)
		if err != nil {
			loaded = remarks(service.Explain(err).Error() + ". Trying again…")
		}
		return func() { items = loaded }
	})
}

// refresh runs load in the background, at once and then at intervals while a page is in sight.
// What load returns is run in the loop.
func (a *app) refresh(ctx context.Context, p page, load func(context.Context) (show func())) {
	due := make(chan struct{}, 1)
	a.workers.Go(func() {
		ticker := time.NewTicker(online.LobbyInterval)
		defer ticker.Stop()
		for due <- struct{}{}; ; {
			select {
			case <-ctx.Done():
				return
			case <-ticker.C:
				a.apply(ctx, func() {
					if a.top() == p && len(due) == 0 {
						due <- struct{}{}
					}
				})
			case <-due:
				a.apply(ctx, load(ctx))
			}
		}
	})
}

// paragraphs wraps text for a menu as wide as a list.
func (a *app) paragraphs(text ...string) (items []item) {
	for _, paragraph := range text {
		for _, line := range paint.Wrap(paragraph, min(listWidth, a.width)-6) {
			items = append(items, item{label: line, plain: true})
		}
	}
	return items
}

func remarks(text string) (items []item) {
	for _, line := range paint.Wrap(text, listWidth-6) {
		items = append(items, item{value: line})
	}
	return items
}

// gameItems lists games from a player's side, or says something if there are none.
func gameItems(games []proto.Summary, player, ifNone string, open func(proto.Summary)) []item {
	if len(games) == 0 {
		return remarks(ifNone)
	}
	var items []item
	for _, g := range games {
		listed := describe.Summary(g, player)
		items = append(items, item{
			id:    fmt.Sprint(g.Code, g.Game),
			label: fmt.Sprintf("%-19s %-26s %s", listed.ShortRules, listed.Standing, listed.Players),
			hint:  strings.TrimSpace(fmt.Sprintf("Room %s, game %d: %s. %s", g.Code, g.Game, listed.Rules, listed.Date)),
			run:   func() { open(g) },
		})
	}
	return items
}

func (a *app) openLobby() {
	join := func(g proto.Summary) { a.enter(address.Room{Server: a.Server, Code: g.Code}, true) }
	watch := func(g proto.Summary) { a.enter(address.Room{Server: a.Server, Code: g.Code}, false) }
	a.openList("Lobby", func(ctx context.Context, s *online.Service) ([]item, error) {
		lobby, err := s.Lobby(ctx)
		items := append([]item{{label: "Rooms to join"}}, gameItems(lobby.Open, "", "None just now. A new room can be made public.", join)...)
		items = append(items, item{}, item{label: "Games to watch"})
		return append(items, gameItems(lobby.Playing, "", "None just now.", watch)...), err
	})
}

func (a *app) revisit(g proto.Summary) {
	a.visit(a.Server, func(ctx context.Context, s *online.Service) (live.Game, error) { return s.Revisit(ctx, g.Code, g.Game) })
}

func (a *app) openMyGames() {
	a.openList("My games", func(ctx context.Context, s *online.Service) ([]item, error) {
		mine, err := s.MyGames(ctx)
		return gameItems(online.TurnsFirst(mine.Games), mine.Player, "None yet.", a.revisit), err
	})
}
