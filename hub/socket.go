package hub

import (
	"context"
	"errors"
	"io"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/doublecross/doublecross/internal/metrics"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms"
)

// socket is one WebSocket. Its one lasting goroutine reads; whoever has something to say writes,
// which the outbox makes safe.
type socket struct {
	hub     *Hub
	address string
	ws      *websocket.Conn
	out     outbox
	busy    sync.WaitGroup // with a job of the crew's

	heard   atomic.Int64 // Unix ms of the latest frame or pong
	pinging atomic.Bool
	dropped atomic.Bool

	mu    sync.Mutex
	ended bool
	tasks sync.WaitGroup // short-lived helpers; added to under mu
}

// farewell is a reason for closing a socket.
type farewell struct {
	name   string // for metrics, and for the close frame
	status websocket.StatusCode
}

var (
	shuttingDown = farewell{"shutting_down", websocket.StatusGoingAway}
	tooSlow      = farewell{"too_slow", websocket.StatusTryAgainLater}

	farewellFor = map[proto.ErrorCode]farewell{
		proto.BadRequest:  {"bad_hello", proto.CloseBadHello},
		proto.Removed:     {"removed", proto.CloseRemoved},
		proto.NotFound:    {"no_such_room", proto.CloseNotFound},
		proto.RateLimited: {"overloaded", websocket.StatusTryAgainLater},
		proto.Unavailable: {"unavailable", websocket.StatusTryAgainLater},
	}
)

func (s *socket) serve(code string) {
	defer s.end()
	err := s.hub.limits.requests.take(s.address)
	if err == nil {
		err = s.hub.limits.connections.enter(s.address)
	}
	if err != nil {
		s.Dismiss(s.hub.refusal(err))
		return
	}
	defer s.hub.limits.connections.leave(s.address)

	late := time.AfterFunc(proto.HelloTimeout, func() {
		metrics.Limited.WithLabelValues("slow_hello").Inc()
		s.Dismiss(proto.Errorf(proto.BadRequest, "no hello came within %v", proto.HelloTimeout))
	})
	hello, err := s.read()
	if !late.Stop() || err != nil {
		return
	}
	var member *rooms.Member
	s.inTurn(func() { member = s.greet(code, hello) })
	if s.busy.Wait(); member == nil {
		return
	}
	defer s.inTurn(member.Leave)
	for {
		frame, err := s.read()
		if err != nil {
			return
		}
		s.inTurn(func() { s.handle(member, frame) })
	}
}

// inTurn hands a job to the crew once the one before it is done.
func (s *socket) inTurn(job func()) {
	s.busy.Wait()
	s.busy.Add(1)
	s.hub.crew.run(func() {
		defer s.busy.Done()
		job()
	})
}

func (s *socket) read() ([]byte, error) {
	// A context that ended would cut the socket with no close frame. Closing it ends the read.
	_, reader, err := s.ws.Reader(context.Background())
	if err != nil {
		return nil, err
	}
	frame := make([]byte, 0, socketBuffer) // io.ReadAll would begin with four times as much
	for err == nil {
		var n int
		frame = slices.Grow(frame, 1)
		n, err = reader.Read(frame[len(frame):cap(frame)])
		frame = frame[:len(frame)+n]
	}
	if errors.Is(err, websocket.ErrMessageTooBig) {
		metrics.Limited.WithLabelValues("frame_size").Inc()
		s.drop(farewell{"frame_too_large", websocket.StatusMessageTooBig})
	}
	if err != io.EOF { //nolint:errorlint // a wrapped EOF is the connection's, not the frame's
		return nil, err
	}
	s.hear()
	return frame, nil
}

// greet answers the first frame by joining the room. It returns nil if the socket is refused.
func (s *socket) greet(code string, frame []byte) (member *rooms.Member) {
	hello, err := decodeCommand(frame)
	if err == nil && hello.Type != proto.CmdHello {
		err = proto.Errorf(proto.BadRequest, `the first message must be {"type":"hello"}`)
	}
	if err == nil {
		err = s.hub.withCode(s.address, code, func(code string) (err error) {
			member, err = s.hub.rooms.Join(code, hello, s)
			return err
		})
	}
	if err != nil {
		refused := s.hub.refusal(err)
		s.Dismiss(&proto.Error{ID: hello.ID, Code: refused.Code, Message: refused.Message})
		return nil
	}
	if hello.ID != "" {
		member.Do(hello) // for its ok
	}
	return member
}

func (s *socket) handle(member *rooms.Member, frame []byte) {
	limits, player := s.hub.limits, member.Player()
	cmd, err := decodeCommand(frame)
	if over := limits.commands.check(player); over != nil {
		member.Refuse(cmd.ID, s.hub.refusal(over))
		return
	}
	if err == nil && cmd.Type == proto.CmdChat {
		err = limits.chat.take(player)
	}
	if err != nil {
		member.Refuse(cmd.ID, s.hub.refusal(err))
	} else if stored := member.Do(cmd); stored && cmd.Type == proto.CmdMove {
		return // the board limits moves that are played: a chain of any length goes at any speed
	}
	limits.commands.charge(player, 1)
}

// Send implements rooms.Conn. However many frames there are, they leave in one write.
func (s *socket) Send(frames [][]byte) {
	if !s.dropped.Load() && s.out.send(frames) > maxBacklog {
		s.drop(tooSlow)
	}
}

// Dismiss implements rooms.Conn.
func (s *socket) Dismiss(why *proto.Error) {
	s.Send([][]byte{proto.EncodeEvent(why)})
	s.drop(farewellFor[why.Code])
}

// drop begins the closing handshake, which can take seconds, and returns at once.
func (s *socket) drop(why farewell) {
	if s.dropped.Swap(true) {
		return
	}
	metrics.Drops.WithLabelValues(why.name).Inc()
	s.spawn(func() { _ = s.ws.Close(why.status, why.name) })
}

// spawn runs a helper that the socket waits for. Once the socket has ended it runs nothing.
func (s *socket) spawn(task func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.ended {
		s.tasks.Go(task)
	}
}

func (s *socket) end() {
	s.busy.Wait()
	s.mu.Lock()
	s.ended = true
	s.mu.Unlock()
	if s.dropped.Swap(true) {
		// The reason for the drop gets some time to arrive.
		defer time.AfterFunc(closeTimeout, s.out.cut).Stop()
	} else {
		_ = s.ws.CloseNow()
	}
	s.tasks.Wait()
	_ = s.out.Close()
}
