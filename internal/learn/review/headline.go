package review

import (
	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/learn/coach"
	"github.com/doublecross/doublecross/proto"
)

// Headline tells the story of a report in English, with a name for each seat. It is "" until there is a summary.
func (r *Report) Headline(names []string) string {
	if r.Summary == nil {
		return ""
	}
	return headline(r.Summary.Story, names).Text
}

func headline(story proto.Story, names []string) proto.Sentence {
	seat, margin := story.Seat, story.After
	if seat == game.None { // nobody has lost, so speak of whoever is behind
		seat = 0
		if margin > 0 {
			seat, margin = 1, -margin
		}
	}
	name, move := names[seat], story.Ply+1
	switch kind := story.Kind; {
	case kind == proto.StoryTurned && story.Before == 0:
		return coach.Say("review.tieToLoss", "name", name, "move", move)
	case kind == proto.StoryTurned && margin == 0:
		return coach.Say("review.winToTie", "name", name, "move", move)
	case kind == proto.StoryTurned:
		return coach.Say("review.winToLoss", "name", name, "move", move)
	case kind == proto.StoryStandIn:
		return coach.Say("review.byStandIn", "name", name, "move", move)
	case kind == proto.StoryConceded && margin == 0:
		return coach.Say("review.concededTie", "name", name)
	case kind == proto.StoryConceded:
		return coach.Say("review.concededWin", "name", name, "margin", margin)
	case kind == proto.StorySettled && margin == 0:
		return coach.Say("review.settledTie", "move", story.Ply)
	case kind == proto.StorySettled:
		return coach.Say("review.settledLoss", "name", name, "move", story.Ply)
	case kind == proto.StoryGiven && margin == 0:
		return coach.Say("review.givenTie")
	case kind == proto.StoryGiven:
		return coach.Say("review.givenLoss", "name", name)
	}
	return coach.Say("review.unproved")
}
