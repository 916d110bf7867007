package hub

import (
	"bytes"
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/coder/websocket"

	"github.com/doublecross/doublecross/internal/test/testkit"
)

func TestAClientReadsEveryLengthOfMessage(t *testing.T) {
	var messages [][]byte
	for _, size := range []int{0, 1, 125, 126, 127, 65_535, 65_536, 1} {
		messages = append(messages, bytes.Repeat([]byte("x"), size))
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var out outbox
		ws, err := websocket.Accept(hijacker{w, &out}, r, nil)
		if err != nil {
			t.Error(err)
			return
		}
		out.send(messages)
		_ = ws.Close(websocket.StatusGoingAway, "")
	}))
	defer server.Close()

	ctx, cancel := context.WithTimeout(t.Context(), testkit.Patience)
	defer cancel()
	ws, _, err := websocket.Dial(ctx, server.URL, nil) //nolint:bodyclose // Dial owns it
	noError(t, err)
	ws.SetReadLimit(-1)
	for _, want := range messages {
		kind, got, err := ws.Read(ctx)
		noError(t, err)
		equal(t, "kind and length", []any{kind, len(got)}, []any{websocket.MessageText, len(want)})
	}
	_, _, err = ws.Read(ctx)
	equal(t, "close status", websocket.CloseStatus(err), websocket.StatusGoingAway)
}

func TestNothingFollowsACloseFrame(t *testing.T) {
	near, far := net.Pipe()
	var out outbox
	out.init(near)
	go func() {
		out.send([][]byte{[]byte("before")})
		_, _ = out.Write([]byte("\x88\x00"))
		out.send([][]byte{[]byte("after")})
		_ = out.Close()
	}()
	wire, err := io.ReadAll(far)
	noError(t, err)
	equal(t, "bytes", string(wire), "\x81\x06before\x88\x00")
}
