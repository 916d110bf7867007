package review

import (
	"maps"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/messages"
	"github.com/doublecross/doublecross/proto"
)

// Headline returns a report's headline in English, with a name for each seat. It is "" until there is a summary.
func (r *Report) Headline(names []string) string {
	if r.Summary == nil {
		return ""
	}
	h := r.Summary.Headline
	args := map[string]any{}
	maps.Copy(args, h.Phrase.Args)
	args["name"] = names[h.Seat]
	return messages.English(h.Phrase.Key, args)
}

// unnamed is left for the reader to fill in. A review is kept, and a player's name can change or be deleted.
const unnamed = ""

func phrase(key string, pairs ...any) proto.Phrase {
	return proto.Phrase{Key: key, Args: messages.Args(pairs...)}
}

// headline says what a reader should hear first. That is the story, unless the loser has a clearer
// mistake to learn from, and an opponent who would not have played perfectly anyway.
func (s summarizer) headline(story proto.Story, seats []proto.SeatSummary) proto.Headline {
	switch {
	case s.record.Ending == record.Aborted:
		return proto.Headline{Title: phrase("review.nothingTitle"), Phrase: phrase("review.aborted")}
	case story.Kind == proto.StoryConceded:
		return s.concession(story)
	case len(s.moves) == s.record.Inherited:
		return proto.Headline{Title: phrase("review.nothingTitle"), Phrase: phrase("review.noMoves")}
	case story.Kind == proto.StoryUnproved:
		return proto.Headline{Title: phrase("review.unprovedTitle"), Phrase: phrase("review.unproved")}
	case s.Summary != nil && s.Summary.Story.Kind == proto.StoryTurned: // deeper proofs cannot change that story
		return s.Summary.Headline
	}
	if s.loser != game.None && story.Kind != proto.StoryStandIn {
		taught, winner := seats[s.loser].Takeaway, seats[1-s.loser]
		if taught.Level > 0 && taught.Ply != story.Ply && winner.Best < winner.Proved {
			return s.aboutMove(phrase("review.clearestAt", "move", taught.Ply+1), taught.Ply)
		}
	}
	move := story.Ply + 1
	title := phrase("review.decidedAt", "move", move)
	if !s.Game.Over() {
		title = phrase("review.lastTurnedAt", "move", move)
	}
	switch story.Kind {
	case proto.StoryTurned:
		return s.aboutMove(title, story.Ply)
	case proto.StoryStandIn:
		return proto.Headline{Seat: story.Seat, Ply: &story.Ply, Title: title, Phrase: phrase("review.byStandIn", "name", unnamed, "move", move)}
	case proto.StoryFell:
		return proto.Headline{Seat: story.Seat, Ply: &story.Ply, Title: phrase("review.slippedAt", "move", move), Phrase: phrase("review.chanceFell", "name", unnamed, "move", move)}
	default:
		return foregone(story)
	}
}

// aboutMove tells what a proved mistake did.
func (s summarizer) aboutMove(title proto.Phrase, ply int) proto.Headline {
	h, move := proto.Headline{Seat: s.Mover(ply), Ply: &ply, Title: title}, ply+1
	switch before, after := s.margin(h.Seat, ply), s.margin(h.Seat, ply+1); {
	case !s.Turned(ply):
		h.Phrase = phrase("review.dropped", "name", unnamed, "move", move, "count", (before-after)/2)
	case before == 0:
		h.Phrase = phrase("review.tieToLoss", "name", unnamed, "move", move)
	case after == 0:
		h.Phrase = phrase("review.winToTie", "name", unnamed, "move", move)
	default:
		h.Phrase = phrase("review.winToLoss", "name", unnamed, "move", move)
	}
	return h
}

// foregone tells of a game whose result no proved move changed.
func foregone(story proto.Story) proto.Headline {
	h := proto.Headline{Seat: story.Seat, Title: phrase("review.settledBy", "move", story.Ply)}
	if story.Seat == game.None { // nobody has lost, so speak of whoever is behind
		if h.Seat = 0; story.After > 0 {
			h.Seat = 1
		}
	}
	switch {
	case story.Kind == proto.StorySettled && story.After == 0:
		h.Phrase = phrase("review.settledTie", "move", story.Ply)
	case story.Kind == proto.StorySettled:
		h.Phrase = phrase("review.settledLoss", "name", unnamed, "move", story.Ply)
	case story.After == 0:
		h.Title, h.Phrase = phrase("review.noTurnTitle"), phrase("review.givenTie")
	default:
		h.Title, h.Phrase = phrase("review.noTurnTitle"), phrase("review.givenLoss", "name", unnamed)
	}
	return h
}

// concession tells of a game that was lost off the board, in a position that was not lost.
func (s summarizer) concession(story proto.Story) proto.Headline {
	h := proto.Headline{Seat: story.Seat, Title: phrase("review.lostByAbsence", "name", unnamed), Phrase: phrase("review.concededTie", "name", unnamed)}
	switch s.record.Ending {
	case record.Resigned:
		h.Title = phrase("review.resignedEarly", "name", unnamed)
	case record.Timeout:
		h.Title = phrase("review.lostOnTime", "name", unnamed)
	default:
	}
	if story.After > 0 {
		h.Phrase = phrase("review.concededWin", "name", unnamed, "margin", story.After)
	}
	return h
}
