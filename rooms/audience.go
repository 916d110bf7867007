package rooms

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/doublecross/doublecross/proto"
)

// In a crowded room, spectators' frames linger, so that each write to a socket carries several.
const (
	crowd  = 50
	linger = 50 * time.Millisecond
)

// frame is an event, encoded once. A room's frames form a chain, along which each member has come
// some way. So sending costs the same however many listen, and frames that all have passed are garbage.
// The chain ends in a blank, which the next event fills: a frame has data once it has a next.
type frame struct {
	data []byte
	next atomic.Pointer[frame]
}

// audience is a room's members on this node. Whoever changed the room delivers to the players;
// the spectators are served by a goroutine of their own, which nobody waits for.
type audience struct {
	spawn func(func())

	mu       sync.Mutex
	last     *frame
	members  []*Member
	players  []*Member // the members who hold a seat; replaced, never changed
	unsent   bool      // there are frames since the last flush
	touring  bool      // the spectators' goroutine is running
	tourOwed bool      // and is to go round again
}

func (a *audience) init(spawn func(func())) { a.spawn, a.last = spawn, &frame{} }

// send adds an event, which members get at the next flush.
func (a *audience) send(event proto.Event) {
	data, blank := proto.EncodeEvent(event), &frame{}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.last.data = data
	a.last.next.Store(blank)
	a.last, a.unsent = blank, true
}

// flush delivers what was sent, and then a reply to one member, if any. It never blocks.
func (a *audience) flush(to *Member, reply []byte) {
	a.mu.Lock()
	var players []*Member
	startTour := false
	if a.unsent {
		players, a.unsent = a.players, false
		if len(a.members) > len(a.players) {
			startTour, a.touring, a.tourOwed = !a.touring, true, true
		}
	}
	a.mu.Unlock()

	if to != nil {
		to.deliver(reply)
	}
	for _, m := range players {
		m.deliver(nil)
	}
	if startTour {
		a.spawn(a.tour)
	}
}

// tour delivers to every member until there is nothing new.
func (a *audience) tour() {
	var members []*Member
	for {
		a.mu.Lock()
		a.touring, a.tourOwed = a.tourOwed, false
		if !a.touring {
			a.mu.Unlock()
			return
		}
		members = append(members[:0], a.members...)
		a.mu.Unlock()

		for _, m := range members {
			m.deliver(nil)
		}
		if len(members) >= crowd {
			time.Sleep(linger) // in full: the longer a round takes, the more it pays to make fewer
		}
	}
}

// add lets a member in. It hears nothing until it is welcomed.
func (a *audience) add(m *Member, seated bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.members = append(a.members, m)
	if seated {
		a.players = append(slices.Clip(a.players), m)
	}
}

// welcome gives a member its first frame, and its place on the chain.
func (a *audience) welcome(m *Member, event *proto.Welcome) {
	a.mu.Lock()
	last := a.last
	a.mu.Unlock()
	m.begin(proto.EncodeEvent(event), last)
}

func (a *audience) remove(m *Member) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if i := slices.Index(a.members, m); i >= 0 {
		a.members = slices.Delete(a.members, i, i+1)
	}
	if i := slices.Index(a.players, m); i >= 0 {
		a.players = slices.Concat(a.players[:i], a.players[i+1:])
	}
}

// classify sorts the members into players and spectators.
func (a *audience) classify(seated func(player string) bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.players = nil
	for _, m := range a.members {
		if seated(m.actor.Player) {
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
	return slices.ContainsFunc(a.members, func(m *Member) bool { return m.actor.Player == player })
}

func (a *audience) listening() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return len(a.members) > 0
}

func (a *audience) watchers() int {
	a.mu.Lock()
	defer a.mu.Unlock()
	return len(a.members) - len(a.players)
}
