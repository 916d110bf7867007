package db

import (
	"database/sql/driver"
	"fmt"
	"time"
)

// Millis is a time as a column holds it: Unix milliseconds, with 0 for the zero time.
type Millis struct{ at *time.Time }

// Time returns what scans a column into t, or writes t as an argument.
func Time(t *time.Time) Millis { return Millis{t} }

// Scan implements sql.Scanner.
func (m Millis) Scan(column any) error {
	millis, ok := column.(int64)
	if !ok {
		return fmt.Errorf("a time is stored as %T", column)
	}
	if *m.at = (time.Time{}); millis != 0 {
		*m.at = time.UnixMilli(millis).UTC()
	}
	return nil
}

// Value implements driver.Valuer.
func (m Millis) Value() (driver.Value, error) {
	if m.at.IsZero() {
		return int64(0), nil
	}
	return m.at.UnixMilli(), nil
}
