package coach

import (
	"github.com/doublecross/doublecross/internal/messages"
	"github.com/doublecross/doublecross/proto"
)

// Say returns a sentence of the catalogue. The arguments alternate between a name and its value.
func Say(key string, pairs ...any) proto.Sentence {
	args := messages.Args(pairs...)
	return proto.Sentence{Text: messages.English(key, args), Phrase: &proto.Phrase{Key: key, Args: args}}
}

// remedy is the key of the sentence about the better move.
type remedy string

const (
	betterMove  remedy = "review.markedMove"
	leaveThem   remedy = "review.leaveThem"
	doubleCross remedy = "review.doubleCross"
	takeThem    remedy = "review.takeThem"
	takeIt      remedy = "review.takeIt"
	safeMove    remedy = "review.safeMove"
	lineBetween remedy = "review.lineBetween"

	// These two also say how many boxes the better move gives away.
	sacrifice remedy = "review.sacrifice"
	giveLess  remedy = "review.giveLess"
)

// mistake puts a diagnosis in words. The better move gives so many boxes away, and has the outcome.
func (d diagnosis) mistake(better, given int, outcome proto.Sentence) *proto.Mistake {
	remedy := Say(string(d.remedy))
	if d.remedy == sacrifice || d.remedy == giveLess {
		remedy = Say(string(d.remedy), "count", given)
	}
	return &proto.Mistake{
		Kind: d.kind, Lesson: d.lesson, Better: better,
		Text: d.fault.Text + " " + remedy.Text + " " + outcome.Text, Phrase: d.fault.Phrase, Remedy: remedy.Phrase, Outcome: outcome.Phrase,
	}
}

// outcomeOf compares the margin that was to be had with the one that was left.
func outcomeOf(could, did int) proto.Sentence {
	switch {
	case could > 0 && did <= 0:
		return Say("review.wouldWin")
	case could == 0:
		return Say("review.wouldTie")
	}
	return Say("review.wouldGain", "count", (could-did)/2)
}

// Rule returns the rule of thumb behind a kind of mistake, for someone who has never heard of control.
func Rule(kind string) proto.Sentence {
	switch kind {
	case TookAll, MissedDoubleCross:
		return Say("review.ruleTookAll")
	case NeedlessGift, CostlyControl:
		return Say("review.ruleNeedlessGift")
	case MissedBox:
		return Say("review.ruleMissedBox")
	case WrongOrder:
		return Say("review.ruleWrongOrder")
	case NeedlessOffer:
		return Say("review.ruleNeedlessOffer")
	case MissedSacrifice:
		return Say("review.ruleMissedSacrifice")
	case WrongChain:
		return Say("review.ruleWrongChain")
	case SoftOffer:
		return Say("review.ruleSoftOffer")
	case LostControl:
		return Say("review.ruleLostControl")
	}
	return Say("review.ruleQuiet")
}
