package local

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/internal/terminal/profile"
	"github.com/doublecross/doublecross/proto"
)

// keepInterval is how often a game is written while it is played. It is also written when it is left.
const keepInterval = time.Second

// Shelf keeps the games that people have left unfinished. It opens their profile.
type Shelf func() (*profile.Profile, error)

// Games returns the games on the shelf, the latest first.
func (s Shelf) Games() []profile.Game {
	if s == nil {
		return nil
	}
	p, err := s()
	if err != nil {
		return nil
	}
	return p.Games()
}

// Resume goes on with a game from the shelf. Its board and players are its own, and not the setup's.
func (s Setup) Resume(ctx context.Context, g profile.Game) (live.Game, error) {
	l := s.newLocal()
	for _, entry := range g.Log {
		change, err := l.table.Decode([]byte(entry))
		if err != nil {
			return nil, fmt.Errorf("that game cannot be resumed: %w", err)
		}
		l.table.Apply(change, world())
	}
	if !l.table.Loaded() {
		return nil, fmt.Errorf("the file of the game %q is damaged", g.Title)
	}
	l.log, l.keptAt = g.Log, time.Now()
	l.publish(nil)
	l.changed <- struct{}{}
	return l.begin(ctx), nil
}

// shelve brings the shelf up to date with the game, which a person must have a seat in.
func (l *local) shelve() {
	if l.setup.Shelf == nil || l.table.SeatOf(everyone.Player) < 0 {
		return
	}
	room := l.table.View("", world(), 0)
	worthKeeping := room.Status == proto.Playing && len(room.Moves) > room.Inherited
	if !worthKeeping && l.keptAt.IsZero() {
		return
	}
	l.keptAt = time.Time{}
	p, err := l.setup.Shelf()
	switch title := fmt.Sprintf("%s, %dx%d", strings.Join(describe.Names(room.Seats), " v "), room.Cols, room.Rows); {
	case err != nil:
	case !worthKeeping:
		p.DropGame(room.GameID)
	case p.KeepGame(profile.Game{ID: room.GameID, Title: title, Log: l.log}) == nil:
		l.keptAt = time.Now()
	}
}
