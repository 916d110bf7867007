package tournaments

import (
	"testing"
	"time"

	"github.com/doublecross/doublecross/proto"
)

func TestASeriesKeepsItsHourThroughChangesOfTheClocks(t *testing.T) {
	for _, c := range []struct {
		zone   string
		repeat proto.Repeat
		starts []string // in UTC
	}{
		{"Europe/London", proto.Weekly, []string{"2027-03-23 19:30", "2027-03-30 18:30", "2027-04-06 18:30"}},
		{"America/New_York", proto.Daily, []string{"2027-11-05 23:00", "2027-11-06 23:00", "2027-11-08 00:00"}},
		{"Australia/Lord_Howe", proto.Weekly, []string{"2027-03-30 08:00", "2027-04-06 08:30"}},
		// 02:30 does not exist on the second day, and comes twice on a day in October.
		{"Europe/Berlin", proto.Daily, []string{"2027-03-27 01:30", "2027-03-28 01:30", "2027-03-29 00:30"}},
		{"Europe/Berlin", proto.Daily, []string{"2027-10-30 00:30", "2027-10-31 01:30", "2027-11-01 01:30"}},
	} {
		zone, err := time.LoadLocation(c.zone)
		first, failure := time.Parse("2006-01-02 15:04", c.starts[0])
		if err != nil || failure != nil {
			t.Fatal(err, failure)
		}
		start := first
		for _, want := range c.starts[1:] {
			if start = nextStart(first, c.repeat, zone, start); start.Format("2006-01-02 15:04") != want {
				t.Errorf("%s in %s from %s: got %s, want %s", c.repeat, c.zone, first, start, want)
			}
		}
		later := nextStart(first, c.repeat, zone, first.AddDate(2, 0, 40)).In(zone)
		if later.Format("15:04") != first.In(zone).Format("15:04") || c.repeat == proto.Weekly && later.Weekday() != first.In(zone).Weekday() {
			t.Errorf("%s in %s from %s has drifted to %s", c.repeat, c.zone, first.In(zone), later)
		}
	}
}
