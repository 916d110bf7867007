package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/proto"
)

// begin is visit for a new game, which asks first if that would cost the player another.
func (a *app) begin(ctx context.Context, open func(*online.Service) (live.Game, error)) error {
	return a.visit(ctx, a.server, func(s *online.Service) (live.Game, error) {
		if err := a.askBeforeLeaving(ctx, s, ""); err != nil {
			return nil, err
		}
		return open(s)
	})
}

// askBeforeLeaving is an error if staying away would cost the player a game outside the given room or
// tournament, and they choose not to. A script is not asked, since its input is its moves.
func (a *app) askBeforeLeaving(ctx context.Context, s *online.Service, code string) error {
	if !isTerminal(os.Stdin) {
		return nil
	}
	now, _ := s.Needs(ctx) // If the server is out of reach, the next step says so.
	game := describe.AtStake(now.Needs, code)
	if game.IfAway == "" {
		return nil
	}
	if yes, err := agrees(ctx, describe.LeavingWarning(game.IfAway)+" Go anyway?"); yes || err != nil {
		return err
	}
	return fmt.Errorf("%s: go there with %s", describe.Call(game, time.Now()), a.commandLine("join", proto.CleanName(game.Room)))
}

// askBeforeChangingPlayer is askBeforeLeaving for signing in or out, which leaves the present player's games behind.
func (a *app) askBeforeChangingPlayer(ctx context.Context) error {
	if s, err := a.me.Service(a.server); err == nil {
		return a.askBeforeLeaving(ctx, s, "")
	}
	return nil
}

// askBeforeStopping is an error if an organiser's order would stop games that are under way, and they think
// better of it. A script is not asked.
func askBeforeStopping(ctx context.Context, t proto.Tournament, action proto.TournamentAction, order proto.Order) error {
	stopped := slices.DeleteFunc(slices.Clone(t.Games), func(game proto.Pairing) bool {
		hit := action == proto.EndTournament ||
			action == proto.CorrectResult && game.Room == order.Room ||
			action == proto.RemoveEntrant && slices.Contains(game.Players, order.Player)
		return !hit || game.Status != proto.Playing
	})
	if len(stopped) == 0 || !isTerminal(os.Stdin) {
		return nil
	}
	question := fmt.Sprintf("%d games are under way. End them for good?", len(stopped))
	if len(stopped) == 1 {
		question = proto.CleanText(strings.Join(stopped[0].Names, " and ")) + " are still playing. End their game for good?"
	}
	if yes, err := agrees(ctx, question); yes || err != nil {
		return err
	}
	return errors.New("nothing was changed")
}

// agrees asks the person at the terminal a question whose answer is yes or no.
func agrees(ctx context.Context, question string) (bool, error) {
	fmt.Fprintf(os.Stderr, "%s [y/N] ", question)
	typed := make(chan string, 1)
	go func() {
		var word string
		_, _ = fmt.Scanln(&word) // No word is a no.
		typed <- strings.ToLower(word)
	}()
	select {
	case <-ctx.Done():
		return false, ctx.Err()
	case word := <-typed:
		return word == "y" || word == "yes", nil
	}
}
