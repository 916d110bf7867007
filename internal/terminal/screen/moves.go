package screen

import (
	"slices"
	"strings"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/proto/client"
)

const (
	notYourTurn  = "It is not your turn."
	alreadyDrawn = "That edge is already drawn."
)

func (r *room) position() *game.Game { return r.Game }

// canMove reports whether this terminal has moves to make in this game, now or later.
func (r *room) canMove() bool {
	return len(r.Standing()) > 0
}

// play draws an edge. Along a chain it goes on from moves that are not yet confirmed, so that a
// slow link costs no keystroke.
func (r *room) play(edge int) {
	ahead := r.Game.Clone()
	for _, sent := range r.pending {
		_, _ = ahead.Play(sent) // each was free when sent, and is dropped from the list once drawn
	}
	switch {
	case ahead.IsDrawn(edge):
		r.tell(alreadyDrawn)
	case r.Room.Paused, r.IsIdle():
		_, why := r.status()
		r.tell(strings.TrimSpace(why) + ".")
	case !r.MyTurn() || !slices.Contains(r.Mine, ahead.Turn()):
		r.tell(notYourTurn)
	default:
		r.pending = append(r.pending, edge)
		command := client.Move(&r.Room, edge)
		command.Ply = new(ahead.Ply())
		r.send(command, nil)
	}
}
