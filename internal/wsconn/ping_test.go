package wsconn

import (
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"

	"github.com/doublecross/doublecross/proto"
)

func TestASilentLinkIsNoticedBeforeAPlayerIsAway(t *testing.T) {
	awayAfter := time.Duration(proto.DefaultSettings().AwayAfter) * time.Second
	for offset := time.Duration(0); offset < 2*sweepEvery; offset += 700 * time.Millisecond {
		synctest.Test(t, func(t *testing.T) {
			s := overPipes(t, nil)
			client, conn := s.connect()
			time.Sleep(offset)
			noError(t, client.Write(t.Context(), websocket.MessageText, []byte("the last sign of life")))
			time.Sleep(pingAfter + pongTimeout - time.Second)
			equal(t, "still open", []any{s.server.Len(), conn.Silence()}, []any{1, time.Duration(0)})
			time.Sleep(awayAfter - pingAfter - pongTimeout)
			equal(t, "cut", []any{s.server.Len(), conn.Silence()}, []any{0, awayAfter - time.Second})
		})
	}
}

func TestAClientThatAnswersPingsStays(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := overPipes(t, nil)
		client, conn := s.connect()
		var reading sync.WaitGroup
		reading.Go(func() { readToEnd(client) }) // only a client that reads answers pings
		time.Sleep(10*time.Minute + 5*time.Second)
		equal(t, "connections", s.server.Len(), 1)

		noError(t, client.CloseNow())
		reading.Wait()
		synctest.Wait()
		equal(t, "a link that was closed", []any{s.server.Len(), conn.Silence()}, []any{0, time.Duration(0)})
	})
}

func TestAMessageThatWaitsBehindASlowJobDoesNotCutItsLink(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := overPipes(t, nil)
		s.job = func() { time.Sleep(time.Minute) }
		client, conn := s.connect()
		var reading sync.WaitGroup
		reading.Go(func() { readToEnd(client) })
		for _, message := range []string{"a hello that queues", "a command"} {
			noError(t, client.Write(t.Context(), websocket.MessageText, []byte(message)))
		}
		time.Sleep(3 * time.Minute)
		equal(t, "connections, and silence", []any{s.server.Len(), conn.Silence()}, []any{1, time.Duration(0)})
		noError(t, client.CloseNow())
		reading.Wait()
	})
}
