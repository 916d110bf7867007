package describe

import (
	"slices"
	"time"

	"github.com/doublecross/doublecross/internal/messages"
	"github.com/doublecross/doublecross/proto"
)

// Calls returns those of a player's needs that are for a live game, in any room but the one that is open.
func Calls(needs []proto.Need, open string) []proto.Need {
	return slices.DeleteFunc(slices.Clone(needs), func(n proto.Need) bool { return n.Room == "" || n.Room == open || n.Days > 0 })
}

// LeavingWarning goes before a step away from a game, or is "" if that game would wait.
func LeavingWarning(ifAway proto.IdleAction) string {
	return map[proto.IdleAction]string{
		proto.IdleForfeit: "You are in a game. If you stay away, you lose it.",
		proto.IdleStandIn: "You are in a game. If you stay away, a bot plays for you.",
	}[ifAway]
}

// AtStake returns the game that staying away would cost a player most, outside the room or tournament that is open.
// If there is none, its IfAway is "".
func AtStake(needs []proto.Need, open string) proto.Need {
	outside := func(n proto.Need) bool { return open == "" || n.Room != open && n.Tournament != open }
	for _, cost := range []proto.IdleAction{proto.IdleForfeit, proto.IdleStandIn} {
		if i := slices.IndexFunc(needs, func(n proto.Need) bool { return outside(n) && n.IfAway == cost }); i >= 0 {
			return needs[i]
		}
	}
	return proto.Need{}
}

// Call says which live game needs the player, and what happens when if they do not come.
func Call(need proto.Need, now time.Time) string {
	game := "your game with " + others(need)
	if need.Kind == proto.NeedPairing {
		game = "your tournament game with " + others(need)
	}
	switch left := TimeLeft(need.Deadline.Sub(now)); {
	case need.Kind == proto.NeedTable:
		return game + " is waiting for you"
	case need.Paused:
		return game + " is paused"
	case need.Deadline.IsZero():
		return game + " is on"
	case need.Otherwise == proto.IdleStandIn:
		return "in " + left + " a bot takes over " + game
	case need.Otherwise == proto.IdleAbort:
		return "in " + left + " " + game + " is aborted"
	default:
		return "in " + left + " you lose " + game
	}
}

// Rematch says who offers the rematch of a slow game.
func Rematch(need proto.Need) string { return "a rematch with " + others(need) + " is on offer" }

func others(need proto.Need) string {
	names := slices.Clone(need.Names)
	for i := range names {
		names[i] = proto.CleanName(names[i])
	}
	return messages.List(names, "and")
}

// Awaited says whom a full room is waiting for, or is "" if they are all there.
func Awaited(room *proto.Room) string {
	var names []string
	for _, seat := range room.Seats {
		if seat.Player != "" && !seat.Connected {
			names = append(names, seat.Label)
		}
	}
	if len(names) == 0 || room.Status != proto.Waiting || room.Days > 0 || slices.ContainsFunc(room.Seats, proto.Seat.Empty) {
		return ""
	}
	return "waiting for " + messages.List(names, "and") + " to come back"
}
