package screen

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/proto"
)

// profileGames is how many of a player's games their page lists.
const profileGames = 30

func (a *app) openCommunity() {
	m := &menu{app: a, heading: "Compete"}
	m.items = func() []item {
		items := []item{
			{label: "Rated game", hint: "5x5 at 5m+3s, against someone near your rating. It needs an account.", run: a.playRated},
			{label: "Challenges", hint: "Answer a challenge, or send one.", run: a.openChallenges},
			{label: "Programs", hint: "Other people's bots that are online. Guests can play them too.", run: a.openPrograms},
			{label: "Tournaments", hint: "Yours, and the public ones. Join takes a tournament's code too.", run: a.openTournaments},
			{label: "Leaderboard", hint: "The best active players and programs.", run: a.openLeaderboard},
			{label: "Classes and clubs", hint: "Yours, with their tournaments and seasons.", run: a.openGroups},
		}
		if a.Handle == "" {
			return append(items, item{label: "Sign in", hint: "Rated games and challenges need an account.", run: a.openSignIn})
		}
		return append(items, item{label: "Your profile", hint: "Your rating, results and games.", run: func() { a.openProfile(a.Handle) }})
	}
	a.open(m, false)
}

func (a *app) playRated() {
	settings := proto.DefaultSettings()
	settings.Rated, settings.Clock = true, new(online.RatedClock)
	a.begin(func(ctx context.Context, s *online.Service) (live.Game, error) { return s.Play(ctx, settings) })
}

func (a *app) openTournaments() {
	a.openList("Tournaments", func(ctx context.Context, s *online.Service) ([]item, error) {
		list, err := s.Tournaments(ctx)
		items := a.tournamentItems(s, online.Listed(list))
		if len(items) == 0 {
			items = remarks("None just now. The command tournament new makes one.")
		}
		return items, err
	})
}

func (a *app) tournamentItems(s *online.Service, list []proto.TournamentSummary) (items []item) {
	for _, t := range list {
		items = append(items, item{
			id:    t.Code,
			label: fmt.Sprintf("%-34s %s", describe.Stage(t, time.Now()), t.Name),
			hint:  describe.Tournament(t.TournamentSettings) + "; " + describe.Count(t.Entrants, "player") + ".",
			run:   func() { a.openTournament(s, t.Code, false) },
		})
	}
	return items
}

func (a *app) openLeaderboard() {
	leaders := func(kind string, all []proto.Leader) []item {
		lines := describe.Leaders(kind, all)
		if len(all) == 0 {
			return []item{{label: lines[0]}, {value: lines[1]}}
		}
		items := []item{{label: lines[0], sticky: true}}
		for i, leader := range all {
			items = append(items, item{id: leader.Player, label: lines[i+1], run: func() { a.openProfile(leader.Handle) }})
		}
		return items
	}
	a.openList("Leaderboard", func(ctx context.Context, s *online.Service) ([]item, error) {
		var items, programs []item
		for _, kind := range proto.RatingKinds() {
			board, err := s.LeaderboardOf(ctx, kind)
			if err != nil {
				return nil, err
			}
			heading := map[proto.RatingKind]string{proto.RatingLive: "PLAYER", proto.RatingSlow: "IN SLOW GAMES", proto.RatingBots: "AGAINST BOTS"}[kind]
			if programs = leaders("PROGRAM", board.Programs); kind == proto.RatingLive || len(board.Players) > 0 {
				items = slices.Concat(items, leaders(heading, board.Players), []item{{}})
			}
		}
		return append(items, programs...), nil
	})
}

func (a *app) openProfile(handle string) {
	a.openList(handle, func(ctx context.Context, s *online.Service) ([]item, error) {
		page, err := s.PlayerPage(ctx, handle, proto.GameFilter{}, profileGames)
		var items []item
		for _, line := range describe.Profile(page.Profile) {
			items = append(items, item{label: line, plain: len(items) > 0})
		}
		if page.Player != s.Player() && !page.Closed {
			items = append(items, item{}, item{label: "Challenge " + page.Handle, run: func() { a.openNewChallenge(page.Handle) }})
		}
		return slices.Concat(items, []item{{}}, gameItems(page.Games, page.Player, "No games yet.", a.revisit)), err
	})
}
