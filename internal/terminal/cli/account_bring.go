package cli

import (
	"context"
	"fmt"

	"github.com/doublecross/doublecross/internal/terminal/profile"
)

func (a *app) bringAlong(ctx context.Context, login *profile.Login, _ []string) error {
	if err := a.me.Bring(ctx, login); err != nil {
		return err
	}
	_, err := fmt.Println("what you had as a guest now belongs to", login.Handle)
	return err
}
