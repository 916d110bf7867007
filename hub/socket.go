package hub

import (
	"cmp"
	"net/http"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/coder/websocket"

	"github.com/doublecross/doublecross/internal/limit"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/internal/wsconn"
	"github.com/doublecross/doublecross/proto"
)

const (
	queuedEvent = `{"type":"queued"}`
	queuedEvery = 4 * time.Second // less than any client lets a link be silent
)

// socket is a WebSocket that speaks the protocol: a hello comes first, and a refusal says why it is
// closed. It is a rooms.Conn.
type socket struct {
	*wsconn.Conn
	hub     *Hub
	address string

	// Only the socket's jobs use these.
	unwatch func()        // stops following its session, if it has one
	handler socketHandler // nil unless its hello was accepted
}

// greeter answers a socket's hello, which is valid and has a token, or returns the refusal to close
// the socket with.
type greeter func(s *socket, hello *proto.Command, by table.Person) (socketHandler, error)

// socketHandler serves a socket after its hello. Its methods are called one at a time, and may block.
type socketHandler interface {
	handle(frame []byte)
	leave()
}

// accept opens a WebSocket, and returns at once: greet must not keep the request. A page cannot see
// why a handshake failed, so the socket is accepted even if it is then refused.
func (h *Hub) accept(w http.ResponseWriter, r *http.Request, greet greeter) {
	err := h.checkOrigin(w, r)
	if err == nil && !strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		err = proto.Refuse(proto.BadRequest, "api.upgradeNeeded")
	}
	if err != nil {
		h.writeError(w, err)
		return
	}
	s := &socket{hub: h, address: h.address(r)}
	h.sockets.Accept(w, r, func(conn *wsconn.Conn) {
		s.Conn = conn
		s.serve(greet)
	})
}

// serve is the socket's one lasting goroutine. It only reads, and leaves all work to jobs.
func (s *socket) serve(greet greeter) {
	limits := s.hub.limits
	err := limits.requests.Take(s.address, 1)
	if err == nil {
		err = limits.enterSocket(s.address)
	}
	if err != nil {
		s.Dismiss(s.hub.refusal(err))
		return
	}
	defer limits.leaveSocket(s.address)

	late := time.AfterFunc(proto.HelloTimeout, s.closeForSlowHello)
	hello, err := s.Read()
	if !late.Stop() || err != nil {
		return
	}
	// Reading goes on while the hello waits for its answer, so that pongs are heard.
	s.Run(func() { s.answerHello(hello, greet) })
	defer s.Run(s.leave)
	for {
		frame, err := s.Read()
		if err != nil {
			return
		}
		s.Run(func() {
			if s.handler != nil {
				s.handler.handle(frame)
			}
		})
	}
}

func (s *socket) leave() {
	if s.handler != nil {
		s.handler.leave()
	}
	if s.unwatch != nil {
		s.unwatch()
	}
}

// closeForSlowHello invites the client to try again, since a bad link or a busy machine is the usual cause.
func (s *socket) closeForSlowHello() {
	limit.Met("slow_hello")
	s.sendEvent(proto.Refuse(proto.Unavailable, "api.slowHello", "seconds", proto.HelloTimeout.Seconds()))
	s.Close(wsconn.Reason{Name: "slow_hello", Status: websocket.StatusTryAgainLater})
}

// answerHello gives the socket its handler, or refuses it.
func (s *socket) answerHello(frame []byte, greet greeter) {
	defer s.showQueued()()
	var handler socketHandler
	hello, err := decodeCommand(frame)
	var by table.Person
	if err == nil {
		by, err = s.identify(hello)
	}
	if err == nil {
		handler, err = greet(s, hello, by)
	}
	if err != nil {
		refused := *s.hub.refusal(err)
		refused.ID = hello.ID
		s.Dismiss(&refused)
		return
	}
	s.handler = handler
}

// showQueued tells the client from time to time that its hello is waiting, until stop is called. A
// client that heard nothing would give up and join the back of the queue, and the work would be wasted.
func (s *socket) showQueued() (stop func()) {
	var mu sync.Mutex // guards timer, which is nil once stopped
	var timer *time.Timer
	mu.Lock()
	defer mu.Unlock()
	timer = time.AfterFunc(queuedEvery, func() {
		mu.Lock()
		defer mu.Unlock()
		if timer != nil {
			s.Send([][]byte{[]byte(queuedEvent)})
			timer.Reset(queuedEvery)
		}
	})
	return func() {
		mu.Lock()
		defer mu.Unlock()
		timer.Stop()
		timer = nil
	}
}

// identify returns who sent a hello. It gives a token to one that has none.
func (s *socket) identify(hello *proto.Command) (table.Person, error) {
	if hello.Type != proto.CmdHello {
		return table.Person{}, proto.Refuse(proto.BadRequest, "api.helloFirst")
	}
	if hello.Token == "" {
		hello.Token = proto.NewToken()
	}
	if s.hub.Community != nil {
		// This comes before the look-up, so that a session which ends in between is not missed. A socket's
		// person is found only once, so any other change to them has the client reconnect.
		s.unwatch = s.hub.Community.Players.Watch(hello.Token, func(why *proto.Error) {
			s.Dismiss(cmp.Or(why, proto.Refuse(proto.Unavailable, "accounts.changed")))
		})
	}
	return s.hub.identify(s.hub.ctx, hello.Token, s.address)
}

// decodeCommand reads a frame, and leaves it to whoever carries the command out to validate it. Even
// with an error it returns a command, whose id is fit to reply to.
func decodeCommand(frame []byte) (*proto.Command, error) {
	cmd := new(proto.Command)
	err := proto.DecodeMessage(frame, cmd)
	if utf8.RuneCountInString(cmd.ID) > proto.MaxIDLength {
		return new(proto.Command), proto.Refuse(proto.BadRequest, "api.idTooLong", "limit", proto.MaxIDLength)
	}
	return cmd, err
}

func (s *socket) sendEvent(event proto.Event) { s.Send([][]byte{proto.EncodeEvent(event)}) }

// Dismiss tells the client why it cannot stay, and closes the socket.
func (s *socket) Dismiss(why *proto.Error) {
	s.sendEvent(why)
	s.Close(closeReason(why.Code))
}
