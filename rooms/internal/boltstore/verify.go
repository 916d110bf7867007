package boltstore

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"

	bolt "go.etcd.io/bbolt"
)

var (
	errCutShort = errors.New("it is cut short")
	errDamaged  = errors.New("it is damaged")
)

// verify refuses a file that is cut short or damaged. bbolt trusts what it reads, so on such a file it
// would loop for ever, or panic on a goroutine of its own.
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
	file, err := os.Open(path) //nolint:gosec // the operator names the folder
	if err != nil {
		return err
	}
	defer file.Close()
	return db.View(func(btx *bolt.Tx) error {
		if info.Size() < btx.Size() {
			return errCutShort
		}
		size := uint64(db.Info().PageSize)
		v := &verifier{file: file, pageSize: size, seen: make([]bool, uint64(btx.Size())/size)}
		return v.page(uint64(btx.Cursor().Bucket().Root()), nil, nil)
	})
}

// A page of bbolt's is a header, its elements, and their keys and values. The header is an id (8 bytes),
// flags (2), the number of elements (2) and that of further pages (4). A branch's element is an offset
// (4), a key's size (4) and a page (8); a leaf's is flags, an offset, a key's size and a value's (4 each).
// A bucket's value is its root page (8) and a sequence (8), and then the page itself if the root is 0.
const (
	headerSize  = 16
	elementSize = 16
	bucketSize  = 16

	branchPage    = 1
	leafPage      = 2
	bucketElement = 1
)

var native = binary.NativeEndian

// verifier walks a file's tree of pages, and checks every offset before it follows it.
type verifier struct {
	file     *os.File
	pageSize uint64
	seen     []bool // by page
}

// page checks a page and those below it, whose keys must be from low up to high. A nil high is no limit.
func (v *verifier) page(id uint64, low, high []byte) error {
	page, err := v.read(id, 1)
	if err != nil {
		return err
	}
	if native.Uint64(page) != id {
		return errDamaged
	}
	rest, err := v.read(id+1, uint64(native.Uint32(page[12:])))
	if err != nil {
		return err
	}
	return v.elements(append(page, rest...), low, high)
}

// read returns pages that lie in the file and have not been read before.
func (v *verifier) read(first, count uint64) ([]byte, error) {
	for n := range count {
		if id := first + n; id < 2 || id >= uint64(len(v.seen)) || v.seen[id] {
			return nil, errDamaged
		}
		v.seen[first+n] = true
	}
	pages := make([]byte, count*v.pageSize)
	_, err := v.file.ReadAt(pages, int64(first*v.pageSize))
	return pages, err
}

func (v *verifier) elements(page, low, high []byte) error {
	if len(page) < headerSize {
		return errDamaged
	}
	kind, count := native.Uint16(page[8:]), int(native.Uint16(page[10:]))
	if kind != leafPage && (kind != branchPage || count == 0) || headerSize+count*elementSize > len(page) {
		return errDamaged
	}
	// Going backward, each key is the limit of the element before it.
	for i := count - 1; i >= 0; i-- {
		element := page[headerSize+i*elementSize:]
		key, value := keyAndValue(element, kind)
		if len(key) == 0 || bytes.Compare(key, low) < 0 || high != nil && bytes.Compare(key, high) >= 0 {
			return errDamaged
		}
		var err error
		if kind == branchPage {
			err = v.page(native.Uint64(element[8:]), key, high)
		} else if native.Uint32(element)&bucketElement != 0 {
			err = v.bucket(value)
		}
		if err != nil {
			return err
		}
		high = key
	}
	return nil
}

// keyAndValue returns nothing if they lie outside the page.
func keyAndValue(element []byte, kind uint16) (key, value []byte) {
	field := func(n int) uint64 { return uint64(native.Uint32(element[4*n:])) }
	offset, keySize, valueSize := field(0), field(1), uint64(0)
	if kind == leafPage {
		offset, keySize, valueSize = field(1), field(2), field(3)
	}
	if offset+keySize+valueSize > uint64(len(element)) {
		return nil, nil
	}
	return element[offset:][:keySize], element[offset+keySize:][:valueSize]
}

func (v *verifier) bucket(value []byte) error {
	if len(value) < bucketSize {
		return errDamaged
	}
	if root := native.Uint64(value); root != 0 {
		return v.page(root, nil, nil)
	}
	return v.elements(value[bucketSize:], nil, nil)
}
