package players

import (
	"reflect"
	"sync/atomic"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/db/dbtest"
	"github.com/doublecross/doublecross/internal/limit"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms"
)

const password = "correct horse"

var home = Origin{Address: "192.0.2.1", UserAgent: "Mozilla/5.0 (Android 14; Mobile; rv:128.0) Gecko/128.0 Firefox/128.0"}

// node is a service with cheap hashes, and a clock that the test can put forward.
type node struct {
	*Registrar
	t      *testing.T
	ahead  *atomic.Int64
	values Values // the room store, which all the nodes share
}

func newNode(t *testing.T, d *db.DB) node {
	live, err := rooms.Open(t.Context(), rooms.Config{DataDir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { live.Close() })
	return node{t: t, ahead: new(atomic.Int64), values: live}.on(d)
}

// on returns another node with the same clock.
func (n node) on(d *db.DB) node {
	now := func() time.Time { return time.Now().Add(time.Duration(n.ahead.Load())) }
	began := time.Now()
	// Limits refill only as far as the clock is put forward, so that a slow machine changes nothing.
	limits := limit.NewSet(func() time.Time { return began.Add(time.Duration(n.ahead.Load())) })
	n.Registrar = NewRegistrar(New(d, n.values, limits, now))
	n.hasher.kib = 8
	return n
}

func eachDatabase(t *testing.T, test func(t *testing.T, n node)) {
	t.Helper()
	t.Parallel()
	dbtest.Each(t, func(t *testing.T, d *db.DB) { test(t, newNode(t, d)) })
}

func (n node) pass(d time.Duration) { n.ahead.Add(int64(d)) }

func (n node) ok(err error) {
	n.t.Helper()
	if err != nil {
		n.t.Fatal(err)
	}
}

func (n node) equal(what string, got, want any) {
	n.t.Helper()
	if !reflect.DeepEqual(got, want) {
		n.t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func (n node) refused(what string, err error, code proto.ErrorCode) {
	n.t.Helper()
	if !proto.IsRefusal(err, code) {
		n.t.Errorf("%s: got %v, want %s", what, err, code)
	}
}

func (n node) signUp(handle string) (*proto.Session, Account) {
	n.t.Helper()
	session, err := n.SignUp(n.t.Context(), proto.SignUp{Handle: handle, Password: password}, table.Person{}, home)
	n.ok(err)
	account, err := n.ByID(n.t.Context(), session.Player)
	n.ok(err)
	return session, account
}

func (n node) signIn(proof proto.SignIn) *proto.Session {
	n.t.Helper()
	session, err := n.SignIn(n.t.Context(), proof, home)
	n.ok(err)
	return session
}

func (n node) try(handle, password, address string) error {
	_, err := n.SignIn(n.t.Context(), proto.SignIn{Handle: handle, Password: password}, Origin{Address: address})
	return err
}

// live reports whether a session is good.
func (n node) live(session *proto.Session) bool {
	n.t.Helper()
	caller, err := n.Identify(n.t.Context(), session.Token)
	if err != nil {
		n.refused("identifying", err, proto.SignedOut)
	}
	return caller.Player == session.Player
}
