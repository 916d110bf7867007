package rooms

import (
	"github.com/doublecross/doublecross/internal/limit"
	"github.com/doublecross/doublecross/proto"
)

// acquire returns this node's copy of a room, which stays in memory until it is released.
func (s *Service) acquire(code string) *room {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.rooms[code]
	if r == nil {
		r = newRoom(s, code)
		s.rooms[code] = r
		roomsHeld.Inc()
	}
	r.holds++
	return r
}

func (s *Service) release(r *room) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if r.holds--; r.holds > 0 {
		return
	}
	delete(s.rooms, r.code)
	roomsHeld.Dec()
	if r.timer != nil {
		r.timer.Stop() // from here on, the store's index of due rooms wakes it
	}
	if r.subscribed {
		s.store.Unsubscribe(r.code)
	}
}

// withRoom is [room.run] on the room with a code.
func (s *Service) withRoom(code string, work func(*room, arrival) error) error {
	r := s.acquire(code)
	defer s.release(r)
	return r.run(func(since arrival) error { return work(r, since) })
}

// subscribe has the store send notices of a room for as long as it is in memory.
func (s *Service) subscribe(r *room) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !r.subscribed {
		r.subscribed = true
		s.store.Subscribe(r.code)
	}
}

const everyShard = -1

func (s *Service) subscribedRooms(shard int) (rooms []*room) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, r := range s.rooms {
		if r.subscribed && (shard == everyShard || shard == r.shard) {
			rooms = append(rooms, r)
		}
	}
	return rooms
}

// checkCapacity refuses to bring one more room into a full node. code is "" for a new room.
func (s *Service) checkCapacity(code string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if most := s.config.MaxRooms; most > 0 && len(s.rooms) >= most && s.rooms[code] == nil {
		limit.Met("rooms_per_node")
		return proto.Refuse(proto.RateLimited, "rooms.too_many_rooms", "limit", most)
	}
	return nil
}
