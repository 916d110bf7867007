package e2e

import (
	"strings"
	"testing"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

const accountPassword = "correct horse"

// shownSecret returns the recovery code or device code on the screen.
func (p *tab) shownSecret() string {
	p.t.Helper()
	p.has(1, ".secret")
	return read[string](p, `document.querySelector('.secret').textContent`)
}

// createAccount signs Susan up, and returns the recovery code.
func (p *tab) createAccount() string {
	p.t.Helper()
	p.sees("Keep your games for good")
	p.fill("Handle", "Susan")
	p.fill("Password", accountPassword)
	p.click("Create account")
	return p.shownSecret()
}

func TestFromGuestToRatedPlayerOnTwoDevices(t *testing.T) {
	t.Parallel()
	s := startService(t)
	p := newPerson(t, desktop)
	owen := s.duel(p, 3, 3)
	p.draw(0)
	owen.draw(1, 1)
	read[bool](p, `localStorage.setItem('doublecross.learn', '{"rating":912}'); true`)

	// She signs up in the middle of the game, and comes back to her seat.
	p.click("Sign in")
	p.click("Create an account")
	p.createAccount()
	p.audit("recovery-code")
	p.click("I have saved it")
	p.draw(2)
	owen.do(proto.Command{Type: proto.CmdResign, Game: new(1)})
	p.sees("Susan wins")

	session, err := client.New(s.URL, client.Options{}).SignUp(t.Context(), proto.SignUp{Handle: "Rival", Password: accountPassword})
	if err != nil {
		t.Fatal(err)
	}
	p.open(s.URL)
	p.click("Set up a game")
	p.sees("Create room")
	p.click("Rated")
	p.click("Create room")
	rival := s.connect(p.code(), client.Options{Token: session.Token})
	rival.do(proto.Command{Type: proto.CmdSit})
	testkit.Eventually(t, "the rated game to begin", func() bool { return rival.Room().Status == proto.Playing })
	for ply := range 2 {
		if room := s.room(p.code()); room.Seats[room.Turn].Handle == "Susan" {
			p.draw(ply)
		} else {
			rival.draw(ply, ply)
		}
	}
	rival.do(proto.Command{Type: proto.CmdResign, Game: new(1)})
	p.sees("+162")

	seesProfile := func(p *tab) {
		t.Helper()
		p.sees("1662?")
		p.sees("Rival (1500?)")
		p.sees("Owen")
		p.has(2, ".player-games li")
	}
	p.open(s.URL + "/players/susan")
	seesProfile(p)
	p.click("Account")
	p.click("Sign in another device")
	code := p.shownSecret()
	p.audit("device-code")

	second := visit(t, phone, s.URL+"/signin#"+code)
	second.until(`document.querySelector('[name=code]').value && !location.hash`)
	read[bool](second, `document.querySelector('form').requestSubmit(); true`)
	seesProfile(second)
	second.audit("profile")
	second.choose("Kind", "rated")
	second.has(1, ".player-games li")
	if progress := read[string](second, `fetch('api/me/data/learn', {headers: {Authorization: 'Bearer ' + JSON.parse(localStorage['doublecross.account']).token}})
		.then(response => response.text())`); !strings.Contains(progress, "912") {
		t.Errorf("the guest's progress became %s", progress)
	}

	p.stopsSeeing("The code works once")
	p.sees("Sign it out")
	p.click("Sign out")
	p.sees("Play now")
	p.stopsSeeing("Owen")
	if kept := read[string](p, `JSON.stringify([localStorage, sessionStorage, history.state, document.cookie])`); strings.Contains(kept, "Susan") || strings.Contains(kept, "912}") {
		t.Errorf("after signing out the browser holds %s", kept)
	}
	p.open(s.URL + "/players/Susan")
	p.sees("1662?")
	p.has(1, ".player-games li") // The game against Owen was private.
}

func TestRecoveringChangingAndDeletingAnAccount(t *testing.T) {
	t.Parallel()
	s := startService(t)
	first := visit(t, desktop, s.URL+"/signup")
	first.tolerate("401")
	recovery := first.createAccount()

	p := visit(t, device{"narrow phone", 320, 640, true}, s.URL+"/signin?next=account")
	p.tolerate("401")
	p.fill("Handle", "susan")
	p.fill("Password", "a wrong guess")
	p.press("\r")
	p.sees("That handle or password is wrong.")
	p.audit("sign-in")
	p.click("Forgot your password?")
	p.fill("Handle", "susan")
	p.fill("Recovery code", strings.ToLower(recovery))
	p.fill("New password", "battery staple")
	p.click("Set password and sign in")
	p.click("I have saved it")
	p.sees("This device")
	p.audit("account")
	first.until(`!localStorage['doublecross.account']`) // Recovering ended its session.

	p.click("Change password")
	p.fill("Current password", "battery staple")
	p.fill("New password", accountPassword)
	p.click("Save password")
	p.stopsSeeing("Save password")
	p.click("Delete account")
	p.fill("Current password", accountPassword)
	p.click("Delete for good")
	p.sees("Play now")

	first.tolerate("404")
	first.open(s.URL + "/players/Susan")
	first.sees("There is no such player")
	first.click("Leaderboard")
	first.sees("Nobody is ranked yet.")
}
