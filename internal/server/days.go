package server

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
)

const day = 24 * time.Hour

// days is a flag's value: a number of days, with or without "d", or a duration such as 36h.
type days time.Duration

func (d *days) Set(text string) error {
	text = strings.ToLower(strings.TrimSpace(text))
	if count, err := strconv.ParseUint(strings.TrimSuffix(text, "d"), 10, 16); err == nil {
		*d = days(time.Duration(count) * day)
		return nil
	}
	duration, err := time.ParseDuration(text)
	if err != nil {
		return errors.New("it must be a number of days, such as 90")
	}
	*d = days(duration)
	return nil
}

func (d *days) String() string { return fmt.Sprintf("%gd", float64(*d)/float64(day)) }

func (*days) Type() string { return "days" }
