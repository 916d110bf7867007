package table

import (
	"testing"
	"testing/synctest"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/proto"
)

func TestLocalBotsWaitForASlowReader(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		size := game.Size{Cols: 12, Rows: 12} // more moves than a feed holds
		table, err := LocalGame{Size: size, Opening: game.Empty, Players: []string{proto.Easy, proto.Easy}}.Start(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		defer table.Close()
		synctest.Wait()
		for ply := range size.Edges() + 1 {
			if u := <-table.Updates(); u.Game.Ply() != ply {
				t.Fatalf("update %d has %d moves", ply, u.Game.Ply())
			}
		}
	})
}

func TestTVAnswersARequestForAMatchThatAGameOvertook(t *testing.T) {
	set := &tv{starts: make(chan chan error, 1)}
	reply := set.Send(proto.Command{Type: proto.CmdStart})
	set.setShowing(past{})
	if len(reply) != 1 || len(set.starts) != 0 {
		t.Errorf("%d replies were given, and %d requests are left; want 1 and 0", len(reply), len(set.starts))
	}
}
