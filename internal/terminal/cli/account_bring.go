package cli

import (
	"context"
	"fmt"

	"github.com/doublecross/doublecross/internal/messages"
	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/internal/terminal/profile"
	"github.com/doublecross/doublecross/proto"
)

// guestsThings says what a guest would lose sight of by signing in, as far as that can be found out.
func guestsThings(ctx context.Context, guest *online.Service) string {
	var things []string
	if mine, _ := guest.MyGames(ctx); len(mine.Games) > 0 {
		things = append(things, describe.Count(len(mine.Games), "game"))
	}
	if list, _ := guest.Tournaments(ctx); len(list.Mine) > 0 {
		things = append(things, describe.Count(len(list.Mine), "tournament"))
	}
	return messages.List(things, "and")
}

func (a *app) bringAlong(ctx context.Context, login *profile.Login, _ []string) error {
	service := newService(login, "")
	if err := service.AdoptGuest(ctx, login.GuestToken()); err != nil {
		return err
	}
	me, err := profile.Open(a.configDir)
	if err != nil {
		return err
	}
	here, err := me.Progress(nil)
	if err == nil && !login.Program {
		_, err = service.MergeProgress(ctx, here.Learning)
	}
	if err != nil {
		return err
	}
	login.Guest = proto.NewToken()
	if err := login.Save(); err != nil {
		return err
	}
	_, err = fmt.Println("what you had as a guest now belongs to", login.Handle)
	return err
}
