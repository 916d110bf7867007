package online

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

func TestTVAnswersARequestForAMatchThatAGameOvertook(t *testing.T) {
	set := &tv{starts: make(chan chan error, 1)}
	reply := set.Send(proto.Command{Type: proto.CmdStart})
	set.setShowing(past{})
	if len(reply) != 1 || len(set.starts) != 0 {
		t.Errorf("%d replies were given, and %d requests are left; want 1 and 0", len(reply), len(set.starts))
	}
}

// lobbyOf returns a player at a server that has only a lobby.
func lobbyOf(t *testing.T, playing ...proto.Summary) *Service {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_ = json.NewEncoder(w).Encode(proto.Lobby{Playing: playing})
	}))
	t.Cleanup(server.Close)
	return &Service{Client: client.New(server.URL, client.Options{})}
}

func TestTVTurnsOnlyToALiveGame(t *testing.T) {
	shown, idle, moving := proto.Summary{Code: "SHOWN", Idle: true}, proto.Summary{Code: "IDLE", Idle: true}, proto.Summary{Code: "LIVE"}
	for want, service := range map[string]*Service{"": lobbyOf(t, shown, idle), "LIVE": lobbyOf(t, shown, idle, moving)} {
		if got, err := (&tv{service: service}).best(t.Context(), "SHOWN"); got != want || err != nil {
			t.Errorf("TV would go to %q (%v), want %q", got, err, want)
		}
	}
}
