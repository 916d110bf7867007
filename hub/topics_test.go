package hub

import (
	"context"
	"encoding/json"
	"net/http"
	"testing"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
)

// topicEvent has the fields of the topic socket's events that these tests look at.
type topicEvent struct {
	Type, Topic, ID string
	Code            proto.ErrorCode
	Edge            int
	Room            proto.Room
}

func (n *node) dialTopics() *peer {
	n.Helper()
	p := n.dialPath("/api/ws")
	p.send(`{"type":"hello"}`)
	equal(n, "the first event", p.readTopic().Type, "welcome")
	return p
}

func (p *peer) readTopic() (event topicEvent) {
	p.Helper()
	ctx, cancel := context.WithTimeout(p.Context(), testkit.Patience)
	defer cancel()
	_, frame, err := p.ws.Read(ctx)
	noError(p, err)
	noError(p, json.Unmarshal(frame, &event))
	return event
}

// nextOnTopic skips to the next event of a type.
func (p *peer) nextOnTopic(kind string) topicEvent {
	p.Helper()
	for {
		if event := p.readTopic(); event.Type == kind {
			return event
		}
	}
}

func TestOneSocketFollowsSeveralRooms(t *testing.T) {
	n := startNode(t, Options{})
	watcher := n.dialTopics()
	var codes []string
	var players []*peer
	for range 2 {
		code := n.create(`{"cols":3,"rows":3}`)
		player := n.join(code)
		for range 2 {
			equal(t, "sitting", player.ask(`"type":"sit","seat":%d`, len(players)%2), "ok")
			players = append(players, player)
			player = n.join(code)
		}
		watcher.send(`{"type":"subscribe","topic":" Room:` + code + `"}`)
		first := watcher.nextOnTopic("room")
		equal(t, "the first event", []any{first.Topic, first.Room.Code, first.Room.Status}, []any{"room:" + code, code, proto.Playing})
		codes = append(codes, code)
	}

	equal(t, "a move", players[2].ask(`"type":"move","game":1,"ply":0,"edge":5`), "ok")
	move := watcher.nextOnTopic("move")
	equal(t, "the move", []any{move.Topic, move.Edge}, []any{"room:" + codes[1], 5})

	equal(t, "unsubscribing", watcher.ask(`"type":"unsubscribe","topic":"room:%s"`, codes[1]), "ok")
	equal(t, "a move", players[3].ask(`"type":"move","game":1,"ply":1,"edge":6`), "ok")
	equal(t, "a move", players[0].ask(`"type":"move","game":1,"ply":0,"edge":7`), "ok")
	move = watcher.nextOnTopic("move")
	equal(t, "the next move that is followed", []any{move.Topic, move.Edge}, []any{"room:" + codes[0], 7})
}

func TestTopicsAreRefusedOneByOne(t *testing.T) {
	n := startNode(t, Options{})
	p := n.dialTopics()
	for fields, want := range map[string]proto.ErrorCode{
		`"type":"subscribe","topic":"weather"`:       proto.BadRequest,
		`"type":"subscribe","topic":"room"`:          proto.BadRequest,
		`"type":"subscribe","topic":7`:               proto.BadRequest,
		`"type":"subscribe","topic":"room:ABCD2345"`: proto.NotFound,
		`"type":"resign"`:                            proto.BadRequest,
	} {
		equal(t, fields, p.ask("%s", fields), string(want))
	}
	var code string
	for range proto.MaxTopics {
		code = n.create(`{}`)
		equal(t, "subscribing", p.ask(`"type":"subscribe","topic":"room:%s"`, code), "ok")
	}
	equal(t, "subscribing again", p.ask(`"type":"subscribe","topic":"room:%s"`, code), "ok")
	equal(t, "one too many", p.ask(`"type":"subscribe","topic":"room:%s"`, n.create(`{}`)), string(proto.RateLimited))
}

func TestTournamentsNeedADatabase(t *testing.T) {
	n := startNode(t, Options{})
	equal(t, "the route", n.call("GET /api/tournaments", "").status, http.StatusNotImplemented)
	equal(t, "the topic", n.dialTopics().ask(`"type":"subscribe","topic":"tournament:ABCD2345"`), string(proto.NoDatabase))
}
