package hub

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// topicHandler serves a socket on which a client follows any number of rooms and tournaments. A topic
// begins with its whole state, so a client that reconnects only has to subscribe again.
type topicHandler struct {
	*socket
	by    table.Person
	stops map[string]func() // by topic
}

// topicKinds open the topics that a client may ask for. A code follows a kind that ends in a colon,
// and the others are opened with "".
var topicKinds = map[string]func(t *topicHandler, code string) (stop func(), err error){
	proto.RoomTopic:       (*topicHandler).openRoom,
	proto.TournamentTopic: (*topicHandler).openTournament,
	proto.PlaceTopic:      (*topicHandler).openPlace,
	proto.ChallengesTopic: (*topicHandler).openChallenges,
	proto.GamesTopic:      (*topicHandler).openGames,
	proto.NeedsTopic:      (*topicHandler).openNeeds,
	proto.WaitingTopic:    (*topicHandler).openWaiting,
}

func (h *Hub) routeTopics() { h.routes.HandleFunc("GET /api/ws", h.acceptTopics(nil)) }

// acceptTopics returns the route of a socket with topics. After the welcome it calls begin, unless
// that is nil, which may follow topics that the client need not ask for.
func (h *Hub) acceptTopics(begin func(*topicHandler) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		h.accept(w, r, func(s *socket, hello *proto.Command, by table.Person) (socketHandler, error) {
			t := &topicHandler{socket: s, by: by, stops: map[string]func(){}}
			s.sendEvent(&proto.TopicWelcome{Token: hello.Token, Player: by.Player, Now: time.Now().UTC()})
			if begin != nil {
				if err := begin(t); err != nil {
					t.leave()
					return nil, err
				}
			}
			t.reply(hello.ID, nil)
			return t, nil
		})
	}
}

func (t *topicHandler) handle(frame []byte) {
	cmd, err := decodeCommand(frame)
	if over := t.hub.limits.commands.Take(t.by.Player, 1); over != nil {
		err = over
	}
	if err == nil {
		err = t.carryOut(frame)
	}
	t.reply(cmd.ID, err)
}

func (t *topicHandler) reply(id string, err error) {
	if err != nil {
		refused := *t.hub.refusal(err)
		refused.ID = id
		t.sendEvent(&refused)
	} else if id != "" {
		t.sendEvent(&proto.OK{ID: id})
	}
}

func (t *topicHandler) carryOut(frame []byte) error {
	var cmd proto.TopicCommand
	if err := proto.DecodeMessage(frame, &cmd); err != nil {
		return err
	}
	if cmd.Type == proto.CmdPing || cmd.Type == proto.CmdHello {
		return nil
	}
	if cmd.Type != proto.CmdSubscribe && cmd.Type != proto.CmdUnsubscribe {
		return proto.Refuse(proto.BadRequest, "topics.badCommand", "given", fmt.Sprintf("%.40q", cmd.Type))
	}
	kind, given, coded := strings.Cut(cmd.Topic, ":")
	if kind = strings.ToLower(strings.TrimSpace(kind)); coded {
		kind += ":"
	}
	open := topicKinds[kind]
	if open == nil {
		return proto.Refuse(proto.BadRequest, "topics.unknown", "given", fmt.Sprintf("%.40q", cmd.Topic))
	}
	obey := func(code string) error {
		if t.unfollow(kind + code); cmd.Type == proto.CmdUnsubscribe {
			return nil
		}
		return t.follow(kind+code, func() (func(), error) { return open(t, code) })
	}
	if !coded {
		return obey("")
	}
	return t.hub.withCode(t.address, given, obey)
}

// follow opens a topic, and keeps the function that stops it.
func (t *topicHandler) follow(topic string, open func() (stop func(), err error)) error {
	if len(t.stops) >= proto.MaxTopics {
		return proto.Refuse(proto.RateLimited, "topics.tooMany", "limit", proto.MaxTopics)
	}
	// Opening a topic costs what a request for it does.
	if err := t.hub.limits.requests.Take(t.address, 1); err != nil {
		return err
	}
	stop, err := open()
	if err == nil {
		t.stops[topic] = stop
	}
	return err
}

func (t *topicHandler) unfollow(topic string) {
	if stop := t.stops[topic]; stop != nil {
		stop()
		delete(t.stops, topic)
	}
}

func (t *topicHandler) leave() {
	for topic := range t.stops {
		t.unfollow(topic)
	}
}

func (t *topicHandler) openRoom(code string) (func(), error) {
	if err := t.hub.checkRoomCode(t.hub.ctx, code, t.by); err != nil {
		return nil, err
	}
	return t.hub.Rooms.Observe(code, roomTopic{t.socket, proto.RoomTopic + code})
}

// roomTopic passes a room's events on to a socket that carries others too. It is a rooms.Conn.
type roomTopic struct {
	*socket
	topic string
}

// Send turns the room's welcome into a "room" event, so that the socket has only its own welcome.
func (r roomTopic) Send(frames [][]byte) {
	marked := make([][]byte, len(frames))
	for i, frame := range frames {
		if bytes.HasPrefix(frame, []byte(`{"type":"welcome"`)) {
			var update proto.Update
			_ = json.Unmarshal(frame, &update) // this server encoded it
			frame = proto.EncodeEvent(&update)
		}
		marked[i] = proto.OnTopic(r.topic, frame)
	}
	r.socket.Send(marked)
}

// Dismiss ends only the topic, unless the trouble is this node's, which a new connection may escape.
func (r roomTopic) Dismiss(why *proto.Error) {
	if why.Code == proto.Unavailable {
		r.socket.Dismiss(why)
	} else {
		r.Send([][]byte{proto.EncodeEvent(why)})
	}
}
