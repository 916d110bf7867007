package tournaments

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"
)

// WriteCSV writes the standings for a spreadsheet.
func (v *View) WriteCSV(w io.Writer) error {
	number := func(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }
	rows := [][]string{{"rank", "name", "handle", "points", "wins", "draws", "losses", "byes", "buchholz", "sonneborn_berger", "boxes", "withdrawn"}}
	for _, s := range v.Standings {
		rows = append(rows, []string{
			strconv.Itoa(s.Rank), asText(s.Name), asText(s.Handle), number(s.Points),
			strconv.Itoa(s.Wins), strconv.Itoa(s.Draws), strconv.Itoa(s.Losses), strconv.Itoa(s.Byes),
			number(s.Buchholz), number(s.SonnebornBerger), strconv.Itoa(s.Boxes), strconv.FormatBool(s.Withdrawn),
		})
	}
	// Without the byte order mark, Excel reads the names in the machine's old code page.
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	out := csv.NewWriter(w)
	out.UseCRLF = true
	return out.WriteAll(rows)
}

// asText puts an apostrophe where a spreadsheet could take a formula to begin: at the start, and after
// a semicolon, at which those of many countries split cells.
func asText(text string) string {
	parts := strings.Split(text, ";")
	for i, part := range parts {
		if strings.IndexAny(strings.TrimLeft(part, ` "`), "=+-@＝＋－＠") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}
