package client_test

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"go.uber.org/goleak"

	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func deadline(t *testing.T) context.Context {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	t.Cleanup(cancel)
	return ctx
}

// peer is the server's end of one socket, which a test drives by hand to stage faults.
type peer struct {
	t      *testing.T
	socket *websocket.Conn
}

// stage is a server that hands each socket to the test.
type stage struct {
	*httptest.Server
	sockets chan *websocket.Conn
}

func newStage(t *testing.T) *stage {
	t.Helper()
	s := &stage{sockets: make(chan *websocket.Conn, 64)}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if socket, err := websocket.Accept(w, r, nil); err == nil {
			s.sockets <- socket
		}
	}))
	t.Cleanup(func() {
		s.Close()
		for len(s.sockets) > 0 {
			_ = (<-s.sockets).CloseNow()
		}
	})
	return s
}

// accept waits for the next socket and its hello.
func (s *stage) accept(t *testing.T) (peer, proto.Command) {
	t.Helper()
	select {
	case socket := <-s.sockets:
		t.Cleanup(func() { _ = socket.CloseNow() })
		p := peer{t, socket}
		return p, p.expect(proto.CmdHello)
	case <-deadline(t).Done():
		t.Fatal("the client did not connect")
		return peer{}, proto.Command{}
	}
}

func (s *stage) welcome(t *testing.T, room proto.Room) peer {
	t.Helper()
	p, _ := s.accept(t)
	p.send(&proto.Welcome{Room: room})
	return p
}

// join runs Join while the test plays the server, and returns a function that waits for it.
func join(t *testing.T, c *client.Client, hooks client.Hooks) func() (*client.Conn, error) {
	t.Helper()
	var conn *client.Conn
	ctx, result := deadline(t), make(chan error, 1)
	go func() {
		var err error
		conn, err = c.Join(ctx, "K7QM2X4P", hooks)
		result <- err
	}()
	return func() (*client.Conn, error) {
		err := <-result
		if err == nil {
			t.Cleanup(conn.Close)
		}
		return conn, err
	}
}

func (s *stage) connect(t *testing.T, options client.Options, hooks client.Hooks) (*client.Conn, peer) {
	t.Helper()
	joined := join(t, client.New(s.URL, options), hooks)
	p := s.welcome(t, emptyRoom(1))
	conn, err := joined()
	if err != nil {
		t.Fatal(err)
	}
	return conn, p
}

func (p peer) expect(want proto.CommandType) (command proto.Command) {
	p.t.Helper()
	_, frame, err := p.socket.Read(deadline(p.t))
	if err == nil {
		err = json.Unmarshal(frame, &command)
	}
	if err != nil || command.Type != want {
		p.t.Fatalf("got %s, %v; want a %s command", frame, err, want)
	}
	return command
}

func (p peer) send(event proto.Event) {
	p.t.Helper()
	if err := p.socket.Write(deadline(p.t), websocket.MessageText, proto.EncodeEvent(event)); err != nil {
		p.t.Fatal(err)
	}
}

func emptyRoom(side int) proto.Room {
	return proto.Room{
		Options: proto.Options{Cols: side, Rows: side}, Status: proto.Playing, Game: 1,
		Seats: make([]proto.Seat, 2), Owners: slices.Repeat([]int{-1}, side*side), Scores: []int{0, 0},
	}
}

func codeOf(err error) proto.ErrorCode {
	if refusal, ok := errors.AsType[*proto.Error](err); ok {
		return refusal.Code
	}
	return ""
}

func TestCommandsKeepTheirOrderAndIDsThroughFaults(t *testing.T) {
	s := newStage(t)
	conn, p := s.connect(t, client.Options{}, client.Hooks{})
	first := conn.Send(proto.Command{Type: proto.CmdChat, Text: "one"})
	second := conn.Send(proto.Command{Type: proto.CmdSit})

	id := p.expect(proto.CmdChat).ID
	p.send(&proto.Error{ID: id, Code: proto.Unavailable})
	if again := p.expect(proto.CmdChat).ID; again != id {
		t.Fatalf("resent after unavailable as %q, want %q", again, id)
	}
	_ = p.socket.CloseNow()
	p = s.welcome(t, emptyRoom(1))
	if again := p.expect(proto.CmdChat).ID; again != id {
		t.Fatalf("resent after reconnecting as %q, want %q", again, id)
	}
	p.send(&proto.OK{ID: id})
	next := p.expect(proto.CmdSit).ID
	p.send(&proto.Error{ID: next, Code: proto.RoomFull})

	if a, b := <-first, <-second; a != nil || codeOf(b) != proto.RoomFull || next == id {
		t.Errorf("replies %v and %v to ids %q and %q; want ok and room_full to different ids", a, b, id, next)
	}
}

func TestRoomFollowsEventsAndAGapResynchronises(t *testing.T) {
	s := newStage(t)
	causes := make(chan error, 8)
	conn, p := s.connect(t, client.Options{}, client.Hooks{Down: func(_ *client.Conn, cause error) { causes <- cause }})
	p.send(&proto.Move{Game: 1, Ply: 0, Edge: 2, Scores: []int{0, 0}, Turn: 1})
	p.send(&proto.Spectators{Count: 3})
	room, err := conn.Wait(deadline(t), func(r *proto.Room) bool { return r.Spectators == 3 })
	if err != nil || !slices.Equal(room.Moves, []int{2}) || room.Turn != 1 {
		t.Fatalf("room = %+v, %v", room, err)
	}

	p.send(&proto.Move{Game: 1, Ply: 2, Edge: 0, Scores: []int{0, 0}})
	large := emptyRoom(50) // its frame is over the library's default read limit
	for edge := range 5000 {
		large.Moves, large.Movers = append(large.Moves, edge), append(large.Movers, 0)
	}
	s.welcome(t, large)
	if _, err := conn.Wait(deadline(t), func(r *proto.Room) bool { return len(r.Moves) == 5000 }); err != nil {
		t.Fatal(err)
	}
	if len(causes) != 1 {
		t.Fatalf("Down was called %d times, want once", len(causes))
	}
	// The fault test knows a gap by these words.
	if cause := <-causes; !strings.Contains(cause.Error(), "out of step") {
		t.Errorf("the cause was %q", cause)
	}
}

func TestASilentLinkIsProbedThenReplacedByAFallback(t *testing.T) {
	s, fallback := newStage(t), newStage(t)
	options := client.Options{Token: proto.NewToken(), Heartbeat: 500 * time.Millisecond, Fallbacks: []string{fallback.URL}}
	_, p := s.connect(t, options, client.Hooks{})
	p.expect(proto.CmdPing)
	if _, hello := fallback.accept(t); hello.Token != options.Token {
		t.Error("came back as another player")
	}
}

func TestANodeWithoutItsStoreIsLeftForAFallback(t *testing.T) {
	s, fallback := newStage(t), newStage(t)
	conn, p := s.connect(t, client.Options{Fallbacks: []string{fallback.URL}, Heartbeat: time.Hour}, client.Hooks{})
	reply := conn.Send(proto.Command{Type: proto.CmdSit})
	var id string
	for range 3 {
		id = p.expect(proto.CmdSit).ID
		p.send(&proto.Error{ID: id, Code: proto.Unavailable})
	}
	p = fallback.welcome(t, emptyRoom(1))
	if again := p.expect(proto.CmdSit).ID; again != id {
		t.Fatalf("resent as %q, want %q", again, id)
	}
	p.send(&proto.OK{ID: id})
	if err := <-reply; err != nil {
		t.Error(err)
	}
}

func TestAFinalCloseEndsEverythingWithItsReason(t *testing.T) {
	s := newStage(t)
	conn, p := s.connect(t, client.Options{}, client.Hooks{})
	reply := conn.Send(proto.Command{Type: proto.CmdSit})
	p.expect(proto.CmdSit)
	p.send(proto.Errorf(proto.Removed, "the host removed you"))
	_ = p.socket.Close(proto.CloseRemoved, "")

	_, waitErr := conn.Wait(deadline(t), func(*proto.Room) bool { return false })
	for _, err := range []error{waitErr, <-reply, conn.Err(), conn.Do(deadline(t), proto.Command{Type: proto.CmdPing})} {
		if codeOf(err) != proto.Removed {
			t.Errorf("got %v, want the removal", err)
		}
	}
}

func TestJoinReportsAnUnknownRoom(t *testing.T) {
	s := newStage(t)
	joined := join(t, client.New(s.URL, client.Options{}), client.Hooks{})
	p, _ := s.accept(t)
	p.send(proto.Errorf(proto.NotFound, "no such room"))
	_ = p.socket.Close(proto.CloseNotFound, "")
	if _, err := joined(); codeOf(err) != proto.NotFound {
		t.Errorf("got %v, want not_found", err)
	}
}

func TestCommandsThatCouldGetNoReplyAreRefusedAtOnce(t *testing.T) {
	conn, _ := newStage(t).connect(t, client.Options{}, client.Hooks{})
	huge := proto.Command{Type: proto.CmdReorder, Order: make([]int, proto.MaxFrameBytes)}
	if err := conn.Do(deadline(t), huge); codeOf(err) != proto.TooLarge {
		t.Errorf("an oversized command got %v", err)
	}
	if err := conn.Do(deadline(t), proto.Command{Type: proto.CmdMove}); codeOf(err) != proto.BadRequest {
		t.Errorf("a move without fields got %v", err)
	}
}

func TestAURLWithNoSchemeIsRefusedAtOnce(t *testing.T) {
	c := client.New("localhost:0", client.Options{})
	_, joinErr := c.Join(deadline(t), "K7QM2X4P", client.Hooks{Down: func(*client.Conn, error) { t.Error("it was tried again") }})
	_, callErr := c.Info(deadline(t))
	for _, err := range []error{joinErr, callErr} {
		if err == nil || !strings.Contains(err.Error(), "starts with http://") {
			t.Errorf("got %v, want the remedy", err)
		}
	}
}
