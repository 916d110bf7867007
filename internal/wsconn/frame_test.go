package wsconn

import (
	"bytes"
	"net"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/coder/websocket"
)

func TestAClientReadsEveryLengthOfMessage(t *testing.T) {
	var messages [][]byte
	for i, size := range []int{0, 1, 125, 126, 127, 65_535, 65_536, 1} {
		messages = append(messages, bytes.Repeat([]byte{'a' + byte(i)}, size))
	}
	for name, s := range map[string]*site{"written at once": overTCP(t), "through the backlog": overPipes(t, nil)} {
		client, conn := s.connect()
		conn.Send(messages)
		conn.Close(shuttingDown)
		for _, want := range messages {
			kind, got, err := client.Read(t.Context())
			noError(t, err)
			equal(t, name, []any{kind, bytes.Equal(got, want)}, []any{websocket.MessageText, true})
		}
		more, status := readToEnd(client)
		equal(t, name, []any{more, status}, []any{0, websocket.StatusGoingAway})
	}
}

// recorder keeps each write to a connection.
type recorder struct {
	net.Conn
	mu     sync.Mutex
	writes []string
}

func (r *recorder) Write(p []byte) (int, error) {
	r.mu.Lock()
	r.writes = append(r.writes, string(p))
	r.mu.Unlock()
	return r.Conn.Write(p)
}

// The outbox puts messages between the library's writes. If the library wrote a control frame in
// parts, a message could land inside it. Over a pipe, each of those writes reaches the recorder as it was.
func TestTheLibraryWritesEachControlFrameWhole(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		link := new(recorder)
		s := overPipes(t, func(conn net.Conn) net.Conn { link.Conn = conn; return link })
		client, conn := s.connect()
		var reading sync.WaitGroup
		reading.Go(func() { readToEnd(client) })

		noError(t, client.Ping(t.Context()))
		longest := strings.Repeat("x", 123)
		conn.Close(Reason{longest, websocket.StatusGoingAway})
		reading.Wait()
		synctest.Wait()

		link.mu.Lock()
		defer link.mu.Unlock()
		equal(t, "the writes after the handshake", link.writes[1:], []string{"\x8a\x011", "\x88\x7d\x03\xe9" + longest})
	})
}
