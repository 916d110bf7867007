package rooms

import (
	"errors"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// Evidence returns a room with all of its chat, held lines included, even if it is closed. It is for moderators' eyes.
func (s *Service) Evidence(code string) (view *proto.Room, chat []proto.Chat, err error) {
	chat = []proto.Chat{}
	err = s.withRoom(code, func(r *room, since arrival) error {
		if err := r.catchUp(since); err != nil {
			return err
		}
		view = r.view(r.estimatedWorld())
		for _, line := range r.chat {
			chat = append(chat, *line.Event())
		}
		return nil
	})
	if errors.Is(err, store.ErrNotFound) {
		view, err = s.Room(code) // The archive may have it.
	}
	return view, chat, s.refusal(code, err)
}

// SetClosed closes a room and aborts its game, or opens it again.
func (s *Service) SetClosed(code string, closed bool) error {
	return s.adjustIfLive(code, func(t *table.Table, w table.World) *table.Change { return t.SetClosed(closed, w) })
}

// ShowVoided has a room show whether the archive still counts one of its games.
func (s *Service) ShowVoided(kept *proto.Room) error {
	return s.adjustIfLive(kept.Code, func(t *table.Table, w table.World) *table.Change { return t.ShowVoided(kept, w) })
}

func (s *Service) adjustIfLive(code string, change func(*table.Table, table.World) *table.Change) error {
	if err := s.adjust(code, change); !errors.Is(err, store.ErrNotFound) {
		return s.refusal(code, err)
	}
	return nil
}
