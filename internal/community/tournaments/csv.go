package tournaments

import (
	"cmp"
	"strconv"
)

// Sheet returns the standings as the rows of a spreadsheet. Some players' names may be given, by their ids.
func (v *View) Sheet(names map[string]string) [][]string {
	number := func(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }
	rows := [][]string{{"rank", "name", "handle", "points", "wins", "draws", "losses", "byes", "buchholz", "sonneborn_berger", "boxes", "withdrawn"}}
	for _, s := range v.Standings {
		rows = append(rows, []string{
			strconv.Itoa(s.Rank), cmp.Or(names[s.Player], s.Name), s.Handle, number(s.Points),
			strconv.Itoa(s.Wins), strconv.Itoa(s.Draws), strconv.Itoa(s.Losses), strconv.Itoa(s.Byes),
			number(s.Buchholz), number(s.SonnebornBerger), strconv.Itoa(s.Boxes), strconv.FormatBool(s.Withdrawn),
		})
	}
	return rows
}
