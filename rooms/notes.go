package rooms

import (
	"errors"
	"strconv"

	"github.com/doublecross/doublecross/rooms/internal/store"
)

// noteBlob is part of the stored format.
func noteBlob(number int) string { return "note:" + strconv.Itoa(number) }

// Note returns what [Service.KeepNote] kept about a game, or nil.
func (s *Service) Note(code string, number int) ([]byte, error) {
	blob, err := s.store.Blob(uncancelled, code, noteBlob(number))
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	return blob.Data, s.refusal(code, err)
}

// KeepNote keeps data about a finished game, such as its review, for as long as such games are kept.
func (s *Service) KeepNote(code string, number int, data []byte) error {
	return s.refusal(code, s.store.PutBlob(uncancelled, code, store.Blob{Name: noteBlob(number), Data: data, Keep: keepFinished}))
}
