package wsconn

import (
	"context"
	"net"
	"net/http"
	"reflect"
	"sync"
	"testing"

	"github.com/coder/websocket"
	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func equal(tb testing.TB, what string, got, want any) {
	tb.Helper()
	if !reflect.DeepEqual(got, want) {
		tb.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func noError(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// site is a Server behind net/http. Each of its connections reads until it fails.
type site struct {
	*testing.T
	server   *Server
	client   *http.Client
	accepted chan *Conn
	job      func() // run for each message, if it is set
}

func startSite(t *testing.T, listener net.Listener, dial func() (net.Conn, error)) *site {
	s := &site{T: t, server: NewServer(1024), accepted: make(chan *Conn, 1)}
	s.client = &http.Client{Transport: &http.Transport{
		DialContext: func(context.Context, string, string) (net.Conn, error) { return dial() },
	}}
	web := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.server.Accept(w, r, func(c *Conn) {
			s.accepted <- c
			for err := error(nil); err == nil; {
				if _, err = c.Read(); err == nil && s.job != nil {
					c.Run(s.job)
				}
			}
		})
	})}
	var serving sync.WaitGroup
	serving.Go(func() { _ = web.Serve(listener) })
	t.Cleanup(func() {
		s.server.Shutdown(t.Context()) // which has ended by now
		_ = web.Close()
		serving.Wait()
	})
	return s
}

// overTCP starts a site on a real port.
func overTCP(t *testing.T) *site {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	noError(t, err)
	return startSite(t, listener, func() (net.Conn, error) { return net.Dial("tcp", listener.Addr().String()) })
}

// overPipes starts a site whose links have no buffers at all, and work in fake time. The server's
// end of each goes through wrap, if there is one.
func overPipes(t *testing.T, wrap func(net.Conn) net.Conn) *site {
	listener := &pipeListener{conns: make(chan net.Conn)}
	return startSite(t, listener, func() (net.Conn, error) {
		near, far := net.Pipe()
		if wrap != nil {
			far = wrap(far)
		}
		listener.conns <- far
		return near, nil
	})
}

type pipeListener struct {
	conns chan net.Conn
	once  sync.Once
}

func (l *pipeListener) Accept() (net.Conn, error) {
	if conn, ok := <-l.conns; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (l *pipeListener) Close() error {
	l.once.Do(func() { close(l.conns) })
	return nil
}

func (*pipeListener) Addr() net.Addr { return &net.UnixAddr{Name: "pipe"} }

// connect returns both ends of a new connection. The client reads only when it is told to.
func (s *site) connect() (*websocket.Conn, *Conn) {
	s.Helper()
	client, _, err := websocket.Dial(s.Context(), "ws://localhost/", &websocket.DialOptions{HTTPClient: s.client}) //nolint:bodyclose // Dial owns it
	noError(s, err)
	client.SetReadLimit(-1)
	s.Cleanup(func() { _ = client.CloseNow() })
	return client, <-s.accepted
}

// readToEnd returns the number of messages that a client reads before its close status.
func readToEnd(client *websocket.Conn) (messages int, status websocket.StatusCode) {
	for ; ; messages++ {
		if _, _, err := client.Read(context.Background()); err != nil {
			return messages, websocket.CloseStatus(err)
		}
	}
}
