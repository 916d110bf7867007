package client

import (
	"testing"
	"time"

	"github.com/doublecross/doublecross/proto"
)

func TestOnlyACrowdedServerGetsTheLongPause(t *testing.T) {
	crowded := proto.Errorf(proto.RateLimited, "too many")
	for name, c := range map[string]struct {
		link *link
		long bool
	}{
		"turned away":             {&link{refusal: crowded}, true},
		"cut off":                 {&link{}, false},
		"without a store":         {&link{refusal: proto.Errorf(proto.Unavailable, "no store")}, false},
		"limited after a welcome": {&link{refusal: crowded, welcomed: time.Now()}, false},
	} {
		var longest time.Duration
		for failures := range 100 {
			longest = max(longest, c.link.pause(failures))
		}
		if longest > maxBackoff != c.long || longest > maxBackoff+crowdedPause {
			t.Errorf("%s: paused for up to %v", name, longest)
		}
	}
}
