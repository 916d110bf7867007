// Command panel plays master against opponents of several styles. The score that counts is the worst.
//
// Each argument is a style (sacrificer, looper or alphabeta), or else the command of an engine. Games
// are played one at a time, seats alternate, and the time is for a whole turn.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/bot"
	"github.com/doublecross/doublecross/internal/terminal/engine"
	"github.com/doublecross/doublecross/internal/terminal/match"
	"github.com/doublecross/doublecross/proto"
)

// player returns an edge within about the budget.
type player func(ctx context.Context, g *game.Game, budget time.Duration) (int, error)

// series is the games against one opponent.
type series struct {
	size  game.Size
	games int
	turn  time.Duration
	seed  uint64
}

func main() {
	log.SetFlags(0)
	var s series
	sizes := flag.String("sizes", "5x5,6x6,7x7,8x8,10x10", "the boards")
	subject := flag.String("for", "master", "who plays the panel: master, a style or a command")
	flag.IntVar(&s.games, "games", 40, "against each opponent, on each board")
	flag.DurationVar(&s.turn, "turn", 100*time.Millisecond, "the time for a turn")
	flag.Uint64Var(&s.seed, "seed", 1, "the seed of the built-in players")
	flag.Parse()
	opponents := flag.Args()
	if len(opponents) == 0 {
		opponents = []string{"sacrificer", "looper", "alphabeta"}
	}
	if s.games < 1 {
		log.Fatal("panel: -games must be at least 1")
	}
	for size := range strings.SplitSeq(*sizes, ",") {
		var err error
		if s.size, err = game.ParseSize(size); err != nil {
			log.Fatalf("panel: %v", err)
		}
		for _, opponent := range opponents {
			tally, clock, err := s.play(context.Background(), [2]string{*subject, opponent})
			if err != nil {
				log.Fatalf("panel: %s: %v", opponent, err)
			}
			low, high := tally.Interval()
			fmt.Printf("%v\t%.0f%% (%.0f-%.0f) of %d, %d tied\tmargin %+.1f\t%v\t%s\n", s.size, 100*tally.Score,
				100*low, 100*high, tally.Games, tally.Ties, tally.MeanMargin, &clock, opponent)
		}
	}
}

// play returns the first side's result, and how it kept to its time.
func (s series) play(ctx context.Context, names [2]string) (tally match.Tally, clock punctuality, err error) {
	var players [2]player
	for side, name := range names {
		program := &engine.Program{Command: strings.Fields(name), Grace: engine.DefaultGrace}
		defer program.Close()
		if players[side], err = newPlayer(name, program, s.seed+uint64(side)); err != nil {
			return tally, clock, err
		}
	}
	players[0] = clock.watch(players[0])
	for number := range s.games {
		first := number % 2 // the side in seat 0
		g, err := game.New(game.Setup{Size: s.size, Seats: 2})
		if err != nil {
			return tally, clock, err
		}
		for !g.Over() {
			if err := s.playTurn(ctx, g, players[g.Turn()^first]); err != nil {
				return tally, clock, err
			}
		}
		outcome := match.Outcome{First: first, Winner: game.None, Margin: g.Scores()[first] - g.Scores()[1-first]}
		if outcome.Margin != 0 {
			outcome.Winner = g.Winners()[0] ^ first
		}
		tally.Add(outcome)
	}
	return tally, clock, nil
}

// playTurn gives each edge what is left of the turn's time, but no less than a twentieth of it.
func (s series) playTurn(ctx context.Context, g *game.Game, p player) error {
	for seat, start := g.Turn(), time.Now(); g.Turn() == seat; {
		edge, err := p(ctx, g, max(s.turn-time.Since(start), s.turn/20))
		if err != nil {
			return err
		}
		if _, err := g.Play(edge); err != nil {
			return err
		}
	}
	return nil
}

func newPlayer(name string, program *engine.Program, seed uint64) (player, error) {
	if name == string(bot.Master) {
		b := bot.New(bot.Master, bot.Options{Seed: seed})
		return func(ctx context.Context, g *game.Game, budget time.Duration) (int, error) {
			return b.Choose(ctx, g, budget).Edge, nil
		}, nil
	}
	if style, ok := styles[name]; ok {
		rng := rand.New(rand.NewPCG(seed, 0))
		return func(_ context.Context, g *game.Game, budget time.Duration) (int, error) {
			return style(g, budget, rng), nil
		}, nil
	}
	if len(program.Command) == 0 {
		return nil, engine.ErrNoProgram
	}
	return func(ctx context.Context, g *game.Game, budget time.Duration) (int, error) {
		return program.Choose(ctx, g, proto.NewEngineRequest(g, max(1, int(budget.Milliseconds()))))
	}, program.Find()
}
