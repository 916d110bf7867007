package cli

import (
	"context"
	"fmt"
	"os"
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

// askBeforeLeaving is an error if the player would lose a game in any room but the given one by staying
// away, and chooses not to. A script is not asked, since its input is its moves.
func (a *app) askBeforeLeaving(ctx context.Context, s *online.Service, code string) error {
	if !isTerminal(os.Stdin) {
		return nil
	}
	now, _ := s.Needs(ctx) // If the server is out of reach, the next step says so.
	games := describe.AtStake(now.Needs, code)
	if len(games) == 0 {
		return nil
	}
	fmt.Fprintf(os.Stderr, "%s Go anyway? [y/N] ", describe.LeavingWarning)
	typed := make(chan string, 1)
	go func() {
		var word string
		_, _ = fmt.Scanln(&word) // No word is a no.
		typed <- strings.ToLower(word)
	}()
	select {
	case <-ctx.Done():
		return ctx.Err()
	case word := <-typed:
		if word == "y" || word == "yes" {
			return nil
		}
		return fmt.Errorf("%s: go there with %s", describe.Call(games[0], time.Now()), a.commandLine("join", proto.CleanName(games[0].Room)))
	}
}
