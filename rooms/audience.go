package rooms

import (
	"slices"
	"sync"
	"time"

	"github.com/doublecross/doublecross/proto"
)

// In a room with many members, the spectators' loop pauses between rounds, so that each write to a
// socket carries several frames.
const (
	manyMembers = 50
	roundPause  = 50 * time.Millisecond
)

// audience is a room's members on this node. Whoever changed the room delivers to the players. The
// others are served by a goroutine of their own, which no command waits for.
type audience struct {
	spawn func(func())

	mu        sync.Mutex
	last      *frame
	members   []*Member
	players   []*Member // the members who hold a seat; replaced, never changed
	observers int
	unsent    bool // there are frames since the last flush
	looping   bool // spectatorLoop is running
	roundOwed bool // and is to go round again
}

func (a *audience) init(spawn func(func())) { a.spawn, a.last = spawn, &frame{} }

// send queues an event, which members get at the next flush.
func (a *audience) send(event proto.Event, to recipients) { a.queue(proto.EncodeEvent(event), nil, to) }

// sendEach is send for an event that differs from member to member. each returns nil for one who gets
// none. It is called as they are delivered to, without the room's lock.
func (a *audience) sendEach(to recipients, each func(*Member) []byte) { a.queue(nil, each, to) }

func (a *audience) queue(data []byte, each func(*Member) []byte, to recipients) {
	blank := &frame{}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.last.data, a.last.each, a.last.to = data, each, to
	a.last.next.Store(blank)
	a.last, a.unsent = blank, true
}

// flush delivers what was sent, and then a reply to one member, if any. It never blocks.
func (a *audience) flush(to *Member, reply []byte) {
	a.mu.Lock()
	var players []*Member
	startLoop := false
	if a.unsent {
		players, a.unsent = a.players, false
		if len(a.members) > len(a.players) {
			startLoop, a.looping, a.roundOwed = !a.looping, true, true
		}
	}
	a.mu.Unlock()

	if to != nil {
		to.deliver(reply)
	}
	for _, m := range players {
		m.deliver(nil)
	}
	if startLoop {
		a.spawn(a.spectatorLoop)
	}
}

// spectatorLoop delivers to every member until there is nothing new.
func (a *audience) spectatorLoop() {
	var members []*Member
	for {
		a.mu.Lock()
		a.looping, a.roundOwed = a.roundOwed, false
		if !a.looping {
			a.mu.Unlock()
			return
		}
		members = append(members[:0], a.members...)
		a.mu.Unlock()

		for _, m := range members {
			m.deliver(nil)
		}
		if len(members) >= manyMembers {
			time.Sleep(roundPause) // in full: the longer a round takes, the more it pays to make fewer
		}
	}
}

// add lets a member in. It hears nothing until it is welcomed.
func (a *audience) add(m *Member, seated bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if m.place != 0 {
		return
	}
	a.members = append(a.members, m)
	m.place = len(a.members)
	if m.seated.Store(seated); seated {
		a.players = append(slices.Clip(a.players), m)
	}
	if m.observer {
		a.observers++
	}
}

// welcome gives a member its first frame, and from then on whatever is sent.
func (a *audience) welcome(m *Member, event *proto.Welcome) {
	a.mu.Lock()
	last := a.last
	a.mu.Unlock()
	m.startDelivery(proto.EncodeEvent(event), last)
}

// remove reports whether the member had been added.
func (a *audience) remove(m *Member) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	if m.place == 0 {
		return false
	}
	last := a.members[len(a.members)-1]
	a.members[m.place-1], last.place = last, m.place
	a.members, m.place = slices.Delete(a.members, len(a.members)-1, len(a.members)), 0
	if i := slices.Index(a.players, m); i >= 0 {
		a.players = slices.Concat(a.players[:i], a.players[i+1:])
	}
	if m.observer {
		a.observers--
	}
	return true
}

// classify sorts the members into players and others.
func (a *audience) classify(seated func(player string) bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.players = nil
	for _, m := range a.members {
		if m.seated.Store(seated(m.person.Player)); m.seated.Load() {
			a.players = append(a.players, m)
		}
	}
}

func (a *audience) everyone() []*Member {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Clone(a.members)
}

func (a *audience) has(player string) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.ContainsFunc(a.members, func(m *Member) bool { return m.person.Player == player })
}

func (a *audience) listening() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return len(a.members) > 0
}

func (a *audience) spectators() int {
	a.mu.Lock()
	defer a.mu.Unlock()
	return len(a.members) - len(a.players) - a.observers
}
