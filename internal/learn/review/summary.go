package review

import (
	"cmp"
	"slices"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/learn/coach"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/proto"
)

// The kinds of takeaway that are about no one mistake.
const (
	kindConceded = "conceded"
	kindControl  = "control"
	kindCount    = "count"
	kindEarly    = "early"
)

const (
	mostPractice = 5 // for each seat
	// mostPracticeEdges is the most free edges of an exercise, which must be judged while a person waits.
	mostPracticeEdges = 34
)

// summarizer sums up a report whose proofs are done.
type summarizer struct {
	*Report
	record record.Record
	from   int // the first proved ply
	loser  int // or game.None
}

func summarize(report *Report, rec record.Record, from int) *proto.ReviewSummary {
	s := summarizer{Report: report, record: rec, from: from, loser: game.None}
	if len(rec.Winners) == 1 {
		s.loser = 1 - rec.Winners[0]
	}
	story := s.story()
	return &proto.ReviewSummary{From: from, Story: story, Seats: []proto.SeatSummary{s.seat(0, story), s.seat(1, story)}}
}

func (s summarizer) margin(seat, ply int) int { return sign(seat) * s.Proofs[ply].Margin }

// ownMove reports whether the move at a ply was the seat's, and neither inherited nor a stand-in's.
func (s summarizer) ownMove(seat, ply int) bool {
	return ply >= s.record.Inherited && s.Mover(ply) == seat && !slices.Contains(s.record.StandIns, ply)
}

func (s summarizer) story() proto.Story {
	last := len(s.moves)
	at := func(kind proto.StoryKind, ply int) proto.Story {
		margin := s.margin(s.loser, ply)
		return proto.Story{Kind: kind, Seat: s.loser, Ply: ply, Before: margin, After: margin}
	}
	switch {
	case s.from > last:
		return proto.Story{Kind: proto.StoryUnproved, Seat: s.loser, Ply: last}
	case s.loser != game.None && s.margin(s.loser, last) >= 0:
		return at(proto.StoryConceded, last)
	}
	for ply := last - 1; ply >= max(s.from, s.record.Inherited); ply-- {
		if !s.Turned(ply) {
			continue
		}
		kind, seat := proto.StoryTurned, s.Mover(ply)
		if slices.Contains(s.record.StandIns, ply) {
			kind = proto.StoryStandIn
		}
		return proto.Story{Kind: kind, Seat: seat, Ply: ply, Before: s.margin(seat, ply), After: s.margin(seat, ply+1)}
	}
	if s.from <= s.record.Inherited {
		return at(proto.StoryGiven, s.record.Inherited)
	}
	return at(proto.StorySettled, s.from)
}

func (s summarizer) seat(seat int, story proto.Story) proto.SeatSummary {
	var summary proto.SeatSummary
	var mistakes []int // their plies, those with most to teach first
	for ply := s.from; ply < len(s.moves); ply++ {
		if !s.ownMove(seat, ply) {
			continue
		}
		summary.Proved++
		if loss, _ := s.Loss(ply); loss == 0 {
			summary.Best++
		} else if s.Proofs[ply].Mistake != nil {
			mistakes = append(mistakes, ply)
		}
	}
	slices.SortStableFunc(mistakes, func(a, b int) int { return cmp.Compare(s.weight(b, nil), s.weight(a, nil)) })
	summary.Takeaway, summary.Practice = s.takeaway(seat, story, mistakes, summary), s.practice(seat, mistakes)
	return summary
}

func (s summarizer) practice(seat int, mistakes []int) []proto.Practice {
	practice := []proto.Practice{}
	for _, ply := range mistakes {
		free := s.Game.Remaining() + len(s.moves) - ply
		if len(practice) == mostPractice || free > mostPracticeEdges || s.Proofs[ply].Mistake.Lines == nil {
			continue
		}
		goal := proto.GoalBest
		if s.margin(seat, ply) > 0 && s.Turned(ply) {
			goal = proto.GoalWin
		}
		practice = append(practice, proto.Practice{Ply: ply, Goal: goal})
	}
	slices.SortFunc(practice, func(a, b proto.Practice) int { return cmp.Compare(a.Ply, b.Ply) })
	return practice
}

// takeaway returns the one thing for a seat to learn: what decided the game, if that was the seat's
// doing, and otherwise its clearest mistake. It is nil only for a seat that did not lose.
func (s summarizer) takeaway(seat int, story proto.Story, mistakes []int, summary proto.SeatSummary) *proto.Takeaway {
	switch {
	case story.Seat == seat && story.Kind == proto.StoryConceded && story.Before == 0:
		return &proto.Takeaway{Kind: kindConceded, Ply: story.Ply, Lesson: coach.LessonKeepControl, Sentence: coach.Say("review.stillTied")}
	case story.Seat == seat && story.Kind == proto.StoryConceded:
		return &proto.Takeaway{Kind: kindConceded, Ply: story.Ply, Lesson: coach.LessonKeepControl, Sentence: coach.Say("review.stillWon", "margin", story.Before)}
	case story.Kind == proto.StoryTurned && slices.Contains(mistakes, story.Ply):
		return s.fromMistake(story.Ply)
	}
	// A sacrifice that would only have narrowed a loss teaches less than why control was lost.
	plain := func(ply int) bool {
		m := s.Proofs[ply].Mistake
		return !coach.Subtle(m.Kind) && (m.Lesson != coach.LessonSacrifice || s.Turned(ply))
	}
	if i := slices.IndexFunc(mistakes, plain); i >= 0 {
		return s.fromMistake(mistakes[i])
	}
	if taught := s.fromControl(seat); taught != nil {
		return taught
	}
	switch {
	case len(mistakes) > 0:
		return s.fromMistake(mistakes[0])
	case seat != s.loser:
		return nil
	}
	sentence := coach.Say("review.nothingToFault")
	if summary.Proved > 0 && summary.Best == summary.Proved {
		sentence = coach.Say("review.allBest")
	}
	return &proto.Takeaway{Kind: kindEarly, Ply: story.Ply, Lesson: coach.LessonLongChainRule, Sentence: sentence}
}

func (s summarizer) fromMistake(ply int) *proto.Takeaway {
	m := s.Proofs[ply].Mistake
	return &proto.Takeaway{Kind: m.Kind, Ply: ply, Lesson: m.Lesson, Sentence: proto.Sentence{Text: m.Text, Phrase: m.Phrase}, Remedy: m.Remedy}
}

// fromControl says where the loser gave control away, or what the count of long chains had to do with it, or both.
func (s summarizer) fromControl(seat int) *proto.Takeaway {
	if seat != s.loser {
		return nil
	}
	counted := s.fromCount(seat)
	ply, found := s.controlLost(seat)
	if !found {
		return counted
	}
	where := coach.Say("review.controlPassed", "move", ply+1)
	taught := &proto.Takeaway{Kind: kindControl, Ply: ply, Lesson: coach.LessonLongChainRule, Sentence: where}
	if counted != nil {
		taught.Text, taught.Remedy = where.Text+" "+counted.Text, counted.Phrase
	}
	return taught
}

// fromCount teaches the long chain rule from the game as it was played, if the loser had to open the
// first long chain and the count says why. It shows the position after the last safe move.
func (s summarizer) fromCount(seat int) *proto.Takeaway {
	if s.from >= len(s.moves) {
		return nil
	}
	start := max(s.from, s.record.Inherited)
	ply, g := start, position.At(s.Game, start)
	for _, edge := range s.moves[start:] {
		safe := g.IsSafe(edge)
		if _, _ = g.Play(edge); safe { // it was legal once
			ply = g.Ply()
		}
	}
	if g = position.At(s.Game, ply); g.Over() {
		return nil
	}
	course, odd := position.CourseOf(g, s.moves[ply:]), position.WantsOdd(g, seat)
	if !course.Finished || course.Controller != 1-seat || course.Odd() == odd || position.ShapeOf(g).Opened > 0 {
		return nil
	}
	sentence := coach.Say("review.gameNeededEven", "chains", course.LongChains)
	if odd {
		sentence = coach.Say("review.gameNeededOdd", "chains", course.LongChains)
	}
	return &proto.Takeaway{Kind: kindCount, Ply: ply, Lesson: coach.LessonLongChainRule, Sentence: sentence}
}
