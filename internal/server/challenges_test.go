package server_test

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/doublecross/doublecross/internal/community/db/dbtest"
	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/internal/test/testkit/redistest"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// must stops a test at an error. It panics, so that it can take a call's results as its arguments.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// follower is a player with their own socket open, and what that last told them.
type follower struct {
	*client.Client
	t          *testing.T
	challenges atomic.Pointer[proto.Challenges]
	games      atomic.Pointer[[]proto.Summary]
	leave      func()
}

func signUp(t *testing.T, node *testkit.Server, handle string, program bool) string {
	return must(client.New(node.URL, client.Options{}).SignUp(t.Context(), proto.SignUp{Handle: handle, Password: "a long password", Program: program})).Token
}

func follow(t *testing.T, node *testkit.Server, token string, wait bool) *follower {
	f := &follower{Client: client.New(node.URL, client.Options{Token: token}), t: t}
	ctx, cancel := context.WithCancel(t.Context())
	var following sync.WaitGroup
	following.Go(func() {
		err := f.Follow(ctx, client.Following{
			Wait: wait, Challenges: func(c proto.Challenges) { f.challenges.Store(&c) }, Games: func(g []proto.Summary) { f.games.Store(&g) },
		})
		if ctx.Err() == nil {
			t.Error(err)
		}
	})
	f.leave = func() { cancel(); following.Wait() }
	t.Cleanup(f.leave)
	return f
}

func (f *follower) awaitStatus(id string, status proto.ChallengeStatus) {
	f.t.Helper()
	testkit.Eventually(f.t, "the challenge to be "+string(status), func() bool {
		c := f.challenges.Load()
		return c != nil && slices.ContainsFunc(slices.Concat(c.In, c.Out, c.Ended), func(c proto.Challenge) bool { return c.ID == id && c.Status == status })
	})
}

func (f *follower) awaitTurn(yours bool) {
	f.t.Helper()
	testkit.Eventually(f.t, "word of the turn", func() bool {
		g := f.games.Load()
		return g != nil && len(*g) == 1 && (*g)[0].YourTurn == yours && !(*g)[0].Deadline.IsZero()
	})
}

func TestChallengesCrossNodes(t *testing.T) {
	t.Parallel()
	ctx, flags := t.Context(), []string{"--redis", redistest.Start(t).URL, "--database", dbtest.PostgresURL(t)}
	one, two := testkit.StartServer(t, flags...), testkit.StartServer(t, flags...)
	ann, ben := follow(t, one, signUp(t, one, "Ann", false), false), follow(t, two, signUp(t, two, "Ben", false), false)
	robot := follow(t, two, signUp(t, two, "Robot", true), true)
	awaitPrograms := func(count int) {
		t.Helper()
		testkit.Eventually(t, "the list of programs", func() bool { return len(must(ann.Programs(ctx)).Programs) == count })
	}
	awaitPrograms(1)

	slow := proto.DefaultSettings()
	slow.Days = 3
	id := must(ann.Challenge(ctx, proto.ChallengeRequest{To: "ben", Game: slow, First: proto.MakerFirst})).ID
	ben.awaitStatus(id, proto.ChallengePending)
	ben.leave()
	ben = follow(t, one, ben.Token(), false)
	ben.awaitStatus(id, proto.ChallengePending)
	ben.leave()
	ben = follow(t, two, ben.Token(), false)
	room := must(ben.AcceptChallenge(ctx, id))
	ann.awaitStatus(id, proto.ChallengeAccepted)
	ann.awaitTurn(true)
	ben.awaitTurn(false)

	conn := must(ann.Join(ctx, room.Code, client.Hooks{}))
	defer conn.Close()
	if err := conn.Do(ctx, client.Move(&room, 0)); err != nil {
		t.Fatal(err)
	}
	ben.awaitTurn(true)

	id = must(robot.Challenge(ctx, proto.ChallengeRequest{To: "Ann", Game: proto.DefaultSettings()})).ID
	ann.awaitStatus(id, proto.ChallengePending)
	robot.awaitStatus(id, proto.ChallengePending)
	robot.leave()
	awaitPrograms(0)
	ann.awaitStatus(id, proto.ChallengeLapsed)
}

func TestWithoutADatabaseAPlayersSocketStillTellsOfTurns(t *testing.T) {
	t.Parallel()
	ctx, node := t.Context(), testkit.StartServer(t, "--redis", redistest.Start(t).URL)
	if status, body := get(t, node.URL+"/api/me/challenges"); status != http.StatusNotImplemented || !strings.Contains(body, "no_database") {
		t.Errorf("challenges answer %d %s", status, body)
	}
	guest, slow := follow(t, node, "", false), proto.DefaultSettings()
	slow.Days, slow.Seats[1] = 1, proto.Easy
	conn := must(guest.Join(ctx, must(guest.Create(ctx, slow)).Code, client.Hooks{}))
	defer conn.Close()
	if err := conn.Do(ctx, proto.Command{Type: proto.CmdSit}); err != nil {
		t.Fatal(err)
	}
	guest.awaitTurn(true)
}
