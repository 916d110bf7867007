//go:build unix

package faults

import (
	"testing"
	"time"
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
