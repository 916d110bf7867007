package practice

import (
	"cmp"
	"slices"

	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/internal/terminal/profile"
	"github.com/doublecross/doublecross/internal/terminal/setting"
	"github.com/doublecross/doublecross/proto"
)

const (
	// lossesToFall is how many losses in a row move a player down the ladder, as in the browser. One win moves them up.
	lossesToFall = 2
	// leastBoxes keeps out boards on which moving first matters more than skill.
	leastBoxes = 9
)

// Ladder knows which bot suits the player. Play never depends on it: if the progress cannot be
// read or kept, the level is classic.
type Ladder struct{ ConfigDir string }

// Level returns the level that suits the player.
func (l Ladder) Level() string { return setting.Levels()[rank(l.progress(nil))-1] }

// Note counts a finished game, if this terminal's one player met one bot unaided.
// It returns the level that suits them now, or "" if that has not changed.
func (l Ladder) Note(s *live.State) (level string) {
	room := &s.Room
	if len(s.Mine) != 1 || len(room.Seats) != 2 || len(room.Winners) != 1 || room.Cols*room.Rows < leastBoxes {
		return ""
	}
	me, opponent := s.Mine[0], proto.Rank(room.Seats[1-s.Mine[0]].Bot)
	if opponent == 0 || room.Helped || room.Epoch > 0 || room.Inherited > 0 || room.Seats[me].StandInMoves > 0 {
		return ""
	}
	l.progress(func(p *profile.Progress) {
		before := rank(*p)
		if climb(p, opponent, slices.Contains(room.Winners, me)); rank(*p) != before {
			level = setting.Levels()[rank(*p)-1]
		}
	})
	return level
}

func (l Ladder) progress(change func(*profile.Progress)) (progress profile.Progress) {
	if me, err := profile.Open(l.ConfigDir); err == nil {
		progress, _ = me.Progress(change)
	}
	return progress
}

func rank(p profile.Progress) int {
	return min(max(cmp.Or(p.Level, proto.Rank(proto.Classic)), 1), len(proto.Ladder()))
}

// climb ignores a win against a weaker bot and a loss to a stronger one, which say nothing new.
func climb(p *profile.Progress, opponent int, won bool) {
	switch suited := rank(*p); {
	case won && opponent >= suited:
		p.Level, p.Streak = min(opponent+1, len(proto.Ladder())), 0
	case won || opponent > suited:
	case p.Streak-1 > -lossesToFall:
		p.Streak--
	default:
		p.Level, p.Streak = max(suited-1, 1), 0
	}
}
