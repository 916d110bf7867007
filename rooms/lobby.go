package rooms

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

const (
	lobbyFreshFor = time.Second
	lobbyNewest   = 200 // rooms that the lobby considers, besides the most watched
	lobbyLength   = 50  // of each of its lists
	// lobbyPatience is how long a room with nobody in it is still offered.
	lobbyPatience = 10 * time.Minute
)

// List returns a page of the public, unfinished rooms, newest first. cursor is "", or the Next of
// the page before.
func (s *Service) List(cursor string, limit int) (*proto.RoomList, error) {
	var after store.Cursor
	if cursor != "" {
		if _, err := fmt.Sscanf(cursor, "%d-%8s", &after.Order, &after.Room); err != nil || after.Order <= 0 {
			return nil, proto.Errorf(proto.BadRequest, "cursor must be the \"next\" of an earlier page")
		}
	}
	if limit < 1 {
		return nil, proto.Errorf(proto.BadRequest, "limit must be a whole number, 1 or more")
	}
	limit = min(limit, proto.MaxPageSize)
	listed, err := s.store.List(uncancelled, after, limit+1)
	if err != nil {
		return nil, s.refusal("", err)
	}
	page := &proto.RoomList{Rooms: []proto.Summary{}}
	if len(listed) > limit {
		listed = listed[:limit]
		page.Next = fmt.Sprintf("%d-%s", listed[limit-1].Order, listed[limit-1].Room)
	}
	for _, one := range listed {
		if summary, ok := s.summarise(one); ok {
			page.Rooms = append(page.Rooms, summary)
		}
	}
	return page, nil
}

// summarise reports false for a room that this release cannot read.
func (s *Service) summarise(listed store.Listed) (proto.Summary, bool) {
	t, err := table.LoadListing(listed.Summary)
	if err != nil {
		return proto.Summary{}, false
	}
	var w table.World
	w.Now, _ = s.shards[store.ShardOf(listed.Room)].estimate()
	spectators := 0
	for _, one := range listed.Presence {
		seen, watchers, err := sightings(one)
		if err != nil {
			return proto.Summary{}, false
		}
		w.Presence = append(w.Presence, seen...)
		spectators += watchers
	}
	return t.Summary(listed.Room, w, spectators), true
}

// lobbyCache lets any number of people watch the lobby for one reading of the store a second.
type lobbyCache struct {
	mu    sync.Mutex
	lobby *proto.Lobby
	err   error
	read  time.Time
}

// Lobby returns the public rooms where something is going on, as of at most a second ago. The
// result is shared: do not change it.
func (s *Service) Lobby() (*proto.Lobby, error) {
	c := &s.lobby
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.read) >= lobbyFreshFor {
		c.lobby, c.err = s.readLobby()
		c.read = time.Now()
	}
	return c.lobby, s.refusal("", c.err)
}

func (s *Service) readLobby() (*proto.Lobby, error) {
	listed, err := s.store.List(uncancelled, store.Cursor{}, lobbyNewest)
	if err != nil {
		return nil, err
	}
	watched, err := s.store.MostWatched(uncancelled, lobbyLength)
	if err != nil {
		return nil, err
	}
	lobby := &proto.Lobby{Open: []proto.Summary{}, Playing: []proto.Summary{}}
	seen := map[string]bool{}
	for _, one := range append(listed, watched...) {
		room, ok := s.summarise(one)
		if !ok || seen[room.Code] {
			continue
		}
		seen[room.Code] = true
		someoneHere := slices.ContainsFunc(room.Seats, func(s proto.Seat) bool { return s.Connected })
		botsAlone := !slices.ContainsFunc(room.Seats, func(s proto.Seat) bool { return s.Player != "" && !s.Resigned })
		young := time.Since(time.UnixMicro(one.Order)) < lobbyPatience
		switch {
		case room.Status == proto.Playing && (someoneHere || botsAlone):
			lobby.Playing = append(lobby.Playing, room)
		case room.Status == proto.Waiting && slices.ContainsFunc(room.Seats, proto.Seat.Empty) && (someoneHere || room.Spectators > 0 || young):
			lobby.Open = append(lobby.Open, room)
		}
	}
	slices.SortStableFunc(lobby.Playing, func(a, b proto.Summary) int { return cmp.Compare(b.Spectators, a.Spectators) })
	lobby.Open = lobby.Open[:min(len(lobby.Open), lobbyLength)]
	lobby.Playing = lobby.Playing[:min(len(lobby.Playing), lobbyLength)]
	if len(lobby.Playing) > 0 {
		lobby.TV = lobby.Playing[0].Code
	}
	return lobby, nil
}
