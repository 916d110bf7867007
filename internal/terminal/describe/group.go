package describe

import (
	"fmt"
	"strings"

	"github.com/doublecross/doublecross/proto"
)

// How many names of those online, and lines of a season, a group's page has.
const shownOnline, shownSeason = 20, 10

// Membership says what a group is, and what it is to the player: "a club, which you lead".
func Membership(g proto.GroupSummary) string {
	return "a " + proto.CleanName(string(g.Kind)) + map[proto.Role]string{
		proto.RoleLeader:    ", which you lead",
		proto.RoleMember:    ", which you are in",
		proto.RoleApplicant: ", which you have asked to join",
		proto.RoleInvited:   ", which you are invited to teach",
		proto.RoleRemoved:   ", from which you were removed",
	}[g.Role]
}

// Group returns the lines that head a group's page: what it is, and who is online.
func Group(g proto.Group) []string {
	lines := []string{proto.CleanText(g.Name) + ": " + Membership(g.GroupSummary)}
	var online []string
	for _, m := range g.Members {
		if m.Online && len(online) < shownOnline {
			online = append(online, proto.CleanName(m.Handle))
		}
	}
	switch {
	case len(online) > 0:
		return append(lines, Count(g.Size, "member")+"; online: "+strings.Join(online, ", "))
	case g.Size > 0:
		return append(lines, Count(g.Size, "member"))
	}
	return lines
}

// Season returns a heading and the best lines of a group's season, or nothing if it has none.
func Season(g proto.Group) (lines []string) {
	const layout = "%4v %6v %6v  %v"
	for i, l := range g.Season[:min(len(g.Season), shownSeason)] {
		if i == 0 {
			lines = append(lines, fmt.Sprintf(layout, "RANK", "POINTS", "PLAYED", "SEASON"))
		}
		lines = append(lines, fmt.Sprintf(layout, l.Rank, Points(l.Points), l.Tournaments, proto.CleanName(l.Handle)))
	}
	return lines
}

// Holiday says until when the seat on turn is on holiday, as the end of a sentence about its deadline.
func Holiday(room *proto.Room) string {
	if room.Turn < 0 || room.Seats[room.Turn].HolidayUntil.IsZero() {
		return ""
	}
	return ", after a holiday until " + Date(room.Seats[room.Turn].HolidayUntil)
}
