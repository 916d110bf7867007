package rooms

import (
	"errors"
	"sync"
	"sync/atomic"

	"github.com/doublecross/doublecross/proto"
)

// recipients is a set of kinds of member.
type recipients uint8

const (
	toPlayers recipients = 1 << iota
	toSpectators
	toObservers

	toPeople = toPlayers | toSpectators
	toAll    = toPeople | toObservers
)

// frame is an event, encoded once. A room's frames form a linked list, in which each member has a
// place. So sending costs the same however many listen, and frames that all have passed are garbage.
// The last frame is blank. data and to are set before next, so a reader that sees next may read them.
type frame struct {
	data []byte
	each func(*Member) []byte // if set, it stands for data
	to   recipients
	next atomic.Pointer[frame]
}

func (f *frame) dataFor(m *Member, role recipients) []byte {
	switch {
	case f.to&role == 0:
		return nil
	case f.each != nil:
		return f.each(m)
	default:
		return f.data
	}
}

func (m *Member) role() recipients {
	switch {
	case m.observer:
		return toObservers
	case m.seated.Load():
		return toPlayers
	default:
		return toSpectators
	}
}

func (m *Member) startDelivery(welcome []byte, next *frame) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.conn.Send([][]byte{welcome})
	m.next = next
}

// stopDelivery reports whether delivery was under way.
func (m *Member) stopDelivery() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	begun := m.next != nil
	m.next = nil
	return begun
}

func (m *Member) dismiss(why error) {
	m.deliver(nil)
	if refused, ok := errors.AsType[*proto.Error](why); ok && m.stopDelivery() {
		m.conn.Dismiss(refused)
	}
}

var frameLists = sync.Pool{New: func() any { return new([][]byte) }}

// deliver sends the frames that the member has not had, and then a reply, if any.
func (m *Member) deliver(reply []byte) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.next == nil || reply == nil && m.next.next.Load() == nil {
		return
	}
	frames, _ := frameLists.Get().(*[][]byte)
	role := m.role()
	for after := m.next.next.Load(); after != nil; after = after.next.Load() {
		if data := m.next.dataFor(m, role); data != nil {
			*frames = append(*frames, data)
		}
		m.next = after
	}
	if reply != nil {
		*frames = append(*frames, reply)
	}
	if len(*frames) > 0 {
		m.conn.Send(*frames)
	}
	clear(*frames)
	*frames = (*frames)[:0]
	frameLists.Put(frames)
}
