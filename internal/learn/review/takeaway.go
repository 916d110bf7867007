package review

import (
	"slices"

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
	// mostPlayedEdges is the most free edges of an exercise that is played on against perfect defence,
	// which must be found while a person waits. A larger one asks for a single move.
	mostPlayedEdges = 34
)

// takeaway returns the one thing for a seat to learn, given its ranked mistakes. It is nil only for a
// seat that did not lose.
func (s summarizer) takeaway(seat int, story proto.Story, mistakes []int, summary proto.SeatSummary) *proto.Takeaway {
	lead, hasLead := s.lead(mistakes)
	if s.Summary != nil { // what a reader has been told stands, if it was as good a lesson
		if told := s.Summary.Seats[seat].Takeaway; told != nil && hasLead && slices.Contains(mistakes, told.Ply) && told.Level > 0 {
			if _, stands := s.lead([]int{told.Ply}); stands {
				lead = told.Ply
			}
		}
	}
	switch {
	case story.Seat == seat && story.Kind == proto.StoryConceded && story.Before == 0:
		return &proto.Takeaway{Kind: kindConceded, Ply: story.Ply, Lesson: coach.LessonKeepControl, Sentence: coach.Say("review.stillTied")}
	case story.Seat == seat && story.Kind == proto.StoryConceded:
		return &proto.Takeaway{Kind: kindConceded, Ply: story.Ply, Lesson: coach.LessonKeepControl, Sentence: coach.Say("review.stillWon")}
	case hasLead:
		return s.fromProof(lead)
	case story.Kind == proto.StoryTurned && slices.Contains(mistakes, story.Ply):
		return s.fromProof(story.Ply)
	case seat == s.loser && s.fall != nil:
		return fromMistake(s.fall.Ply, &s.fall.Mistake)
	}
	// A sacrifice that would only have narrowed a loss teaches less than why control was lost.
	plain := func(ply int) bool {
		m := s.Proofs[ply].Mistake
		return !coach.Subtle(m.Kind) && (m.Lesson != coach.LessonSacrifice || s.Turned(ply))
	}
	if i := slices.IndexFunc(mistakes, plain); i >= 0 {
		return s.fromProof(mistakes[i])
	}
	if taught := s.fromControl(seat); taught != nil {
		taught.Rule = coach.Rule(coach.LostControl).Phrase
		return taught
	}
	switch {
	case len(mistakes) > 0:
		return s.fromProof(mistakes[0])
	case seat != s.loser:
		return nil
	}
	sentence := coach.Say("review.nothingToFault")
	if summary.Proved > 0 && summary.Best == summary.Proved {
		sentence = coach.Say("review.allBest")
	}
	return &proto.Takeaway{Kind: kindEarly, Ply: story.Ply, Lesson: coach.LessonLongChainRule, Sentence: sentence}
}

func (s summarizer) fromProof(ply int) *proto.Takeaway {
	return fromMistake(ply, s.Proofs[ply].Mistake)
}

func fromMistake(ply int, m *proto.Mistake) *proto.Takeaway {
	return &proto.Takeaway{
		Kind: m.Kind, Ply: ply, Lesson: m.Lesson, Better: &m.Better, Level: m.Level,
		Sentence: proto.Sentence{Text: m.Text, Phrase: m.Phrase}, Remedy: m.Remedy, Outcome: m.Outcome, Rule: coach.Rule(m.Kind).Phrase,
	}
}

// practice begins with the move to learn from and the move that lost the game, however much of the board
// was free. The best of the seat's other ranked mistakes follow, in the order of play.
func (s summarizer) practice(seat int, story proto.Story, taught *proto.Takeaway, mistakes []int) []proto.Practice {
	var plies []int
	if taught != nil && taught.Better != nil {
		plies = append(plies, taught.Ply)
	}
	lost := story.Kind == proto.StoryFell && story.Seat == seat || story.Kind == proto.StoryTurned && slices.Contains(mistakes, story.Ply)
	if lost && !slices.Contains(plies, story.Ply) {
		plies = append(plies, story.Ply)
	}
	leading := len(plies)
	for _, ply := range mistakes {
		if len(plies) < mostPractice && !slices.Contains(plies, ply) && s.playable(ply) {
			plies = append(plies, ply)
		}
	}
	slices.Sort(plies[leading:])
	practice := make([]proto.Practice, len(plies))
	for i, ply := range plies {
		practice[i] = s.exercise(ply)
	}
	return practice
}

func (r *Report) playable(ply int) bool {
	proof := r.Proofs[ply]
	return r.Game.Remaining()+len(r.moves)-ply <= mostPlayedEdges && proof != nil && proof.Mistake.Lines != nil
}

// exercise returns how a mistake, or the fall, is tried again.
func (s summarizer) exercise(ply int) proto.Practice {
	proof := s.Proofs[ply]
	switch {
	case proof == nil:
		return proto.Practice{Ply: ply, Goal: proto.GoalBetter, Known: &proto.KnownMoves{Played: s.moves[ply], Better: s.fall.Mistake.Better}}
	case !s.playable(ply):
		return proto.Practice{Ply: ply, Goal: proto.GoalBetter, Known: &proto.KnownMoves{Played: s.moves[ply], Better: proof.Mistake.Better}}
	}
	return proto.Practice{Ply: ply, Goal: goalOf(s.margin(s.Mover(ply), ply), s.margin(s.Mover(ply), ply+1))}
}

// goalOf returns what to ask for, where a move made one margin into another.
func goalOf(could, did int) proto.Goal {
	if could > 0 && did <= 0 {
		return proto.GoalWin
	}
	return proto.GoalBest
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
	sentence := coach.Say("review.gameNeededEven", "count", course.LongChains)
	if odd {
		sentence = coach.Say("review.gameNeededOdd", "count", course.LongChains)
	}
	return &proto.Takeaway{Kind: kindCount, Ply: ply, Lesson: coach.LessonLongChainRule, Sentence: sentence}
}
