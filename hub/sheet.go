package hub

import (
	"fmt"
	"net/http"

	"github.com/doublecross/doublecross/internal/messages"
)

// answerSheet is answer for a file that a spreadsheet opens.
func answerSheet(w http.ResponseWriter, name string, rows [][]string, err error) error {
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	w.Header().Set("Content-Disposition", fmt.Sprintf(`attachment; filename=%q`, name))
	_ = messages.WriteSheet(w, rows) // the client has gone
	return nil
}
