package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"testing"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// service is a test's own server, with bots that do not dawdle.
type service struct {
	*testkit.Server
	t    *testing.T
	site string // the address by which browsers reach it
}

func startService(t *testing.T, flags ...string) service {
	t.Helper()
	browser(t) // skips before anything is built
	server := testkit.StartServer(t, append([]string{"--bot-delay", "0s", "--bot-time", "50ms"}, flags...)...)
	return service{server, t, server.URL}
}

func (s service) link(code string) string { return s.site + "/r/" + code }

// newRoom makes a room for two people, changed by the given functions, and returns its code.
// Its host will be the first to sit.
func (s service) newRoom(cols, rows int, changes ...func(*proto.Settings)) string {
	s.t.Helper()
	settings := proto.DefaultSettings()
	settings.Cols, settings.Rows, settings.AwayAfter = cols, rows, 0
	for _, change := range changes {
		change(&settings)
	}
	return s.post(settings).Code
}

func (s service) post(settings proto.Settings) (room proto.Room) {
	s.t.Helper()
	body, err := json.Marshal(settings)
	if err != nil {
		s.t.Fatal(err)
	}
	request, err := http.NewRequestWithContext(s.t.Context(), http.MethodPost, s.URL+"/api/rooms", bytes.NewReader(body))
	if err != nil {
		s.t.Fatal(err)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		s.t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	if err := json.NewDecoder(response.Body).Decode(&room); err != nil || response.StatusCode != http.StatusCreated {
		s.t.Fatalf("making a room: %s, %v", response.Status, err)
	}
	return room
}

// room returns what the server holds.
func (s service) room(code string) proto.Room {
	s.t.Helper()
	room, err := client.New(s.URL, client.Options{}).Room(s.t.Context(), code)
	if err != nil {
		s.t.Fatal(err)
	}
	return room
}

// A remote is someone at another computer, whom the test plays through the Go client.
type remote struct {
	*client.Conn
	t *testing.T
}

func (s service) connect(code string, options client.Options) remote {
	s.t.Helper()
	conn, err := client.New(s.URL, options).Join(s.t.Context(), code, client.Hooks{})
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(conn.Close)
	return remote{conn, s.t}
}

// seat has a remote player take the first empty seat.
func (s service) seat(code, name string) remote {
	s.t.Helper()
	r := s.connect(code, client.Options{Name: name})
	r.do(proto.Command{Type: proto.CmdSit})
	return r
}

func (r remote) do(command proto.Command) {
	r.t.Helper()
	ctx, cancel := context.WithTimeout(r.t.Context(), testkit.Patience)
	defer cancel()
	if err := r.Do(ctx, command); err != nil {
		r.t.Fatalf("%s: %v", command.Type, err)
	}
}

// draw waits until ply moves have been made, and then plays the edges.
func (r remote) draw(ply int, edges ...int) {
	r.t.Helper()
	testkit.Eventually(r.t, "the remote player's turn", func() bool {
		room := r.Room()
		return room.Status == proto.Playing && len(room.Moves) == ply
	})
	for _, edge := range edges {
		room := r.Room()
		r.do(client.Move(&room, edge))
	}
}

// takeSeat sits down from the waiting room.
func (p *tab) takeSeat(name string) {
	p.t.Helper()
	p.fill("Your name", name)
	p.click("Take a seat")
	p.stopsSeeing("Take a seat")
}

// duel starts a game in which Susan, in the tab, moves first against the remote Owen.
func (s service) duel(p *tab, cols, rows int, changes ...func(*proto.Settings)) remote {
	s.t.Helper()
	code := s.newRoom(cols, rows, changes...)
	p.open(s.link(code))
	p.takeSeat("Susan")
	owen := s.seat(code, "Owen")
	p.has(1, ".paper")
	return owen
}

// member is an account, with a client that acts as it.
type member struct {
	*client.Client
	session proto.Session
}

func (s service) register(account proto.SignUp) member {
	s.t.Helper()
	account.Password = "a long enough password"
	session, err := client.New(s.URL, client.Options{}).SignUp(s.t.Context(), account)
	if err != nil {
		s.t.Fatal(err)
	}
	return member{client.New(s.URL, client.Options{Token: session.Token}), session}
}

// visit opens an address in a new browser, which is signed in to the account.
func (m member) visit(t *testing.T, d device, url string) *tab {
	t.Helper()
	p := newPerson(t, d)
	p.beforeEachPage(withArgs(`if (origin !== 'null') localStorage['doublecross.account'] ??= JSON.stringify(%s)`, []any{m.session}))
	p.open(url)
	return p
}

// join connects the account to a room, as from another computer.
func (m member) join(s service, code string) remote {
	s.t.Helper()
	return s.connect(code, client.Options{Token: m.session.Token})
}
