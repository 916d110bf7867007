package server_test

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/db/dbtest"
	"github.com/doublecross/doublecross/internal/community/push/pushtest"
	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/internal/test/testkit/redistest"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// TestEveryEventReachesEveryPlace puts one person in every place, makes an event happen to them, and
// looks at each place again through another node. A feature adds its rows to events and places, from an
// init function in a file of its own.
var (
	events []event
	places []place
)

// event is something that happens to a person, and what follows from it everywhere.
type event struct {
	name  string
	guest bool // it happens to a guest, and otherwise to an account
	// happen may replace the scene's subject, and must set newName if they have one.
	happen func(s *scene)

	hides  bool // their old name is shown nowhere
	erases bool // and is stored nowhere
	ends   bool // all that they are in the middle of ends
	stays  bool // though they may go on watching
	parts  bool // nothing new can begin between them and the other
}

// place is somewhere that a person can be.
type place struct {
	name         string
	needsAccount bool
	// enter puts the subject there.
	enter func(s *scene) sight
}

// sight is how a place is looked at.
type sight struct {
	pages []string // paths at which the other sees the subject's name
	// on reports whether the subject is still in the middle of it. It is nil for what is over already.
	on func() bool
	// theirs reports whether the subject finds it among their own things. It may be nil.
	theirs func() bool
	// partable says that it is not yet a game, and is between the two.
	partable bool
}

// scene is one person, the subject, and another who sees them, on a service of two nodes.
type scene struct {
	*testing.T
	nodes            [2]*testkit.Server // the subject's, and the other's
	redis, database  string
	push             *pushtest.Service
	subject, other   *client.Client
	oldName, newName string
	serial           int // makes the scene's names its own
}

// name returns a handle that no other scene has.
func (s *scene) name(stem string) string { return fmt.Sprintf("%s%dq", stem, s.serial) }

// admin runs the operator's command.
func (s *scene) admin(args ...string) {
	s.Helper()
	command(s.T, 0, "", slices.Concat([]string{"admin"}, args, []string{"--database", s.database})...)
}

// read returns what someone is shown at a path.
func (s *scene) read(by *client.Client, path string) string {
	_, body := ask(s.T, s.nodes[1], by.Token(), "GET "+path, "")
	return body
}

// join enters a room until the scene ends, and gives some commands.
func (s *scene) join(by *client.Client, code string, commands ...proto.Command) *client.Conn {
	conn := must(by.Join(s.Context(), code, client.Hooks{}))
	s.Cleanup(conn.Close)
	for _, cmd := range commands {
		must(0, conn.Do(s.Context(), cmd))
	}
	return conn
}

func TestEveryEventReachesEveryPlace(t *testing.T) {
	t.Parallel()
	site := scene{redis: redistest.Start(t).URL, database: dbtest.PostgresURL(t), push: pushtest.Start(t)}
	for i := range site.nodes {
		site.nodes[i] = testkit.StartServer(t, "--redis", site.redis, "--database", site.database, "--rate-limits=false", "--push-origins", site.push.URL)
	}
	for i, e := range events {
		t.Run(e.name, func(t *testing.T) {
			t.Parallel()
			s := site
			s.T, s.serial = t, i
			s.play(e)
		})
	}
}

func (s *scene) play(e event) {
	s.oldName = s.name("Subject")
	s.newName = s.oldName
	s.other, _ = register(s.T, s.nodes[1], s.name("Other"))
	if s.subject = client.New(s.nodes[0].URL, client.Options{Name: s.oldName}); !e.guest {
		s.subject, _ = register(s.T, s.nodes[0], s.oldName)
	}
	sights := map[string]sight{}
	for _, p := range places {
		if !e.guest || !p.needsAccount {
			sights[p.name] = p.enter(s)
		}
	}
	s.expect("before", sights, event{})
	if e.erases && !strings.Contains(s.stored(), s.oldName) {
		s.Fatal("the stores cannot be searched")
	}
	e.happen(s)
	s.expect("after", sights, e)
	if e.erases {
		testkit.Eventually(s, "the name to leave every store", func() bool { return !strings.Contains(s.stored(), s.oldName) })
	}
}

// expect waits until every place is as an event should leave it.
func (s *scene) expect(when string, sights map[string]sight, e event) {
	for name, place := range sights {
		for _, page := range place.pages {
			testkit.Eventually(s, fmt.Sprintf("the name at %s (%s, %s)", page, name, when), func() bool {
				shown := s.read(s.other, page)
				mayBeGone := e.erases || e.ends && place.on != nil || e.parts
				return (!e.hides || !strings.Contains(shown, s.oldName)) && (mayBeGone || strings.Contains(shown, s.newName))
			})
		}
		if on := !e.ends && (!e.parts || !place.partable) || e.stays && name == "watching"; place.on != nil {
			testkit.Eventually(s, fmt.Sprintf("%s to be on: %t (%s)", name, on, when), func() bool { return place.on() == on })
		}
		if place.theirs != nil && !e.ends && (!e.parts || !place.partable) {
			testkit.Eventually(s, fmt.Sprintf("%s to be the subject's (%s)", name, when), place.theirs)
		}
	}
}

// stored returns every value in Redis and in the database, as text.
func (s *scene) stored() string {
	var all strings.Builder
	ctx, rooms := s.Context(), redis.NewClient(must(redis.ParseURL(s.redis)))
	defer rooms.Close()
	reads := map[string][]any{"string": {"GET"}, "list": {"LRANGE", 0, -1}, "hash": {"HVALS"}, "set": {"SMEMBERS"}, "zset": {"ZRANGE", 0, -1}}
	for _, key := range must(rooms.Keys(ctx, "*").Result()) {
		if read, ok := reads[rooms.Type(ctx, key).Val()]; ok {
			fmt.Fprintln(&all, rooms.Do(ctx, slices.Insert(read, 1, any(key))...).Val())
		}
	}
	lasting := must(sql.Open("pgx", s.database))
	defer lasting.Close()
	for _, table := range must(db.Column[string](ctx, lasting, "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")) {
		fmt.Fprintln(&all, must(db.Column[sql.NullString](ctx, lasting, "SELECT CAST(t AS TEXT) FROM "+table+" t")))
	}
	return all.String()
}

// await waits for a room to be in some state.
func (s *scene) await(conn *client.Conn, holds func(*proto.Room) bool) proto.Room {
	ctx, cancel := context.WithTimeout(s.Context(), testkit.Patience)
	defer cancel()
	return must(conn.Wait(ctx, holds))
}

// chat returns what a newcomer to a room reads there.
func (s *scene) chat(by *client.Client, code string) string {
	heard := make(chan []proto.Chat, 1)
	conn := must(by.Join(s.Context(), code, client.Hooks{Event: func(_ *client.Conn, event proto.Event) {
		if welcome, ok := event.(*proto.Welcome); ok && len(heard) == 0 {
			heard <- welcome.Chat
		}
	}}))
	defer conn.Close()
	return string(must(json.Marshal(<-heard)))
}
