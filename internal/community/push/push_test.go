package push

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/db/dbtest"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/community/push/pushtest"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

const day = 24 * time.Hour

var susan = table.Person{Player: "susan"}

// A world is a database, a push service, and Susan's needs, on a clock that the test turns.
type world struct {
	t     *testing.T
	db    *db.DB
	mock  *pushtest.Service
	nodes []*Service
	now   time.Time
	needs []proto.Need
	down  error
}

func each(t *testing.T, test func(w *world)) {
	t.Parallel()
	dbtest.Each(t, func(t *testing.T, d *db.DB) {
		w := &world{t: t, db: d, mock: pushtest.Start(t), now: time.Now().Truncate(time.Second)}
		w.restart()
		test(w)
	})
}

func (w *world) List(_ context.Context, who table.Person) ([]proto.Need, error) {
	if who.Player != susan.Player {
		return nil, nil
	}
	return w.needs, w.down
}

func (w *world) WatchAll(func(string)) func() { return func() {} }

// restart replaces the nodes, and all that they had in memory.
func (w *world) restart() {
	w.nodes = nil
	for range 3 {
		options := Options{Origins: Origins{w.mock.URL}, Now: func() time.Time { return w.now }}
		node := New(w.db, players.New(w.db, nil, nil, time.Now), w, options)
		if err := node.wake(w.t.Context()); err != nil {
			w.t.Fatal(err)
		}
		w.nodes = append(w.nodes, node)
	}
}

func (w *world) subscribe(who table.Person, language string, off ...proto.PushKind) *pushtest.Device {
	w.t.Helper()
	key, err := w.nodes[0].Key(w.t.Context())
	d := w.mock.Subscribe(key.Key)
	d.Subscription.Language, d.Subscription.Off = language, off
	if err := errors.Join(err, w.nodes[1].Subscribe(w.t.Context(), who, "", d.Subscription)); err != nil {
		w.t.Fatal(err)
	}
	return d
}

// after lets time go by, and then has all the nodes make a pass at once.
func (w *world) after(wait time.Duration) {
	w.now = w.now.Add(wait)
	var all sync.WaitGroup
	for _, node := range w.nodes {
		all.Go(func() {
			var looks errgroup.Group
			if err := errors.Join(node.pass(w.t.Context(), &looks), looks.Wait()); err != nil {
				w.t.Error(err)
			}
		})
	}
	all.Wait()
}

func (w *world) change(needs ...proto.Need) {
	w.needs = needs
	w.nodes[2].nudge(susan.Player)
	w.after(time.Second)
}

func (w *world) turn(room, name string, days int) proto.Need {
	return proto.Need{Key: room + w.now.String(), Kind: proto.NeedTurn, Room: room, Names: []string{name}, Days: days, Deadline: w.now.Add(time.Duration(days) * day)}
}

func (w *world) expect(d *pushtest.Device, want ...string) {
	w.t.Helper()
	var got []string
	for _, push := range d.Pushes() {
		got = append(got, push.Title+": "+push.Body+": "+push.Page)
	}
	if !slices.Equal(got, want) {
		w.t.Fatalf("the device was sent\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func (w *world) devices() int {
	all, err := db.Column[string](w.t.Context(), w.db, "SELECT endpoint FROM push_devices")
	if err != nil {
		w.t.Fatal(err)
	}
	return len(all)
}

func TestEachTurnIsSentOnceAndSeveralBecomeOne(t *testing.T) {
	each(t, func(w *world) {
		old := w.turn("OLD", "Zoe", 14)
		w.needs = []proto.Need{old}
		phone, german, other := w.subscribe(susan, "en"), w.subscribe(susan, "de"), w.subscribe(table.Person{Player: "owen"}, "en")
		w.after(time.Second)
		w.expect(phone)

		first := w.turn("ONE", "Owen", 3)
		w.change(first)
		w.change(first)
		w.restart()
		w.after(2 * lookEvery)
		w.expect(phone, "Your turn: Owen: r/ONE")
		w.expect(german, "Du bist dran: Owen: r/ONE")

		w.change(first, w.turn("TWO", "Ada", 5), w.turn("3", "Owen", 6), w.turn("4", "<b>", 7), w.turn("5", "Max", 8))
		w.expect(phone, "Your turn: Owen: r/ONE", "Your turn in several games: Owen · Ada · <b> · …: r/ONE")
		w.expect(other)
		if a, b := phone.Pushes()[0], phone.Pushes()[1]; a.Topic == "" || a.Topic != b.Topic || a.TTL != 3*day-time.Second || b.TTL != longestLife {
			w.t.Errorf("the pushes were %+v and %+v", a, b)
		}
	})
}

func TestANudgeThatIsLostOnlyDelays(t *testing.T) {
	each(t, func(w *world) {
		phone := w.subscribe(susan, "en")
		w.after(time.Second)
		w.needs = []proto.Need{w.turn("ONE", "Owen", 3)}
		w.after(time.Second)
		w.expect(phone)
		w.restart()
		w.after(time.Second)
		w.needs = []proto.Need{w.turn("TWO", "Ada", 3)}
		w.after(lookEvery)
		w.expect(phone, "Your turn: Owen: r/ONE", "Your turn: Ada: r/TWO")

		// A list that may lack something must not make the device forget what it was told.
		needs := w.needs
		w.down = errors.New("the store is down")
		w.change()
		w.needs, w.down = needs, nil
		w.after(lease)
		w.expect(phone, "Your turn: Owen: r/ONE", "Your turn: Ada: r/TWO")
	})
}

func TestADeadlineWarnsWhoeverIsNotLooking(t *testing.T) {
	each(t, func(w *world) {
		phone, quiet := w.subscribe(susan, "en"), w.subscribe(susan, "en", proto.PushDeadline, proto.PushTurn)
		turn := w.turn("ONE", "Owen", 1)
		turn.Present = true
		w.change(turn)
		turn.Present = false
		w.change(turn)
		w.after(18*time.Hour - time.Minute)
		w.expect(phone)

		w.needs[0].Present = true
		w.after(time.Minute)
		w.expect(phone)
		w.needs[0].Present = false
		w.after(lookingRetry)
		w.expect(phone, "Your time to move is running out: Owen: r/ONE")
		w.after(lookEvery)
		w.change(turn, proto.Need{Key: "c", Kind: proto.NeedChallenge, Names: []string{strings.Repeat("<", 32)}})
		challenge := "You have been challenged: " + strings.Repeat("<", 32) + ": challenges"
		w.expect(phone, "Your time to move is running out: Owen: r/ONE", challenge)
		w.expect(quiet, challenge)
	})
}

func TestEachKindOpensItsOwnPage(t *testing.T) {
	each(t, func(w *world) {
		phone := w.subscribe(susan, "en")
		w.change(proto.Need{Key: "g", Kind: proto.NeedGame, Room: "LIVE"},
			proto.Need{Key: "p", Kind: proto.NeedPairing, Room: "ONE", Names: []string{"Owen"}},
			proto.Need{Key: "r", Kind: proto.NeedRematch, Room: "SLOW", Names: []string{"Ada"}},
			proto.Need{Key: "a", Kind: proto.NeedAssignment, Group: "YEAR5", Names: []string{"Year 5"}})
		w.expect(phone, "You are offered a rematch: Ada: r/SLOW", "Your tournament game is ready: Owen: r/ONE", "You have a new assignment: Year 5: g/YEAR5")
	})
}

func TestRetriesAreBoundedAndTheDeadAreDropped(t *testing.T) {
	each(t, func(w *world) {
		want := map[*pushtest.Device]int{}
		for pushes, statuses := range map[*int][]int{
			new(3):           {http.StatusServiceUnavailable, http.StatusTooManyRequests},
			new(maxAttempts): slices.Repeat([]int{http.StatusInternalServerError}, 20),
			new(1):           {http.StatusTemporaryRedirect}, // the mock fails a test that follows it
			new(1):           {http.StatusForbidden},
			new(1):           {http.StatusGone},
			new(1):           {http.StatusNotFound},
		} {
			d := w.subscribe(susan, "en")
			d.Answer(statuses...)
			want[d] = *pushes
		}
		w.change(w.turn("ONE", "Owen", 14))
		w.after(time.Second)
		for d := range want {
			w.expect(d, "Your turn: Owen: r/ONE")
		}
		for range 10 {
			w.after(lookEvery)
		}
		for d, pushes := range want {
			w.expect(d, slices.Repeat([]string{"Your turn: Owen: r/ONE"}, pushes)...)
		}
		if left := w.devices(); left != 4 {
			w.t.Errorf("%d devices are left, want 4", left)
		}
		if w.after(keepUnseen); w.devices() != 0 {
			w.t.Errorf("%d devices are left that have long been unseen", w.devices())
		}
	})
}

func TestWhoseDeviceItIs(t *testing.T) {
	each(t, func(w *world) {
		ctx, node, owen := w.t.Context(), w.nodes[0], table.Person{Player: "owen"}
		var all []*pushtest.Device
		for range maxDevices + 1 {
			w.now = w.now.Add(time.Second)
			all = append(all, w.subscribe(susan, "en"))
		}
		oldest, handedOn, left, kept := all[0], all[1], all[2], all[3]
		if err := errors.Join(node.Subscribe(ctx, owen, "", handedOn.Subscription), node.Subscribe(ctx, susan, "", kept.Subscription),
			node.Unsubscribe(ctx, susan, left.Subscription.Endpoint), node.Unsubscribe(ctx, owen, kept.Subscription.Endpoint)); err != nil {
			w.t.Fatal(err)
		}
		w.change(w.turn("ONE", "Owen", 3))
		w.expect(oldest)
		w.expect(handedOn)
		w.expect(left)
		w.expect(kept, "Your turn: Owen: r/ONE")

		for i, spoil := range []func(*proto.PushSubscription){
			func(s *proto.PushSubscription) { s.Endpoint = "" },
			func(s *proto.PushSubscription) { s.Endpoint += strings.Repeat("x", maxEndpointBytes) },
			func(s *proto.PushSubscription) { s.Keys.Auth = s.Keys.Auth[4:] },
			func(s *proto.PushSubscription) { s.Keys.Auth += "\n" },
			func(s *proto.PushSubscription) { s.Keys.P256dh = "B" + strings.Repeat("A", 86) },
			func(s *proto.PushSubscription) { s.Language = "xx" },
			func(s *proto.PushSubscription) { s.Off = []proto.PushKind{"turns"} },
		} {
			wish := kept.Subscription
			spoil(&wish)
			if refused, _ := errors.AsType[*proto.Error](node.Subscribe(ctx, susan, "", wish)); refused == nil || refused.Code != proto.BadRequest {
				w.t.Errorf("bad subscription %d: %v", i, refused)
			}
		}
	})
}
