package e2e

import (
	"testing"

	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

func TestASignInOnASharedComputerEndsWithTheBrowser(t *testing.T) {
	t.Parallel()
	s := startService(t)
	if _, err := client.New(s.URL, client.Options{}).SignUp(t.Context(), proto.SignUp{Handle: "Susan", Password: accountPassword}); err != nil {
		t.Fatal(err)
	}
	p := newPerson(t, phone)
	p.tolerate("400", "401")
	p.beforeEachPage(`Object.defineProperty(window, 'isSecureContext', {value: false})`)
	p.open(s.URL + "/signin?next=account")
	p.sees("others on the network can read your password")
	p.fill("Handle", "Susan")
	p.fill("Password", accountPassword)
	p.click("Others use this device: sign me out when the browser closes")
	p.audit("sign-in-shared")
	read[bool](p, `document.querySelector('form').requestSubmit(); true`)

	const token = `JSON.parse(localStorage['doublecross.account']).token`
	p.click("Change password")
	before := read[string](p, token)
	p.fill("Current password", accountPassword)
	p.fill("New password", "password1")
	p.click("Save password")
	p.sees("among the first that anyone would try")
	p.fill("New password", "battery staple")
	p.click("Save password")
	p.sees("Your password is changed")
	p.open(s.URL + "/account")
	p.sees("This device")
	if read[string](p, token) == before {
		t.Error("the token is the same after a change of password")
	}

	// A browser that closes forgets its cookies that have no expiry.
	read[bool](p, `document.cookie = 'doublecross.open=; path=/; max-age=0'; true`)
	p.open(s.URL + "/account")
	p.sees("You are not signed in")
	p.expect(`!localStorage['doublecross.account']`)
}
