package boltstore

import (
	"bytes"
	"errors"
	"os"
	"runtime/debug"

	bolt "go.etcd.io/bbolt"
)

var (
	errCutShort = errors.New("it is cut short")
	errDamaged  = errors.New("it is damaged")
)

// verify looks for what a bad copy does to a file. Opening one for writing makes bbolt walk it too,
// but on a goroutine whose panic nobody can recover from.
func verify(path string) error {
	info, err := os.Stat(path)
	if errors.Is(err, os.ErrNotExist) || err == nil && info.Size() == 0 {
		return nil
	}
	if err != nil {
		return err
	}
	db, err := bolt.Open(path, 0, &bolt.Options{ReadOnly: true, Timeout: lockWait})
	if err != nil {
		return err
	}
	defer func() { _ = db.Close() }() // nothing was written
	// A server that held the lock until now may have grown the file.
	if info, err = os.Stat(path); err != nil {
		return err
	}
	return db.View(func(btx *bolt.Tx) error {
		if info.Size() < btx.Size() {
			return errCutShort
		}
		return walk(btx)
	})
}

// walk visits every key, and checks that each bucket's are in order.
func walk(btx *bolt.Tx) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true)) // a bad page can point outside the file
	defer func() {
		if recover() != nil {
			err = errDamaged
		}
	}()
	return btx.ForEach(func(_ []byte, b *bolt.Bucket) error {
		var last []byte
		return b.ForEach(func(key, _ []byte) error {
			if bytes.Compare(last, key) >= 0 {
				return errDamaged
			}
			last = key
			return nil
		})
	})
}
