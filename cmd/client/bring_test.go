//go:build unix

package main

import "testing"

func TestAGuestWhoSignsInBringsTheirGamesAlong(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	newUser(t, server.URL).register("susan")
	u := newUser(t, server.URL)
	u.run(0, "0 0 1 0\n/resign\n", "new", "--seats", "open,easy", "--name", "Sue")
	out, _ := u.run(0, password, "login", "susan")
	wantInOrder(t, out, "signed in as susan", "1 game", "account bring")
	u.run(0, "", "account", "bring")
	out, _ = u.run(0, "", "games")
	wantInOrder(t, out, "lost by resignation")
	u.run(0, "", "logout")
	out, _ = u.run(0, "", "games")
	wantInOrder(t, out, "no games yet")
}
