package profile

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

const visitorsFolder = "visitors"

func (p *Profile) visitorsDir(key string) string {
	sum := sha256.Sum256([]byte(key))
	return filepath.Join(p.dir, visitorsFolder, fmt.Sprintf("%x", sum[:16]))
}

// Visitor returns the profile of whoever has proved that a key is theirs. Its secret follows from
// this profile's, so nothing is written until there is something else to keep.
func (p *Profile) Visitor(key string) (*Profile, error) {
	v := &Profile{dir: p.visitorsDir(key), visitor: true, stored: stored{Version: formatVersion, Secret: p.derive("visitor\x00" + key)}}
	if err := read(v.path(), &v.stored); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return v, nil
}

// NoteVisitor counts a visitor among the latest.
func (p *Profile) NoteVisitor(key string) {
	_ = os.Chtimes(p.visitorsDir(key), time.Time{}, time.Now()) // most have no folder
}

// ForgetVisitor deletes what a visitor has kept.
func (p *Profile) ForgetVisitor(key string) error { return os.RemoveAll(p.visitorsDir(key)) }

// TrimVisitors deletes what all but the latest visitors have kept. Their keys still make them the same guests.
func (p *Profile) TrimVisitors(most int) { keepNewest(filepath.Join(p.dir, visitorsFolder), most) }
