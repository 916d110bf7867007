package describe

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/doublecross/doublecross/proto"
)

// Format describes how a tournament is played: "swiss, 5 rounds".
func Format(t proto.TournamentSettings) string {
	text := proto.CleanName(strings.TrimSpace(string(t.Repeat) + " " + string(t.Format)))
	switch t.Format {
	case proto.Swiss:
		return text + ", " + Count(t.Rounds, "round")
	case proto.Arena:
		return text + ", " + Count(t.Minutes, "minute")
	default:
		return text
	}
}

// Tournament gives a tournament's name and terms on one line.
func Tournament(t proto.TournamentSettings) string {
	return proto.CleanText(t.Name) + ": " + Format(t) + ", " + ShortRules(t.Game.Options, t.Game.Rated)
}

// Stage says how far a tournament has come, and counts down to what comes next.
func Stage(t proto.TournamentSummary, now time.Time) string {
	switch {
	case t.Winner != "":
		return "won by " + proto.CleanName(t.Winner)
	case t.Status == proto.Finished:
		return "finished"
	case t.Status == proto.Waiting && !t.StartsAt.IsZero():
		return "starts at " + Date(t.StartsAt)
	case t.Status == proto.Waiting:
		return "waiting for the organiser to start"
	case !t.PausedAt.IsZero():
		return "paused"
	case !t.EndsAt.IsZero():
		return TimeLeft(t.EndsAt.Sub(now)) + " left"
	case !t.NextRoundAt.IsZero():
		return fmt.Sprintf("round %d begins in %s", t.Round+1, TimeLeft(t.NextRoundAt.Sub(now)))
	}
	return fmt.Sprintf("round %d, %s under way", t.Round, Count(t.Playing, "game"))
}

// Points formats a tournament score, in which a draw is a half.
func Points(points float64) string { return strconv.FormatFloat(points, 'f', -1, 64) }

// Place says what a player is waiting for in a tournament. It is "" if nothing.
func Place(place proto.Place) string {
	switch {
	case place.Standing == nil, place.Removed:
		return ""
	case place.Game != nil:
		return fmt.Sprintf("round %d: %s", place.Game.Round, Pairing(*place.Game))
	case place.Status == proto.Finished:
		return ""
	case place.Missed:
		return "you were withdrawn for missing two games"
	case place.Standing.Withdrawn:
		return "you have withdrawn"
	case place.Status == proto.Waiting:
		return "you are in, as " + proto.CleanName(place.Standing.Name) + ": waiting for the start"
	case place.Bye:
		return "you have a bye this round"
	}
	return "waiting for your next game"
}

// FinalPlace says where a player finished.
func FinalPlace(place proto.Place) string {
	s := place.Standing
	if s == nil || s.Wins+s.Draws+s.Losses == 0 {
		return "the tournament is over"
	}
	return fmt.Sprintf("the tournament is over: %s has place %d; points %s, won %d, drawn %d, lost %d",
		proto.CleanName(s.Name), s.Rank, Points(s.Points), s.Wins, s.Draws, s.Losses)
}

// Pairing names a game's players, and its winner once it has one.
func Pairing(p proto.Pairing) string {
	text := proto.CleanText(strings.Join(p.Names, " v "))
	switch {
	case p.Status != proto.Finished:
		return text
	case len(p.Winners) > 1:
		return text + ": drawn"
	case len(p.Winners) == 1:
		if winner := slices.Index(p.Players, p.Winners[0]); winner >= 0 && winner < len(p.Names) {
			return text + ": " + proto.CleanName(p.Names[winner]) + " wins"
		}
	}
	return text + ": no result"
}

// Standings returns a heading, and then a line for each player, in columns. Names go last, where
// their width cannot upset the columns.
func Standings(t proto.Tournament) []string {
	const layout = "%4v %6v %4v %5v %4v  "
	lines := []string{fmt.Sprintf(layout, "RANK", "POINTS", "WON", "DRAWN", "LOST")}
	for _, s := range t.Standings {
		lines = append(lines, fmt.Sprintf(layout, s.Rank, Points(s.Points), s.Wins, s.Draws, s.Losses))
	}
	column := func(heading string, value func(proto.Standing) float64) {
		lines[0] += heading + "  "
		for i, s := range t.Standings {
			lines[i+1] += fmt.Sprintf("%*s  ", len(heading), Points(value(s)))
		}
	}
	for _, rule := range t.TieBreaks {
		switch rule {
		case proto.Buchholz:
			column("BUCHHOLZ", func(s proto.Standing) float64 { return s.Buchholz })
		case proto.SonnebornBerger:
			column("SONN-B", func(s proto.Standing) float64 { return s.SonnebornBerger })
		case proto.MostBoxes:
			column("BOXES", func(s proto.Standing) float64 { return float64(s.Boxes) })
		default: // wins have their column already
		}
	}
	lines[0] += "NAME"
	for i, s := range t.Standings {
		lines[i+1] += proto.CleanName(s.Name) + map[bool]string{true: " (withdrawn)"}[s.Withdrawn]
	}
	return lines
}
