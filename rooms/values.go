package rooms

import (
	"cmp"
	"errors"
	"time"
)

// Value returns a small value that is kept beside the rooms, or "". A nil Service has none.
func (s *Service) Value(name string) (string, error) {
	if s == nil {
		return "", nil
	}
	value, err := s.store.Value(uncancelled, name)
	return value, s.refusal("", err)
}

// Update replaces such a value with what change makes of it, and keeps that for some time.
func (s *Service) Update(name string, keep time.Duration, change func(old string) string) error {
	if s == nil {
		return errors.ErrUnsupported
	}
	old, err := s.store.Value(uncancelled, name)
	for attempt := 0; attempt < maxAttempts && err == nil; attempt++ {
		next := change(old)
		if old, err = s.store.Swap(uncancelled, name, old, next, keep); err == nil && old == next {
			return nil
		}
	}
	return s.refusal("", cmp.Or(err, errContended))
}
