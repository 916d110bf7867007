package screen

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/doublecross/doublecross/internal/terminal/address"
	"github.com/doublecross/doublecross/internal/terminal/profile"
	"github.com/doublecross/doublecross/proto"
)

func (a *app) openSignIn() {
	m := &menu{app: a, heading: "Sign in"}
	if strings.HasPrefix(a.Server, "http:") && !a.visiting() && !address.IsLoopback(a.Server) {
		defer a.warn(errors.New("this server does not use https, so others on the network could read a password"))
	}
	m.items = func() []item {
		return []item{
			{label: "With a password", hint: "You type your handle, and then the password.", run: a.asking("", func() {
				a.askForHandle(func(handle string) {
					a.askUnseen("password", func(password string) error { return a.signIn(m, proto.SignIn{Handle: handle, Password: password}) })
				})
			})},
			{label: "With a code", hint: "A device on which you are signed in shows one.", run: a.asking("", func() {
				a.ask("code", "", func(code string) error { return a.signIn(m, proto.SignIn{Code: code}) })
			})},
			{label: "With a card", hint: "A pupil's, from their teacher.", run: a.asking("", func() {
				a.askUnseen("card", func(card string) error { return a.signIn(m, proto.SignIn{Card: card}) })
			})},
			{label: "Make an account", hint: "It has a rating, and keeps the games that you played as a guest.", run: func() { a.askForAccount(m) }},
		}
	}
	a.open(m, false)
}

func (a *app) askForHandle(next func(handle string)) {
	a.ask("handle", "", func(handle string) error {
		next(strings.TrimPrefix(handle, "@"))
		return nil
	})
}

func (a *app) askForAccount(from page) {
	a.askForHandle(func(handle string) {
		a.askUnseen("new password", func(password string) error {
			a.askUnseen("new password again", func(again string) error {
				if again != password {
					return errors.New("the two passwords differ")
				}
				a.changeAccount(from, func(ctx context.Context, login *profile.Login) (proto.Session, error) {
					return a.Me.SignUp(ctx, login, handle, password)
				})
				return nil
			})
			return nil
		})
	})
}

func (a *app) signIn(from page, proof proto.SignIn) error {
	a.changeAccount(from, func(ctx context.Context, _ *profile.Login) (proto.Session, error) {
		login, session, err := a.Me.SignIn(ctx, a.Server, proof)
		if err == nil && login.Program {
			err = errors.New("that account is a program's, which only the bot command plays as")
		}
		return session, err
	})
	return nil
}

func (a *app) openAccount() {
	m := &menu{app: a, heading: a.Handle}
	change := func(do func(context.Context, *profile.Login) error) func() {
		return func() {
			a.changeAccount(m, func(ctx context.Context, login *profile.Login) (proto.Session, error) {
				return proto.Session{}, do(ctx, login)
			})
		}
	}
	m.items = func() []item {
		return []item{
			{label: "Your profile", hint: "Your rating, results and games.", run: func() { a.openProfile(a.Handle) }},
			{label: "Bring your games as a guest", hint: "The account takes over what you played here before you signed in.", run: change(a.Me.Bring)},
			{label: "Sign out", hint: "You play as a guest again.", run: func() {
				if !a.remindOfRecoveryCode() {
					a.askBeforeLeaving("", change(a.Me.SignOut))
				}
			}},
		}
	}
	a.open(m, false)
}

// changeAccount changes who the player is, in the background, and closes the page that asked if that worked.
// It is seen through even if the person stops waiting, since a recovery code is shown only once.
func (a *app) changeAccount(from page, change func(context.Context, *profile.Login) (proto.Session, error)) {
	login, err := a.Me.Login(a.Server, "")
	if a.warn(err); err != nil {
		return
	}
	waiting := a.openWaiting("Account")
	a.workers.Go(func() {
		session, err := change(a.ctx, login)
		a.apply(a.ctx, func() {
			if a.close(waiting); err == nil {
				a.close(from)
			}
			a.becomePlayer()
			if session.Recovery != "" {
				a.inbox.recovery = proto.CleanText(session.Recovery)
				a.showRecoveryCode()
			} else if err == nil {
				a.tell(map[bool]string{true: "You are a guest.", false: "You are signed in as " + a.Handle + "."}[a.Handle == ""])
			}
			a.warn(err)
		})
	})
}

// becomePlayer reads who the player is, and follows that player's socket.
func (a *app) becomePlayer() {
	handle, recovery := a.Handle, a.inbox.recovery
	if service, err := a.Me.Service(a.Server); err == nil {
		a.Name, a.Handle = service.Name, service.Handle
	}
	if a.inbox.stop != nil {
		a.inbox.stop()
	}
	if a.inbox = (inbox{}); a.Handle == handle {
		a.inbox.recovery = recovery
	}
	a.follow()
}

const recoveryHeading = "Your recovery code"

// showRecoveryCode shows the new code. The main menu leads back to it until the player says that they have kept it.
func (a *app) showRecoveryCode() {
	m := &menu{app: a, heading: recoveryHeading, width: listWidth}
	m.items = func() []item {
		return slices.Concat([]item{{label: a.inbox.recovery}, {}},
			a.paragraphs("Keep it safe. It is shown only now, and is the only way in if you forget the password."),
			[]item{{}, {label: "I have kept it", run: func() {
				a.inbox.recovery = ""
				m.close(m)
			}}})
	}
	a.open(m, true)
}

// remindOfRecoveryCode stops the first attempt to quit or sign out while a new code has not been kept, and reports whether it did.
func (a *app) remindOfRecoveryCode() bool {
	if a.inbox.recovery == "" || a.inbox.reminded {
		return false
	}
	a.inbox.reminded = true
	if m, ok := a.top().(*menu); !ok || m.heading != recoveryHeading {
		a.showRecoveryCode()
	}
	a.tell("If you go now, this code is gone.")
	return true
}

func (a *app) openWaiting(heading string) *menu {
	waiting := &menu{app: a, heading: heading, items: func() []item { return remarks("Connecting…") }}
	a.open(waiting, true)
	return waiting
}
