package client

import (
	"testing"
	"time"

	"github.com/doublecross/doublecross/proto"
)

func TestOnlyACrowdedServerGetsTheLongPause(t *testing.T) {
	crowded := proto.Errorf(proto.RateLimited, "too many")
	for name, c := range map[string]struct {
		attempt *attempt
		long    bool
	}{
		"turned away":             {&attempt{refusal: crowded}, true},
		"cut off":                 {&attempt{}, false},
		"without a store":         {&attempt{refusal: proto.Errorf(proto.Unavailable, "no store")}, false},
		"limited after a welcome": {&attempt{refusal: crowded, welcomed: time.Now()}, false},
	} {
		var longest time.Duration
		for failures := range 100 {
			longest = max(longest, c.attempt.pause(failures))
		}
		if longest > maxBackoff != c.long || longest > maxBackoff+crowdedPause {
			t.Errorf("%s: paused for up to %v", name, longest)
		}
	}
}
