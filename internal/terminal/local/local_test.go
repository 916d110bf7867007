package local

import (
	"testing"
	"testing/synctest"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/proto"
)

func TestLocalBotsWaitForASlowReader(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		size := game.Size{Cols: 12, Rows: 12} // more moves than a feed holds
		g, err := Setup{Size: size, Opening: game.Empty, Players: []Player{{Bot: proto.Easy}, {Bot: proto.Easy}}}.Start(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		defer g.Close()
		synctest.Wait()
		for ply := range size.Edges() + 1 {
			if u := <-g.Updates(); u.Game.Ply() != ply {
				t.Fatalf("update %d has %d moves", ply, u.Game.Ply())
			}
		}
	})
}
