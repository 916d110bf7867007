package screen

// A visitor is someone who is not at this computer. They get none of its files and none of its
// thinking: every bot, review and analysis of theirs is the server's, within its limits.

import (
	"context"
	"errors"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/internal/learn/review"
	"github.com/doublecross/doublecross/internal/terminal/address"
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/internal/terminal/local"
	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/internal/terminal/practice"
	"github.com/doublecross/doublecross/internal/terminal/study"
	"github.com/doublecross/doublecross/proto"
)

var errNoFiles = errors.New("nothing can be saved over ssh: the game's page in a browser has its record")

// Arrive opens the room or the tournament of a code or a link, and returns when the person leaves it.
func Arrive(ctx context.Context, options Options, text string) error {
	where, err := address.Parse(text, options.Server)
	if err != nil {
		return err
	}
	service, err := options.Me.Service(where.Server)
	if err != nil {
		return err
	}
	if service.IsTournament(ctx, where) {
		return Tournament(ctx, options, service, where.Code, true)
	}
	_, err = run(ctx, options, func(a *app) { a.enter(where, true) })
	return err
}

func (a *app) visiting() bool { return a.Me != nil && a.Me.Visit != nil }

// atServer does some work as the player, in the caller's goroutine.
func (a *app) atServer(work func(*online.Service) error) error {
	service, err := a.Me.Service(a.Server)
	if err != nil {
		return err
	}
	return service.Explain(work(service))
}

// playHere begins a game among bots and the people at this terminal.
func (a *app) playHere(setup local.Setup) {
	if !a.visiting() {
		setup.BotDelay, setup.Shelf = local.FollowableDelay, a.shelf()
		a.openGame(setup.Start)
		return
	}
	settings, names := setup.Room()
	a.visit(a.Server, func(ctx context.Context, s *online.Service) (live.Game, error) {
		return s.Together(ctx, settings, names)
	})
}

// shelf returns where local games are kept, or nil. A visitor's are rooms, which the server keeps.
func (a *app) shelf() local.Shelf {
	if a.Me == nil || a.visiting() {
		return nil
	}
	return a.Me.Open
}

// unlessVisiting returns a remark about playing with no server, if that is so.
func (a *app) unlessVisiting(remark string) string {
	if a.visiting() {
		return ""
	}
	return remark
}

func (a *app) review(ctx context.Context, g study.Game, emit func(proto.ReviewLine)) error {
	if !a.visiting() {
		return g.Review(ctx, review.DefaultBudget, emit)
	}
	return a.atServer(func(s *online.Service) error { return s.Review(ctx, g.Room.Code, g.Room.Game, emit) })
}

func (a *app) analyst(budget time.Duration) study.Analyst {
	if !a.visiting() {
		return study.NewAnalyst(budget)
	}
	return func(ctx context.Context, g *game.Game, emit func(proto.AnalysisLine)) error {
		return a.atServer(func(s *online.Service) error { return s.Analyse(ctx, variationOf(g), emit) })
	}
}

func variationOf(g *game.Game) proto.Variation {
	return proto.Variation{Board: position.BoardOf(position.At(g, 0)), Moves: g.Moves()}
}

func (a *app) judge() practice.Judge {
	if !a.visiting() {
		return nil
	}
	return func(ctx context.Context, attempt proto.Attempt) (judgement proto.Judgement, err error) {
		err = a.atServer(func(s *online.Service) (err error) {
			judgement, err = s.Judge(ctx, attempt)
			return err
		})
		return judgement, err
	}
}
