package identity

import (
	"context"
	"fmt"

	"github.com/doublecross/doublecross/internal/messages"
	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/internal/terminal/profile"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

func (me *Identity) passing() bool { return me.Visit != nil && me.Visit.Passing }

// SignUp makes an account out of a login's guest. It returns the session even if that could not be
// kept, since the server cannot show its recovery code again.
func (me *Identity) SignUp(ctx context.Context, login *profile.Login, handle, password string) (proto.Session, error) {
	guest := me.As(login, "")
	session, err := guest.SignUp(ctx, proto.SignUp{Handle: handle, Password: password, Program: login.Program, Shared: me.passing()})
	if err != nil {
		return session, guest.Explain(err)
	}
	return session, login.SignUp(session)
}

// SignIn keeps a bot's session apart from the person's own, and ends the one that it replaces. Like
// [Identity.SignUp], it may return both a session and an error.
func (me *Identity) SignIn(ctx context.Context, server string, proof proto.SignIn) (*profile.Login, proto.Session, error) {
	login, err := me.Login(server, "")
	if err != nil {
		return nil, proto.Session{}, err
	}
	as := func(token string) *online.Service { return me.dial(server, client.Options{Token: token}) }
	proof.Shared = proof.Shared || me.passing()
	session, err := as("").SignIn(ctx, proof)
	if err != nil {
		return nil, session, as("").Explain(err)
	}
	account, err := as(session.Token).Me(ctx)
	if err == nil && account.Program {
		login, err = me.Login(server, session.Handle)
	}
	if err != nil {
		return nil, session, as("").Explain(err)
	}
	if login.Session != "" {
		_ = as(login.Session).SignOut(ctx) // it may have ended already, and it is forgotten either way
	}
	return login, session, login.SignIn(session)
}

// SignOut forgets a session first, so that this computer holds nothing even if the server is down.
func (me *Identity) SignOut(ctx context.Context, login *profile.Login) error {
	service := me.As(login, "")
	if err := login.SignOut(); err != nil {
		return err
	}
	if err := service.SignOut(ctx); err != nil && !proto.IsRefusal(err, proto.SignedOut) {
		return fmt.Errorf("signed out on this computer, but the server still has the session, which the account's page can end: %w", service.Explain(err))
	}
	return nil
}

// GuestsThings says what a login's guest has that its account has not, as far as that can be found out.
func (me *Identity) GuestsThings(ctx context.Context, login *profile.Login) string {
	var things []string
	guest := me.AsGuest(login)
	if mine, _ := guest.MyGames(ctx); len(mine.Games) > 0 {
		things = append(things, describe.Count(len(mine.Games), "game"))
	}
	if list, _ := guest.Tournaments(ctx); len(list.Mine) > 0 {
		things = append(things, describe.Count(len(list.Mine), "tournament"))
	}
	return messages.List(things, "and")
}

// Bring gives a login's account the games and the progress of its guest.
func (me *Identity) Bring(ctx context.Context, login *profile.Login) error {
	service := me.As(login, "")
	if err := service.AdoptGuest(ctx, login.GuestToken()); err != nil {
		return err
	}
	p, err := me.Open()
	if err != nil {
		return err
	}
	here, err := p.Progress(nil)
	if err == nil && !login.Program {
		_, err = service.MergeProgress(ctx, here.Learning)
	}
	if err != nil {
		return err
	}
	login.Guest = proto.NewToken()
	return login.Save()
}
