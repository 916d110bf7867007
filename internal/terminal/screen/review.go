package screen

import (
	"io"

	tea "charm.land/bubbletea/v2"

	"github.com/doublecross/doublecross/internal/learn/review"
	"github.com/doublecross/doublecross/internal/terminal/study"
	"github.com/doublecross/doublecross/proto"
)

// canReview reports whether the game is over, and no rematch can begin unseen behind its review.
func (r *room) canReview() bool {
	for _, seat := range r.Mine {
		if r.Room.Seats[seat].Rematch {
			return false
		}
	}
	return r.Room.Status == proto.Finished && len(r.Room.Moves) > 0
}

// openReview lends the terminal to the replay, until the person leaves that.
func (r *room) openReview() {
	played, err := review.RecordOf(&r.Room)
	if r.warn(err); err != nil {
		return
	}
	browse := interlude(func() error { return study.Browse(r.ctx, study.Game{Record: played}, played.Game.Ply()) })
	r.commands = append(r.commands, tea.Exec(browse, func(err error) tea.Msg { return func() { r.warn(err) } }))
}

// interlude is a function that uses the terminal itself.
type interlude func() error

func (i interlude) Run() error        { return i() }
func (interlude) SetStdin(io.Reader)  {}
func (interlude) SetStdout(io.Writer) {}
func (interlude) SetStderr(io.Writer) {}
