package server_test

import (
	"fmt"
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

// Ann's own socket is all that the second node has. Whatever changes her needs happens on the first.
func TestNeedsReachASocketOnAnotherNode(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	flags := []string{"--redis", redistest.Start(t).URL, "--database", dbtest.PostgresURL(t)}
	one, two := testkit.StartServer(t, flags...), testkit.StartServer(t, flags...)
	ann, ben := client.New(one.URL, client.Options{Token: signUp(t, one, "Ann", false)}), client.New(one.URL, client.Options{Token: signUp(t, one, "Ben", false)})

	var heard atomic.Value
	var following sync.WaitGroup
	t.Cleanup(following.Wait)
	following.Go(func() {
		_ = client.New(two.URL, client.Options{Token: ann.Token()}).Follow(ctx, client.Following{Needs: func(needs []proto.Need) {
			var told strings.Builder
			for _, need := range needs {
				fmt.Fprint(&told, need.Kind, need.Names)
			}
			heard.Store(told.String())
		}})
	})
	hears := func(want string) {
		t.Helper()
		testkit.Eventually(t, fmt.Sprintf("the needs to be %q", want), func() bool { return heard.Load() == want })
	}
	join := func(who *client.Client, code string) func(proto.Command) {
		conn := must(who.Join(ctx, code, client.Hooks{}))
		t.Cleanup(conn.Close)
		return func(command proto.Command) {
			t.Helper()
			if err := conn.Do(ctx, command); err != nil {
				t.Fatal(err)
			}
		}
	}
	hears("")

	slow := proto.DefaultSettings()
	slow.Days = 3
	challenge := must(ben.Challenge(ctx, proto.ChallengeRequest{To: "Ann", Game: slow, First: "recipient"}))
	hears("challenge[Ben]")
	room := must(ann.AcceptChallenge(ctx, challenge.ID))
	hears("turn[Ben]")
	annDoes, benDoes := join(ann, room.Code), join(ben, room.Code)
	annDoes(client.Move(&room, 0))
	hears("")
	benDoes(client.Move(new(must(ben.Room(ctx, room.Code))), 1))
	hears("turn[Ben]")
	benDoes(proto.Command{Type: proto.CmdResign, Game: new(1)})
	hears("")

	rematch := proto.Command{Type: proto.CmdRematch, Game: new(1)}
	benDoes(rematch)
	hears("rematch[Ben]")
	benDoes(proto.Command{Type: proto.CmdRematch, Game: new(1), Cancel: true})
	hears("")
	benDoes(rematch)
	hears("rematch[Ben]")
	if own := must(ben.Needs(ctx)).Needs; len(own) > 0 {
		t.Errorf("whoever made the offer has the needs %+v", own)
	}
	annDoes(rematch)
	hears("") // Ben begins this one

	cup := must(ben.CreateTournament(ctx, proto.DefaultTournament())).Code
	must(ann.JoinTournament(ctx, cup))
	must(ben.JoinTournament(ctx, cup))
	must(ben.Organise(ctx, cup, proto.StartTournament, proto.Order{}))
	hears("pairing[Ben]")
}
