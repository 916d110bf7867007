// Package describe puts games, seats and results into words, the same in line mode, on the full
// screen and in lists.
package describe

import (
	"fmt"
	"strings"
	"time"
)

// Count formats a number of things: "1 win", "2 wins".
func Count(n int, thing string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(thing, "x"):
		thing += "es"
	default:
		thing += "s"
	}
	return fmt.Sprintf("%d %s", n, thing)
}

// Sentence gives a phrase a capital and a full stop.
func Sentence(phrase string) string {
	if phrase == "" {
		return ""
	}
	letters := []rune(phrase)
	return strings.ToUpper(string(letters[0])) + string(letters[1:]) + "."
}

// TimeLeft formats the time on a clock, rounding up so that 0:00 means that none is left.
func TimeLeft(left time.Duration) string {
	const minute, hour, day = 60, 3600, 86400
	switch seconds := int((max(left, 0) + time.Second - 1) / time.Second); {
	case seconds > day:
		return fmt.Sprintf("%dd %dh", seconds/day, seconds%day/hour)
	case seconds >= hour:
		return fmt.Sprintf("%d:%02d:%02d", seconds/hour, seconds%hour/minute, seconds%minute)
	default:
		return fmt.Sprintf("%d:%02d", seconds/minute, seconds%minute)
	}
}

// Seconds formats a time as it can be typed, in the largest unit that fits it exactly: "90s", "24h".
func Seconds(seconds int) string {
	switch {
	case seconds > 0 && seconds%3600 == 0:
		return fmt.Sprintf("%dh", seconds/3600)
	case seconds > 0 && seconds%60 == 0:
		return fmt.Sprintf("%dm", seconds/60)
	}
	return fmt.Sprintf("%ds", seconds)
}

// Date formats a moment in the local time zone. It is "" for the zero time.
func Date(moment time.Time) string {
	if moment.IsZero() {
		return ""
	}
	return moment.Local().Format("2006-01-02 15:04")
}
