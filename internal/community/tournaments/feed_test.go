package tournaments_test

import (
	"context"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/coder/websocket"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// page is a socket with topics.
type page struct {
	testing.TB
	ws *websocket.Conn
}

type topicEvent struct {
	Type, Topic string
	proto.TournamentUpdate
	proto.PlaceUpdate
}

func (s *site) follow(by *client.Client, topics ...string) *page {
	s.Helper()
	ws, _, err := websocket.Dial(s.Context(), s.nextURL()+"/api/ws", nil) //nolint:bodyclose // Dial owns it
	noError(s, err)
	s.Cleanup(func() { _ = ws.CloseNow() })
	ws.SetReadLimit(proto.MaxEventBytes)
	noError(s, ws.Write(s.Context(), websocket.MessageText, fmt.Appendf(nil, `{"type":"hello","token":%q}`, by.Token())))
	p := &page{s.TB, ws}
	for _, topic := range topics {
		p.subscribe(topic)
	}
	return p
}

func (p *page) subscribe(topic string) {
	p.Helper()
	noError(p, p.ws.Write(p.Context(), websocket.MessageText, fmt.Appendf(nil, `{"type":"subscribe","topic":%q}`, topic)))
}

// next skips to the next event of a type, and fails at any refusal.
func (p *page) next(kind string) topicEvent {
	p.Helper()
	ctx, cancel := context.WithTimeout(p.Context(), testkit.Patience)
	defer cancel()
	for {
		_, frame, err := p.ws.Read(ctx)
		noError(p, err)
		var event topicEvent
		noError(p, json.Unmarshal(frame, &event))
		if event.Type == "error" {
			p.Fatalf("refused: %s", frame)
		}
		if event.Type == kind {
			return event
		}
	}
}

func TestAWallAndAPlayerAreToldOfEachStep(t *testing.T) {
	eachSite(t, func(s *site) {
		e := s.create(quick(proto.Swiss, 1), 4)
		player, wall := s.follow(e.players[0], "place:"+e.code), s.follow(s.guest(""), "tournament:"+e.code)
		equal(s, "the first place", player.next("place").Place.Status, proto.Waiting)
		shown := wall.next("tournament").Tournament
		equal(s, "the first standings", points(shown), "P0 0, P1 0, P2 0, P3 0")

		e.start()
		for len(shown.Games) == 0 {
			shown = wall.next("tournament").Tournament
		}
		var place proto.Place
		for place.Game == nil {
			place = player.next("place").Place
		}
		equal(s, "the player's game", place.Game.Room, e.place(e.players[0]).Game.Room)
		for _, game := range shown.Games {
			wall.subscribe("room:" + game.Room)
			wall.next("room")
			e.play(game)
			equal(s, "the topic of a move", wall.next("move").Topic, "room:"+game.Room)
			wall.next("move")
			wall.next("room")
		}
		for place.Status != proto.Finished {
			place = player.next("place").Place
		}
		equal(s, "the last place", place.Standing.Points, 1.0)
	})
}

func TestWhatAWallIsSentDoesNotGrowWithTheField(t *testing.T) {
	t.Parallel()
	s := laptop(t)
	e := s.create(quick(proto.Swiss, 1), 0)
	noError(t, s.nodes[0].tournaments.Fill(t.Context(), e.code, 80))
	whole := e.start()
	shown := s.follow(e.organiser, "tournament:"+e.code).next("tournament").Tournament
	equal(t, "by request", []int{len(whole.Standings), len(whole.Games)}, []int{80, 40})
	equal(t, "on the wall", []int{shown.Entrants, len(shown.Standings), len(shown.Games)}, []int{80, proto.TopicStandings, proto.TopicGames})
}
