package rooms

import (
	"fmt"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// List returns a page of the public, unfinished rooms, newest first. cursor is "", or the Next of
// the page before.
func (s *Service) List(cursor string, limit int) (*proto.RoomList, error) {
	var after store.Cursor
	if cursor != "" {
		if _, err := fmt.Sscanf(cursor, "%d-%8s", &after.Order, &after.Room); err != nil || after.Order <= 0 {
			return nil, proto.Refuse(proto.BadRequest, "rooms.bad_cursor")
		}
	}
	if limit < 1 {
		return nil, proto.Refuse(proto.BadRequest, "rooms.bad_limit")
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
		seen, count, err := sightings(one)
		if err != nil {
			return proto.Summary{}, false
		}
		w.Presence = append(w.Presence, seen...)
		spectators += count
	}
	return t.Summary(listed.Room, w, spectators), true
}
