package limit

import (
	"strings"
	"testing"
	"time"
)

func TestARateRefillsRefundsAndRunsIntoDebt(t *testing.T) {
	now := time.Now()
	r := NewSet(func() time.Time { return now }).Rate("test", 3, time.Minute, "")
	want := func(what string, err error, message string) {
		t.Helper()
		if (err == nil) != (message == "") || err != nil && !strings.Contains(err.Error(), message) {
			t.Errorf("%s: got %v, want %q", what, err, message)
		}
	}
	var bill Bill
	want("two of three", bill.Take(r, "a", 2), "")
	want("two more", r.Take("a", 2), "60 seconds")
	bill.Refund()
	want("all three, after the refund", bill.Take(r, "a", 3), "")
	bill.Keep()
	bill.Refund()
	want("what was kept", r.Check("a"), "60 seconds")
	want("another key", r.Take("b", 3), "")
	want("the server itself", r.Take("", 9), "")
	r.Charge("a", 4)
	want("in debt", r.Check("a"), "5 minutes")
	now = now.Add(5 * time.Minute)
	want("once that is paid", r.Take("a", 1), "")
	if len(r.fullAt) != 1 {
		t.Errorf("%d buckets are held, of which one is not full", len(r.fullAt))
	}
}
