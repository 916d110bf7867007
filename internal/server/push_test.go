package server_test

import (
	"bytes"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/community/db/dbtest"
	"github.com/doublecross/doublecross/internal/community/push/pushtest"
	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/internal/test/testkit/redistest"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

func init() {
	// A guest's device goes when they sign up, and their page subscribes it again.
	places = append(places, place{name: "notified", needsAccount: true, enter: func(s *scene) sight {
		endpoint := subscribeDevice(s.T, s.nodes[0], s.push, s.subject.Token(), "").Subscription.Endpoint
		return sight{on: func() bool { return strings.Contains(s.stored(), endpoint) }}
	}})
}

func pushKey(t *testing.T, node *testkit.Server) string {
	t.Helper()
	var key proto.PushKey
	if _, body := get(t, node.URL+"/api/push"); json.Unmarshal([]byte(body), &key) != nil || key.Key == "" {
		t.Fatalf("the key is %s", body)
	}
	return key.Key
}

func subscribeDevice(t *testing.T, node *testkit.Server, mock *pushtest.Service, token, language string) *pushtest.Device {
	t.Helper()
	device := mock.Subscribe(pushKey(t, node))
	request := must(http.NewRequestWithContext(t.Context(), http.MethodPut, node.URL+"/api/me/push", bytes.NewReader(must(json.Marshal(device.Subscription)))))
	request.Header = http.Header{"Authorization": {"Bearer " + token}, "Accept-Language": {language}}
	response, err := http.DefaultClient.Do(request)
	if err != nil || response.StatusCode != http.StatusNoContent {
		t.Fatal(response, err)
	}
	response.Body.Close()
	return device
}

// awaitPushes waits until a device has had as many pushes as are wanted, and checks that they were these.
func awaitPushes(t *testing.T, device *pushtest.Device, want ...string) {
	t.Helper()
	testkit.Eventually(t, "the push "+want[len(want)-1], func() bool { return len(device.Pushes()) >= len(want) })
	var got []string
	for _, push := range device.Pushes() {
		got = append(got, push.Title+": "+push.Body+": "+push.Page)
	}
	if !slices.Equal(got, want) {
		t.Fatalf("the device was sent %q, want %q", got, want)
	}
}

func TestPushesCrossNodesAndRestarts(t *testing.T) {
	t.Parallel()
	ctx, mock := t.Context(), pushtest.Start(t)
	flags := []string{"--redis", redistest.Start(t).URL, "--database", dbtest.PostgresURL(t), "--push-origins", mock.URL}
	one, two := testkit.StartServer(t, flags...), testkit.StartServer(t, flags...)
	guest := client.New(one.URL, client.Options{Token: proto.NewToken(), Name: "Gus"})
	ann := client.New(two.URL, client.Options{Token: signUp(t, two, "Ann", false)})
	guestsPhone, annsPhone := subscribeDevice(t, one, mock, guest.Token(), "fr-CA"), subscribeDevice(t, two, mock, ann.Token(), "")

	slow := proto.DefaultSettings()
	slow.Days = 3
	code := must(guest.Create(ctx, slow)).Code
	do := func(conn *client.Conn, command proto.Command) {
		t.Helper()
		if err := conn.Do(ctx, command); err != nil {
			t.Fatal(err)
		}
	}
	first, second := must(guest.Join(ctx, code, client.Hooks{})), must(ann.Join(ctx, code, client.Hooks{}))
	defer second.Close()
	do(first, proto.Command{Type: proto.CmdSit})
	do(second, proto.Command{Type: proto.CmdSit})
	do(first, client.Move(new(second.Room()), 0)) // Ann is looking, so she gets no push of it
	first.Close()
	testkit.Eventually(t, "the guest to have gone", func() bool { room := second.Room(); return len(room.Moves) == 1 && !room.Seats[0].Connected })
	do(second, client.Move(new(second.Room()), 1))
	one.Kill()
	two.Restart() // perhaps before either has stored that the guest has news
	awaitPushes(t, guestsPhone, "À toi: Ann: r/"+code)

	ben := client.New(two.URL, client.Options{Token: signUp(t, two, "Ben", false)})
	annElsewhere := must(client.New(two.URL, client.Options{}).SignIn(ctx, proto.SignIn{Handle: "Ann", Password: "a long password"}))
	signedOut := subscribeDevice(t, two, mock, annElsewhere.Token, "")
	if err := client.New(two.URL, client.Options{Token: annElsewhere.Token}).SignOut(ctx); err != nil {
		t.Fatal(err)
	}
	must(ben.Challenge(ctx, proto.ChallengeRequest{To: "Ann", Game: slow}))
	awaitPushes(t, annsPhone, "You have been challenged: Ben: challenges")

	settings := proto.DefaultTournament()
	settings.Name, settings.StartsAt = "Friday Cup", time.Now().Add(5*time.Minute)
	cup := must(ben.CreateTournament(ctx, settings)).Code
	must(ann.JoinTournament(ctx, cup))
	awaitPushes(t, annsPhone, "You have been challenged: Ben: challenges", "Your tournament is about to begin: Friday Cup: t/"+cup)
	awaitPushes(t, guestsPhone, "À toi: Ann: r/"+code)
	if pushes := signedOut.Pushes(); len(pushes) > 0 {
		t.Errorf("a device that had signed out was sent %v", pushes)
	}
}
