package engine

import (
	"bytes"
	"errors"
	"io"

	"github.com/doublecross/doublecross/proto"
)

const (
	tailBytes     = 4 << 10
	lastLineRunes = 200
)

var errFlood = errors.New("too much output")

// ration fails once a program has written more than one answer may take.
type ration struct {
	io.Reader
	left int
}

func (r *ration) Read(p []byte) (int, error) {
	if r.left < 0 {
		return 0, errFlood
	}
	n, err := r.Reader.Read(p)
	r.left -= n
	return n, err
}

// tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	*t = append(*t, p[max(len(p)-tailBytes, 0):]...)
	*t = (*t)[:copy(*t, (*t)[max(len(*t)-tailBytes, 0):])]
	return len(p), nil
}

// lastLine returns the last line that is not blank, which is where an interpreter names an error.
func (t *tail) lastLine() string {
	text := bytes.TrimSpace(*t)
	line := []rune(proto.CleanText(string(text[bytes.LastIndexByte(text, '\n')+1:])))
	return string(line[:min(len(line), lastLineRunes)])
}
