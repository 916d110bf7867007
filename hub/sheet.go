package hub

import (
	"encoding/csv"
	"fmt"
	"io"
	"net/http"
	"strings"
)

// answerSheet is answer for a file that a spreadsheet opens.
func answerSheet(w http.ResponseWriter, name string, rows [][]string, err error) error {
	if err != nil {
		return err
	}
	for _, row := range rows {
		for i, cell := range row {
			row[i] = asText(cell)
		}
	}
	w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	w.Header().Set("Content-Disposition", fmt.Sprintf(`attachment; filename=%q`, name))
	// Without the byte order mark, Excel reads the names in the machine's old code page.
	_, _ = io.WriteString(w, "\ufeff")
	out := csv.NewWriter(w)
	out.UseCRLF = true
	_ = out.WriteAll(rows) // the client has gone
	return nil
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
