package review

import (
	"context"
	"errors"
	"time"
)

// archiveTimeout is how long a review waits for the database before it does without.
const archiveTimeout = 2 * time.Second

// Archive keeps a review for as long as it keeps the game.
type Archive interface {
	// Review returns nil if there is none.
	Review(ctx context.Context, code string, number int) ([]byte, error)
	// KeepReview replaces a game's review. It keeps nothing if the game is not in the archive.
	KeepReview(ctx context.Context, code string, number int, review []byte) (kept bool, err error)
}

// WithArchive returns games whose notes are kept in an archive, if that has their game.
func WithArchive(games Games, archive Archive) Games { return archived{games, archive} }

type archived struct {
	Games
	archive Archive
}

func (a archived) Note(code string, n int) ([]byte, error) {
	ctx, cancel := context.WithTimeout(context.Background(), archiveTimeout)
	defer cancel()
	if note, _ := a.archive.Review(ctx, code, n); len(note) > 0 { // a review can do without the database
		return note, nil
	}
	return a.Games.Note(code, n)
}

func (a archived) KeepNote(code string, n int, note []byte) error {
	ctx, cancel := context.WithTimeout(context.Background(), archiveTimeout)
	defer cancel()
	kept, archiveErr := a.archive.KeepReview(ctx, code, n, note)
	if kept {
		return nil
	}
	if err := a.Games.KeepNote(code, n, note); err != nil {
		return errors.Join(archiveErr, err)
	}
	return nil
}
