package wsconn

import (
	"io"
	"net"
	"runtime"
	"slices"
	"testing"
	"testing/synctest"

	"github.com/coder/websocket"

	"github.com/doublecross/doublecross/internal/test/testkit"
)

func largeFrames(count int) [][]byte {
	return slices.Repeat([][]byte{make([]byte, 30<<10)}, count)
}

func (b *backlogBudget) used() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.total
}

func TestNothingFollowsACloseFrame(t *testing.T) {
	near, far := net.Pipe()
	var out outbox
	out.init(near, newBacklogBudget(maxNodeBacklog))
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

func TestABurstIsNotCopiedForAReaderWhoHasStopped(t *testing.T) {
	s := overTCP(t)
	client, conn := s.connect()
	burst := largeFrames(2000) // far more than the kernel takes

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	conn.Send(burst)
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > maxBacklog {
		t.Errorf("sending allocated %d bytes", allocated)
	}
	_, status := readToEnd(client)
	equal(t, "close status", status, websocket.StatusTryAgainLater)
	testkit.Eventually(t, "the budget to be free", func() bool { return s.server.budget.used() == 0 })
}

func TestAReaderMayFallBehindUpToTheLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client, conn := overPipes(t, nil).connect()
		for range 3 {
			for range 16 {
				conn.Send(largeFrames(1))
			}
			for range 16 {
				_, _, err := client.Read(t.Context())
				noError(t, err)
			}
			synctest.Wait()
		}
		for range 18 {
			conn.Send(largeFrames(1))
		}
		messages, status := readToEnd(client)
		equal(t, "the message under way, and then the close", []any{messages, status}, []any{1, websocket.StatusTryAgainLater})
	})
}

func TestThoseFurthestBehindPayForAFullNode(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := overPipes(t, nil)
		slow, toSlow := s.connect()
		for range 100 { // 48 MiB in all
			_, stalled := s.connect()
			stalled.Send(largeFrames(16))
			if used := s.server.budget.used(); used > maxNodeBacklog {
				t.Fatalf("the backlogs take %d bytes", used)
			}
		}
		for s.server.budget.used() < maxNodeBacklog-64<<10 {
			_, stalled := s.connect()
			stalled.Send(largeFrames(1))
		}
		synctest.Wait()
		open := s.server.Len()

		toSlow.Send(largeFrames(4))
		synctest.Wait()
		equal(t, "connections that were cut to make room", open-s.server.Len(), 1)
		toSlow.Close(shuttingDown)
		messages, status := readToEnd(slow)
		equal(t, "what the slow reader got", []any{messages, status}, []any{4, websocket.StatusGoingAway})
	})
}
