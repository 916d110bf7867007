package messages

import (
	"encoding/csv"
	"io"
	"strings"
)

// WriteSheet writes rows as a CSV file, in which a spreadsheet takes nothing for a formula.
func WriteSheet(w io.Writer, rows [][]string) error {
	for _, row := range rows {
		for i, cell := range row {
			row[i] = asText(cell)
		}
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
