package position

import (
	"testing"

	"github.com/doublecross/doublecross/game"
)

func TestTheKeysOfNormalFormsNeverChange(t *testing.T) {
	// Databases hold these.
	g, err := game.New(game.Setup{Size: game.Size{Cols: 2, Rows: 3}, Seats: 2}, 0, 2, 8, 9, 5)
	if form := NormalForm(g); err != nil || form.Key != -35987835795027686 || form.Edge(1) != 12 {
		t.Errorf("got the key %d and the edge %d, %v", form.Key, form.Edge(1), err)
	}
}
