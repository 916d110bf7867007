package hub

import (
	"bufio"
	"net"
	"net/http"
	"strings"

	"github.com/coder/websocket"

	"github.com/doublecross/doublecross/internal/metrics"
	"github.com/doublecross/doublecross/proto"
)

// socketBuffer replaces net/http's 4 KiB each way. A move is shorter, and most sockets are idle.
// It must hold a control frame, of up to 127 bytes, so that no message can land in the middle of one.
const socketBuffer = 128

// accept opens a room's WebSocket. A page cannot see why a handshake failed, so the socket is
// accepted even if it is then refused. The handler returns at once, which frees net/http's buffers
// and its large stack.
func (h *Hub) accept(w http.ResponseWriter, r *http.Request) {
	err := h.checkOrigin(w, r)
	if err == nil && !strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		err = proto.Errorf(proto.BadRequest, "this route is a WebSocket: a proxy must pass on the Upgrade header")
	}
	if err != nil {
		h.writeError(w, err)
		return
	}
	s := &socket{hub: h, address: h.address(r)}
	s.ws, err = websocket.Accept(hijacker{w, &s.out}, r, &websocket.AcceptOptions{InsecureSkipVerify: true}) // checked above
	if err != nil {
		return // Accept has answered
	}
	s.ws.SetReadLimit(proto.MaxFrameBytes)
	s.hear()
	code := strings.Clone(r.PathValue("code")) // or it would keep the whole request line

	h.mu.Lock()
	defer h.mu.Unlock()
	if h.closed {
		s.out.cut()
		return
	}
	h.sockets[s] = struct{}{}
	metrics.Connections.Inc()
	h.tasks.Go(func() {
		s.serve(code)
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(h.sockets, s)
		metrics.Connections.Dec()
	})
}

// hijacker puts a socket's outbox between the library and the network.
type hijacker struct {
	http.ResponseWriter
	out *outbox
}

func (h hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	h.out.init(conn)
	reader := buffers.Reader
	if reader.Buffered() == 0 {
		reader = bufio.NewReaderSize(conn, socketBuffer)
	}
	return h.out, bufio.NewReadWriter(reader, bufio.NewWriterSize(h.out, socketBuffer)), nil
}
