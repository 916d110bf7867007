package rooms

import (
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/doublecross/doublecross/internal/limit"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// room is this node's copy of a room, with the members who are connected to it here.
type room struct {
	service *Service
	code    string
	shard   int

	// Guarded by service.mu.
	holds      int // how many are using the room; at 0 it leaves memory
	subscribed bool
	inbox      inbox
	working    bool // a goroutine is emptying the inbox

	// Safe for concurrent use.
	audience   audience
	joinQueues [priorities]sync.Mutex // held by the member who is next to join or leave
	seen       atomic.Pointer[seen]
	reads      atomic.Uint64 // how many reads of the log have been started

	// mu is held throughout a command, calls to the store included.
	mu           sync.Mutex
	table        table.Table
	mark         store.Mark // how much of the store the copy has read
	lastWholeSeq int64      // the Seq of the latest entry that is a whole room
	lastRead     readResult
	caller       *table.Person // whose request is being carried out, if anyone's
	bill         limit.Bill    // what the change that is being decided costs, until it is stored
	playsBots    bool          // this node stored the latest entry or claimed the room, so it makes the next bot move
	chat         []chatLine
	sentMoves    []table.SentMove // the latest that came with an id but no epoch
	presence     presence
	shown        shown
	dismissals   []dismissal   // to be carried out after the next delivery
	keptUntil    time.Time     // the store has lost the room if it lacks it before then
	failedMove   table.Lockout // of the player whose move the store last refused
	deadline     store.Time    // until then, the table has nothing to do by itself
	retry        bool          // the store failed, so the copy may be behind or have work left
	pinned       bool          // the room holds itself in memory
	timer        *time.Timer
	wakeAt       store.Time // when timer fires, or store.Never
	bot          *botMove   // the move that a bot is thinking about, if any
}

type dismissal struct {
	member *Member
	why    error
}

func newRoom(s *Service, code string) *room {
	r := &room{service: s, code: code, shard: store.ShardOf(code), wakeAt: store.Never}
	r.audience.init(s.spawn)
	r.seen.Store(&seen{})
	return r
}

// run does a piece of work on the room, and then delivers the events that it caused. The caller holds
// the room in memory.
func (r *room) run(work func(arrival) error) error {
	return r.runSince(r.arrive(), work)
}

func (r *room) runSince(since arrival, work func(arrival) error) error {
	dismissals, err := r.workAndSchedule(since, work)
	r.deliver(nil, nil, dismissals)
	return err
}

// workAndSchedule does a piece of work under the room's lock, and then sets going what comes next: a
// bot's move, and the room's timer. It returns the members who are to be sent away.
func (r *room) workAndSchedule(since arrival, work func(arrival) error) (dismissals []dismissal, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	err = work(since)
	r.bill.Refund()
	if r.table.Loaded() {
		r.schedule()
	}
	if seen := r.seen.Load(); seen.mark != r.mark || !slices.Equal(seen.peers, r.presence.peers) {
		r.publishSeen()
	}
	dismissals, r.dismissals, r.caller = r.dismissals, nil, nil
	return dismissals, err
}

// deliver writes to the sockets, outside the room's lock: new events, then a reply to one member if
// there is one, and then dismissals.
func (r *room) deliver(to *Member, reply []byte, dismissals []dismissal) {
	r.audience.flush(to, reply)
	for _, d := range dismissals {
		d.member.dismiss(d.why)
	}
}

func (r *room) clock() *shardClock { return &r.service.shards[r.shard] }

func (r *room) world(now store.Time) table.World {
	return table.World{
		Now: now, Wall: time.Now(), Presence: r.presence.all, Perm: rand.Perm, NewID: newID, AdmitBots: r.admitBots,
	}
}

// estimatedWorld is good enough for showing the room, but not for changing it.
func (r *room) estimatedWorld() table.World {
	now, _ := r.clock().estimate()
	return r.world(now)
}

// view returns the room as clients see it, with what the server adds to every room.
func (r *room) view(w table.World) *proto.Room {
	view, options := r.table.View(r.code, w, r.spectators()), &r.service.config
	if options.ChatOff {
		view.Chat = proto.ChatOff
	}
	for i, seat := range view.Seats {
		if view.Rated && seat.Bot != "" && options.BotRating != nil {
			view.Seats[i].Rating = options.BotRating(seat.Bot)
		}
	}
	return view
}
