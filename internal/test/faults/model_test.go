//go:build unix

package faults

import (
	"slices"
	"testing"
	"time"

	"github.com/doublecross/doublecross/proto"
)

func TestTheModelTellsRightFromWrong(t *testing.T) {
	at := func(second int, kind opKind, edge int) op {
		from := time.Duration(second) * time.Second
		return op{kind: kind, edge: edge, from: from, to: from + 1}
	}
	failovers := []window{{100 * time.Second, 102 * time.Second}}
	for name, c := range map[string]struct {
		right   bool
		history []op
	}{
		"a race with one winner":         {true, []op{at(1, confirmed, 4), at(1, refused, 5), at(2, seen, 4)}},
		"a move without a reply":         {true, []op{at(1, perhaps, 4), at(2, seen, undrawn), at(3, seen, 4)}},
		"a move lost in a failover":      {true, []op{at(101, confirmed, 4), at(101, seen, 4), at(103, unmade, 4), at(104, confirmed, 5)}},
		"two winners":                    {false, []op{at(1, confirmed, 4), at(1, confirmed, 5)}},
		"a lost move":                    {false, []op{at(1, confirmed, 4), at(2, seen, undrawn)}},
		"a refused move that was stored": {false, []op{at(1, refused, 4), at(2, seen, 4)}},
		"a move that nobody made":        {false, []op{at(1, seen, 4)}},
		"a move taken back":              {false, []op{at(1, confirmed, 4), at(2, unmade, 4)}},
		"a move lost before a failover":  {false, []op{at(99, confirmed, 4), at(103, seen, undrawn)}},
		"a move lost after a failover":   {false, []op{at(103, confirmed, 4), at(104, seen, 5)}},
	} {
		if problems := unlinearizable(c.history, failovers); (len(problems) == 0) != c.right {
			t.Errorf("%s: got the problems %q", name, problems)
		}
	}
}

func TestTheModelChecksTakebacks(t *testing.T) {
	againstBot := kind{seats: []string{proto.Open, proto.Easy}}
	at := func(second int, kind opKind, epoch, n, edge int) op {
		from := time.Duration(second) * time.Second
		return op{kind, ply{1, epoch, n}, n % 2, edge, from, from + 1}
	}
	// The person draws 10 and 12, and the bot 11 and 13.
	opening := []op{
		at(1, confirmed, 0, 0, 10), at(1, seen, 0, 0, 10), at(2, seen, 0, 1, 11),
		at(3, confirmed, 0, 2, 12), at(3, seen, 0, 2, 12), at(4, seen, 0, 3, 13),
	}
	ask, twoStay := at(5, agreed, 0, 0, 0), at(6, length, 1, 2, 0)
	for name, c := range map[string]struct {
		right  bool
		later  []op
		epoch  int
		stored []int
	}{
		"a takeback":                    {true, []op{ask, twoStay, at(7, confirmed, 1, 2, 20)}, 1, []int{10, 11, 20}},
		"the same edge drawn afresh":    {true, []op{ask, twoStay, at(7, confirmed, 1, 2, 12)}, 1, []int{10, 11, 12}},
		"a move that the takeback beat": {true, []op{ask, at(5, refused, 0, 4, 14), twoStay}, 1, []int{10, 11}},
		"a resent move drawn again":     {false, []op{ask, twoStay}, 1, []int{10, 11, 12}},
		"a lost takeback":               {false, []op{ask}, 0, []int{10, 11, 12, 13}},
		"a takeback that nobody asked":  {false, []op{twoStay}, 1, []int{10, 11}},
		"a doubled takeback":            {false, []op{ask, twoStay}, 2, []int{10, 11}},
		"two turns taken back":          {false, []op{ask, at(6, length, 1, 0, 0)}, 1, nil},
		"a kept move that changed":      {false, []op{ask, twoStay}, 1, []int{30, 11}},
		"a move lost after a takeback":  {false, []op{ask, twoStay, at(7, confirmed, 1, 2, 20)}, 1, []int{10, 11}},
	} {
		games := []proto.Room{{Game: 1, Epoch: c.epoch, Moves: c.stored, Movers: []int{0, 1, 0, 1}}}
		if problems := violations(againstBot, games, slices.Concat(opening, c.later), nil); (len(problems) == 0) != c.right {
			t.Errorf("%s: got the problems %q", name, problems)
		}
	}
}
