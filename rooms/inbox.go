package rooms

import (
	"strings"

	"github.com/doublecross/doublecross/rooms/internal/store"
)

// maxNotices bounds an inbox. Beyond it the room reads its log instead.
const maxNotices = 64

// inbox is what a room has been told while it was busy. Posting to it never waits for the room.
type inbox struct {
	notices []store.Notice
	reread  bool // the store may hold something that the copy lacks
	resumed bool // with reread: an outage has ended, during which the members' countdowns ran on
	claimed bool // the room was due, and this node is to see to it
	woken   bool // the room's timer fired
}

func (in *inbox) empty() bool { return len(in.notices) == 0 && !in.reread && !in.claimed && !in.woken }

// receiveNotice passes another node's pub/sub message to the room or the topic that it is about.
func (s *Service) receiveNotice(h store.Notice) {
	if strings.HasPrefix(h.Room, topicPrefix) {
		s.topics.changed(h.Room)
		return
	}
	s.mu.Lock()
	r := s.rooms[h.Room]
	s.mu.Unlock()
	if r == nil {
		return
	}
	r.post(func(in *inbox) {
		if h.Entry.Seq == 0 || len(in.notices) == maxNotices {
			in.reread = true
		} else {
			in.notices = append(in.notices, h)
		}
	})
}

// post adds to the inbox of a room that is still in memory, and sees that it is worked through.
func (r *room) post(add func(*inbox)) {
	s := r.service
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed || r.holds == 0 {
		return
	}
	add(&r.inbox)
	if !r.working {
		r.working = true
		r.holds++
		s.tasks.Go(r.emptyInbox)
	}
}

func (r *room) emptyInbox() {
	defer r.service.release(r)
	for {
		r.service.mu.Lock()
		in := r.inbox
		r.inbox, r.working = inbox{}, !in.empty()
		r.service.mu.Unlock()
		if in.empty() {
			return
		}
		err := r.run(func(since arrival) error {
			err := r.handle(since, in)
			r.noteFailure(err)
			return err
		})
		_ = r.service.refusal(r.code, err) // nobody to tell, but it is counted and logged
	}
}

func (r *room) handle(since arrival, in inbox) error {
	if in.woken {
		r.wakeAt = store.Never
	}
	reread := in.reread || in.claimed || r.retry && in.woken
	now, _ := r.clock().estimate()
	for _, h := range in.notices {
		if h.Parent == r.mark.Head && r.table.Loaded() {
			if err := r.follow(h.Entry); err != nil {
				return unreadable(err)
			}
		} else if h.Entry.Head != r.mark.Head {
			reread = true
		}
	}
	if reread {
		r.retry, r.mark.Revision = false, store.Unknown
		if err := r.catchUp(r.arrive()); err != nil {
			return err
		}
	}
	if !r.table.Loaded() {
		return nil
	}
	if err := r.publishPresence(now); err != nil {
		return err
	}
	w, err := r.settle(since)
	if err != nil {
		return err
	}
	if in.resumed && r.table.TimeUp() != store.Never {
		r.sendRoom(w)
	}
	if !in.claimed {
		return nil
	}
	r.playsBots = true
	due := r.table.Due(w, r.service.botGrace())
	if due <= w.Now {
		return nil // the claim stands until the bot has moved
	}
	return r.service.store.Reschedule(uncancelled, r.code, r.mark.Head, due)
}
