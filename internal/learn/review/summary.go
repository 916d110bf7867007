package review

import (
	"slices"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/proto"
)

// summarizer sums up a report as it stands. The report's own summary is the one that was sent before, or nil.
type summarizer struct {
	*Report
	record record.Record
	from   int         // the first proved ply
	loser  int         // or game.None
	fall   *proto.Fall // or nil
}

func newSummarizer(report *Report, rec record.Record, from int) summarizer {
	s := summarizer{Report: report, record: rec, from: from, loser: game.None}
	winners := rec.Winners
	if rec.Ending == record.Decided { // An organiser's word says nothing of how anyone played.
		if winners = nil; rec.Game.Over() {
			winners = rec.Game.Winners()
		}
	}
	if len(winners) == 1 {
		s.loser = 1 - winners[0]
	}
	return s
}

func (s summarizer) summary() *proto.ReviewSummary {
	story := s.story()
	seats := []proto.SeatSummary{s.seat(0, story), s.seat(1, story)}
	return &proto.ReviewSummary{From: s.from, Story: story, Headline: s.headline(story, seats), Fall: s.fall, Seats: seats}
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
	story := at(proto.StorySettled, s.from)
	if s.fall != nil {
		story.Kind, story.Ply = proto.StoryFell, s.fall.Ply
	}
	return story
}

func (s summarizer) seat(seat int, story proto.Story) proto.SeatSummary {
	var summary proto.SeatSummary
	var mistakes []int // their plies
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
	s.rank(mistakes)
	summary.Takeaway = s.takeaway(seat, story, mistakes, summary)
	summary.Practice = s.practice(seat, story, summary.Takeaway, mistakes)
	return summary
}
