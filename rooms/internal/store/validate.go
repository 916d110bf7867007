package store

import "errors"

// Validate reports an Append that no store may accept.
func (a *Append) Validate() error {
	switch {
	case a.ID == 0:
		return errors.New("an entry needs an id")
	case a.Parent == Head{} && a.Keep <= 0:
		return errors.New("a new room needs a time to be kept")
	case a.Result != nil && a.Result.ID == "":
		return errors.New("a result needs an id")
	}
	return nil
}

// Head returns the head that the log has after the append.
func (a *Append) Head() Head { return Head{Seq: a.Parent.Seq + 1, ID: a.ID} }
