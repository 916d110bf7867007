package describe

import (
	"cmp"
	"fmt"
	"time"

	"github.com/doublecross/doublecross/proto"
)

// graphWidth is how many of the latest ratings a profile draws.
const graphWidth = 40

// Profile returns the lines of an account's profile.
func Profile(p proto.Profile) []string {
	title := proto.CleanName(p.Handle) + map[bool]string{true: ", a program"}[p.Program] + map[bool]string{true: ", closed"}[p.Closed]
	lines := []string{title + ", since " + p.CreatedAt.Local().Format(time.DateOnly)}
	add := func(label, value string) { lines = append(lines, fmt.Sprintf("%-13s %s", label, value)) }
	rating := func(r proto.Rating) string {
		return fmt.Sprintf("%s (deviation %d) after %s", Rating(r.Value, r.Provisional), r.Deviation, Count(r.Games, "rated game"))
	}
	add("rating", rating(p.Rating))
	if len(p.History) > 1 {
		add("lately", graph(p.History[max(len(p.History)-graphWidth, 0):]))
	}
	if p.Ratings.Slow.Games > 0 {
		add("slow games", rating(p.Ratings.Slow))
	}
	if p.Ratings.Bots.Games > 0 && !p.Program {
		add("against bots", rating(p.Ratings.Bots))
	}
	add("rated", totals(p.Rated))
	if p.Casual != nil {
		add("casual", totals(*p.Casual))
	}
	if p.HeadToHead != nil {
		add("against you", totals(*p.HeadToHead))
	}
	for _, rival := range p.Rivals {
		add("against", proto.CleanName(cmp.Or(rival.Handle, "the bot "+rival.Bot))+": "+totals(rival.Totals))
	}
	return lines
}

func totals(t proto.Totals) string {
	return fmt.Sprintf("%d won, %d drawn, %d lost", t.Wins, t.Draws, t.Losses)
}

// graph draws ratings as a row of bars, and gives their range.
func graph(history []proto.RatingPoint) string {
	bars, low, high := []rune("▁▂▃▄▅▆▇█"), history[0].Value, history[0].Value
	for _, point := range history {
		low, high = min(low, point.Value), max(high, point.Value)
	}
	var row []rune
	for _, point := range history {
		share := (float64(point.Value) - float64(low)) / max(float64(high)-float64(low), 1)
		row = append(row, bars[int(share*float64(len(bars)-1))])
	}
	return fmt.Sprintf("%s  low %d, high %d", string(row), low, high)
}

// Leaders returns a heading, and then a line for each of one kind of leader.
func Leaders(kind string, leaders []proto.Leader) []string {
	const layout = "%4v %6v %6v  %s"
	lines := []string{fmt.Sprintf(layout, "RANK", "RATING", "GAMES", kind)}
	for _, leader := range leaders {
		lines = append(lines, fmt.Sprintf(layout, leader.Rank, leader.Rating.Value, leader.Rating.Games, proto.CleanName(leader.Handle)))
	}
	if len(leaders) == 0 {
		lines = append(lines, "nobody has an established rating yet")
	}
	return lines
}
