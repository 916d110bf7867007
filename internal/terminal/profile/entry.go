package profile

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/doublecross/doublecross/proto"
)

const (
	entriesFolder = "entries"
	entryLife     = 90 * 24 * time.Hour
)

// entry is which script plays under a name in one room or tournament.
type entry struct {
	Version int    `json:"version"`
	Script  string `json:"script"`
}

// Enter reserves a name for a program at a place, until leave is called, so that two programs never
// pass for one player. If a script is given and the name is another's there, it is numbered.
func (p *Profile) Enter(place, name, script string) (given string, leave func(), err error) {
	folder := filepath.Join(p.dir, entriesFolder)
	forgetEntries(folder)
	for number := 1; ; number++ {
		if given = name; number > 1 {
			suffix := fmt.Sprint(" ", number)
			given = fmt.Sprintf("%.*s%s", proto.MaxNameLength-len(suffix), name, suffix)
		}
		sum := sha256.Sum256([]byte(place + "\x00" + strings.ToLower(given)))
		path, holder := filepath.Join(folder, fmt.Sprintf("%x.json", sum[:8])), entry{}
		if err := cmp.Or(write(path, entry{formatVersion, script}, placeIfAbsent), read(path, &holder)); err != nil {
			return "", nil, err
		}
		if script != "" && holder.Script != script {
			continue
		}
		lock := flock.New(path + ".lock")
		if locked, err := lock.TryLock(); !locked {
			return "", nil, cmp.Or(err, fmt.Errorf("%s is playing there already: give this one a --name of its own", given))
		}
		return given, func() { _ = lock.Close() }, nil
	}
}

func forgetEntries(folder string) {
	files, _ := os.ReadDir(folder) // there may be none yet
	for _, file := range files {
		if info, err := file.Info(); err == nil && time.Since(info.ModTime()) > entryLife {
			_ = os.Remove(filepath.Join(folder, file.Name()))
		}
	}
}
