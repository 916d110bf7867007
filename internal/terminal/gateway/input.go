package gateway

import (
	"context"
	"fmt"
	"io"
	"sync/atomic"

	tea "charm.land/bubbletea/v2"
	"golang.org/x/time/rate"
)

const (
	// Each key draws a screen, so those beyond this rate wait.
	eventsPerSecond, eventsAtOnce = 100, 500
	// maxPasteBytes is how much may arrive without amounting to a key, a click or a paste.
	maxPasteBytes = 64 << 10
	// So many chunks of input may wait for the screen.
	chunkBytes, chunksWaiting = 256, 512
)

var errTooMuch = fmt.Errorf("more than %d KiB was pasted at once", maxPasteBytes>>10)

// readKeys takes a visitor's input as it comes, since the protocol would let megabytes of it wait.
func (s *session) readKeys() {
	defer close(s.keys)
	for chunk := make([]byte, chunkBytes); ; {
		n, err := s.Read(chunk)
		if err != nil {
			return
		}
		select {
		case s.keys <- string(chunk[:n]):
		default:
			s.end(errTooMuch)
		}
	}
}

// input bounds what a visitor's keyboard can cost.
type input struct {
	session *session
	window  window
	events  *rate.Limiter
	unread  string
	unused  atomic.Int64 // bytes since the last event
}

func (in *input) Read(p []byte) (int, error) {
	if in.unread == "" {
		in.unread = <-in.session.keys
	}
	n := copy(p, in.unread)
	if in.unread = in.unread[n:]; in.unused.Add(int64(n)) > maxPasteBytes {
		in.session.end(errTooMuch)
		n = 0
	}
	if n == 0 {
		return 0, io.EOF
	}
	return n, nil
}

// filter sees each message before the screen does, and calls active for each that a person caused.
func (in *input) filter(ctx context.Context, message tea.Msg, active func()) tea.Msg {
	switch m := message.(type) {
	case func(): // the screen's own
		return message
	case tea.WindowSizeMsg: // a terminal can also report its size among the keys
		message = in.window.fit(m)
	case tea.KeyMsg, tea.MouseMsg, tea.PasteMsg:
		in.unused.Store(0)
		active()
	}
	if _, hovering := message.(tea.MouseMotionMsg); hovering && in.events.Tokens() < 1 {
		return nil
	}
	_ = in.events.Wait(ctx) // it fails only when the visit is over
	return message
}
