package tournaments

import (
	"fmt"
	"time"
	_ "time/tzdata" // The server's image has no zone files.

	"github.com/doublecross/doublecross/proto"
)

const (
	// callOffAfter is how long after its time a tournament that repeats waits for two players.
	callOffAfter = time.Hour
	// maxDeserted is how many in a row may find nobody before there is no next. One is forgiven, as a holiday.
	maxDeserted = 2
)

var repeatDays = map[proto.Repeat]int{proto.Daily: 1, proto.Weekly: 7}

func validateRepeat(t proto.TournamentSettings) error {
	if t.Repeat == "" {
		return nil
	}
	if repeatDays[t.Repeat] == 0 || t.StartsAt.IsZero() || t.TimeZone == "" {
		return proto.Refuse(proto.BadRequest, "groups.badRepeat")
	}
	if _, err := time.LoadLocation(t.TimeZone); err != nil || t.TimeZone == "Local" {
		return proto.Refuse(proto.BadRequest, "groups.badTimeZone", "given", fmt.Sprintf("%.40q", t.TimeZone))
	}
	return nil
}

// nextStart returns the first of a series' starts that is after a time. Each is counted from the first,
// so one that a change of the clocks moves does not move the rest.
func nextStart(first time.Time, repeat proto.Repeat, zone *time.Location, after time.Time) time.Time {
	step := repeatDays[repeat]
	for days := max(0, int(after.Sub(first).Hours())/24/step-1) * step; ; days += step {
		if start := first.In(zone).AddDate(0, 0, days); start.After(after) {
			return start.UTC()
		}
	}
}

// repeat makes the next tournament of a series, as this one begins or is called off. An organiser who
// ends one before it begins has ended the series.
func (c *change) repeat() error {
	deserted := 0
	if c.Entrants == 0 {
		deserted = c.Deserted + 1
	}
	if c.Repeat == "" || deserted >= maxDeserted {
		return nil
	}
	zone, err := time.LoadLocation(c.TimeZone)
	if err != nil {
		return err
	}
	organisers, err := c.organisers()
	if err != nil || len(organisers) == 0 {
		return err
	}
	first, after := earliest(c.FirstStart, c.StartsAt), c.StartsAt
	if c.now.After(after) {
		after = c.now
	}
	settings := c.TournamentSettings
	settings.StartsAt = nextStart(first, c.Repeat, zone, after)
	next := newTournament(settings, c.now)
	next.Class, next.FirstStart, next.Deserted, c.Next = c.Class, first, deserted, next.Code
	return c.service.insert(c.ctx, c.tx, next, organisers)
}
