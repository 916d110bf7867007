package record

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

// A tag is a comment that holds a field. The id and the times are tags, so that a record which has no
// other circumstances stays in format 1, whose readers skip comments.
const (
	tagMark  = "#:"
	mostTags = 16
)

var (
	idValue        = regexp.MustCompile(`^[\w.-]{1,64}$`)
	inheritedValue = regexp.MustCompile(`^(\d{1,6})(?: ?moves?)?$`)
	moveRange      = regexp.MustCompile(`^(\d{1,6})(?: ?- ?(\d{1,6}))?\b[ ,]*`)
	leftValue      = regexp.MustCompile(`^(player ?\d{1,6}) ?(resigned|timed out|was removed)$`)
)

const helpValue = "hints"

func (r Record) tags() (lines []string) {
	if r.ID != "" {
		lines = append(lines, tagMark+" id: "+r.ID)
	}
	if !r.Started.IsZero() {
		lines = append(lines, tagMark+" started: "+r.Started.UTC().Format(time.RFC3339Nano))
	}
	if !r.Ended.IsZero() {
		lines = append(lines, tagMark+" ended: "+r.Ended.UTC().Format(time.RFC3339Nano))
	}
	return lines
}

// readTags skips what it cannot read: that is an ordinary comment.
func (r *Record) readTags(tags []string) {
	for _, tag := range tags {
		name, value, _ := strings.Cut(tag, ":")
		name, value = strings.ToLower(strings.TrimSpace(name)), strings.TrimSpace(value)
		moment, err := time.Parse(time.RFC3339, strings.ToUpper(strings.Join(strings.Fields(strings.Map(plain, value)), "")))
		moment = moment.UTC()
		isTime := err == nil && moment.Year() >= 1 && moment.Year() <= 9999
		switch {
		case name == "id" && idValue.MatchString(value):
			r.ID = value
		case name == "started" && isTime:
			r.Started = moment
		case name == "ended" && isTime:
			r.Ended = moment
		}
	}
}

// circumstances returns the fields of format 2 that r needs.
func (r Record) circumstances() (lines []string) {
	if r.Inherited != 0 {
		lines = append(lines, fmt.Sprint("inherited: ", r.Inherited))
	}
	if len(r.StandIns) > 0 {
		lines = append(lines, "stand-in: "+ranges(r.StandIns))
	}
	if !slices.Equal(r.Departures, r.impliedDepartures()) {
		for _, d := range r.Departures {
			lines = append(lines, fmt.Sprintf("left: player %d %s", d.Seat+1, d.Cause))
		}
	}
	if r.Helped {
		lines = append(lines, "help: "+helpValue)
	}
	return lines
}

// ranges writes plies as the numbers of their moves, as in "3, 7-9".
func ranges(plies []int) string {
	var parts []string
	for first := 0; first < len(plies); {
		last := first
		for last+1 < len(plies) && plies[last+1] == plies[last]+1 {
			last++
		}
		parts = append(parts, joinNumbers(slices.Compact([]int{plies[first], plies[last]}), 1, "-"))
		first = last + 1
	}
	return strings.Join(parts, ", ")
}

func (r *Record) readCircumstances(h *header) error {
	if f := h.inherited; f.number != 0 {
		match := inheritedValue.FindStringSubmatch(f.text)
		if match == nil || number(match[1]) > r.Game.Ply() {
			return refuse("records.badInherited", "line", f.number, "moves", r.Game.Ply(), "text", quote(f.text))
		}
		r.Inherited = number(match[1])
	}
	if r.Helped = h.help.number != 0; r.Helped && h.help.text != helpValue {
		return refuse("records.badHelp", "line", h.help.number, "text", quote(h.help.text))
	}
	for _, f := range h.left {
		if err := r.readDeparture(f); err != nil {
			return err
		}
	}
	return r.readStandIns(h.standIn)
}

func (r *Record) readDeparture(f field) error {
	if match := leftValue.FindStringSubmatch(f.text); match != nil {
		seat, ok := parseSeat(match[1], r.Game.Seats())
		place, repeated := slices.BinarySearchFunc(r.Departures, seat, func(d Departure, seat int) int { return d.Seat - seat })
		if ok && !repeated {
			r.Departures = slices.Insert(r.Departures, place, Departure{seat, Cause(match[2])})
			return nil
		}
	}
	return refuse("records.badLeft", "line", f.number, "text", quote(f.text))
}

func (r *Record) readStandIns(f field) error {
	for text, latest := f.text, 0; text != ""; {
		first, last := 0, 0
		match := moveRange.FindStringSubmatch(text)
		if match != nil {
			first, last = number(match[1]), number(cmp.Or(match[2], match[1]))
		}
		if first <= latest || last < first || last > r.Game.Ply() {
			return refuse("records.badStandIn", "line", f.number, "moves", r.Game.Ply(), "text", quote(text))
		}
		for move := first; move <= last; move++ {
			r.StandIns = append(r.StandIns, move-1)
		}
		text, latest = text[len(match[0]):], last
	}
	return nil
}
