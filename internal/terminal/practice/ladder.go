package practice

import (
	"cmp"

	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/internal/terminal/profile"
	"github.com/doublecross/doublecross/internal/terminal/setting"
	"github.com/doublecross/doublecross/proto"
)

// Ladder knows which bot suits the player. Play never depends on it: if the progress cannot be
// read or kept, the level is classic.
type Ladder struct {
	Open func() (*profile.Profile, error)
}

// Level returns the level that suits the player.
func (l Ladder) Level() string { return setting.Levels()[rank(l.progress(nil))-1] }

// Note counts a finished game, if this terminal had its one player.
// It returns the level that suits them now, or "" if that has not changed.
func (l Ladder) Note(s *live.State) (level string) {
	result := s.Room.Tell()
	if len(s.Mine) != 1 || result == nil || result.Beat+result.LostTo == 0 {
		return ""
	}
	l.progress(func(p *profile.Progress) {
		suited := proto.Suited{Level: rank(*p), Losses: -p.Streak}
		if suited.Count(s.Room.Size(), result); suited.Level != rank(*p) {
			level = setting.Levels()[suited.Level-1]
		}
		p.Level, p.Streak = suited.Level, -suited.Losses
	})
	return level
}

func (l Ladder) progress(change func(*profile.Progress)) (progress profile.Progress) {
	if me, err := l.Open(); err == nil {
		progress, _ = me.Progress(change)
	}
	return progress
}

func rank(p profile.Progress) int {
	return min(max(cmp.Or(p.Level, proto.Rank(proto.Classic)), 1), len(proto.Ladder()))
}
