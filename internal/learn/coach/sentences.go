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

// remedy is the sentence about the better move, in a form for each outcome that it would have had.
type remedy struct{ wonMore, won, tied, lostLess string }

var (
	betterMove  = remedy{"review.betterWonMore", "review.betterWon", "review.betterTied", "review.betterLostLess"}
	leaveThem   = remedy{"review.leaveWonMore", "review.leaveWon", "review.leaveTied", "review.leaveLostLess"}
	doubleCross = remedy{"review.crossWonMore", "review.crossWon", "review.crossTied", "review.crossLostLess"}
	takeThem    = remedy{"review.takeThemWonMore", "review.takeThemWon", "review.takeThemTied", "review.takeThemLostLess"}
	takeIt      = remedy{"review.takeItWonMore", "review.takeItWon", "review.takeItTied", "review.takeItLostLess"}
	safeMove    = remedy{"review.safeWonMore", "review.safeWon", "review.safeTied", "review.safeLostLess"}
	lineBetween = remedy{"review.betweenWonMore", "review.betweenWon", "review.betweenTied", "review.betweenLostLess"}

	// These two also say how many boxes the better move gives away.
	sacrifice = remedy{"review.sacrificeWonMore", "review.sacrificeWon", "review.sacrificeTied", "review.sacrificeLostLess"}
	giveLess  = remedy{"review.giveWonMore", "review.giveWon", "review.giveTied", "review.giveLostLess"}
)

// say compares the margin that was to be had with the one that was left.
func (r remedy) say(could, did, given int) proto.Sentence {
	var pairs []any
	if r == sacrifice || r == giveLess {
		pairs = []any{"count", given}
	}
	switch {
	case did > 0:
		return Say(r.wonMore, append(pairs, "could", could, "did", did)...)
	case could > 0:
		return Say(r.won, append(pairs, "could", could)...)
	case could == 0:
		return Say(r.tied, pairs...)
	}
	return Say(r.lostLess, append(pairs, "could", -could, "did", -did)...)
}
