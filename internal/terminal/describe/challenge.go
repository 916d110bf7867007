package describe

import (
	"cmp"
	"fmt"

	"github.com/doublecross/doublecross/proto"
)

// Opponent names the other player of a challenge.
func Opponent(c proto.Challenge) string {
	if c.Outgoing {
		return proto.CleanName(c.To)
	}
	return cmp.Or(proto.CleanName(c.From), "a guest")
}

// Challenge says whom a challenge is from or to, and on what terms.
func Challenge(c proto.Challenge) string {
	text := map[bool]string{false: "a challenge from ", true: "a challenge to "}[c.Outgoing] + Opponent(c)
	if c.Rating != 0 {
		text += fmt.Sprintf(" (%s%s)", map[bool]string{true: "a program, "}[c.Program], Rating(c.Rating, c.Provisional))
	}
	text += ": " + Rules(c.Game.Options, c.Game.Rated)
	if c.Game.Position != nil {
		text += ", from a set position"
	}
	switch {
	case c.First != proto.MakerFirst && c.First != proto.RecipientFirst:
		return text
	case c.Outgoing == (c.First == proto.MakerFirst):
		return text + ", you begin"
	}
	return text + ", they begin"
}

// Answer says how one of the player's own challenges ended.
func Answer(c proto.Challenge) string {
	switch {
	case c.Status == proto.ChallengeAccepted:
		return Opponent(c) + " accepted"
	case c.Status == proto.ChallengeDeclined && Objection(c.Reason) != "":
		return Opponent(c) + " declined: " + Objection(c.Reason)
	case c.Status == proto.ChallengeDeclined:
		return Opponent(c) + " declined"
	case c.Status == proto.ChallengeWithdrawn:
		return "the challenge to " + Opponent(c) + " was withdrawn"
	}
	return "the challenge to " + Opponent(c) + " has lapsed"
}

// Objection words a reason for declining. It is "" for one that is not known.
func Objection(reason proto.DeclineReason) string {
	return map[proto.DeclineReason]string{
		proto.DeclineLater: "not just now", proto.DeclineSize: "not on that board", proto.DeclineClock: "not with that clock",
		proto.DeclineRated: "not a rated game", proto.DeclineCasual: "only a rated game", proto.DeclineTerms: "not on those terms",
	}[reason]
}

// Challengers words who may challenge a player.
func Challengers(who proto.Challengers) string {
	return cmp.Or(map[proto.Challengers]string{
		proto.PeopleOnly: "people, but not programs", proto.PastOpponentsOnly: "only those whom you have played",
	}[who], proto.CleanName(string(who)))
}

// Offer describes the game that a waiting program suggests.
func Offer(p proto.WaitingProgram) string {
	if p.Offer == nil {
		return "-"
	}
	return ShortRules(p.Offer.Options, p.Offer.Rated)
}
