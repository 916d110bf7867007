package screen

import (
	"context"
	"slices"

	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/proto"
)

func (a *app) openGroups() {
	a.openList("Classes and clubs", func(ctx context.Context, s *online.Service) ([]item, error) {
		groups, err := s.Groups(ctx)
		if proto.IsRefusal(err, proto.SignInNeeded) {
			return remarks("A club needs an account: choose Sign in from the menu."), nil
		}
		var items []item
		for _, g := range groups {
			hint := describe.Sentence(describe.Membership(g))
			items = append(items, item{id: g.Code, label: g.Name, hint: hint, run: func() { a.openGroup(s, g.Code) }})
		}
		if len(items) == 0 {
			items = remarks("None yet. Join takes a club's code or link.")
		}
		return items, err
	})
}

func (a *app) openGroup(service *online.Service, code string) {
	a.openList("Group "+code, func(ctx context.Context, _ *online.Service) ([]item, error) {
		g, err := service.Group(ctx, code)
		if proto.IsRefusal(err, proto.NotFound) {
			return remarks(describe.Sentence(err.Error())), nil
		}
		var items, season []item
		for _, line := range describe.Group(g) {
			items = append(items, item{label: line, plain: len(items) > 0})
		}
		if g.Role == "" || g.Role == proto.RoleInvited {
			join := a.request(service, func(ctx context.Context) error { _, err := service.JoinGroup(ctx, code); return err })
			items = append(items, item{}, item{label: "Join", run: join})
		}
		for _, line := range describe.Season(g) {
			season = append(season, item{label: line, plain: len(season) > 0})
		}
		return slices.Concat(items, []item{{}}, a.tournamentItems(service, g.Tournaments), []item{{}}, season), err
	})
}
