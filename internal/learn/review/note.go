package review

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"

	"github.com/doublecross/doublecross/game"
)

// A kept review is a note on its game: a byte for the format, the game's fingerprint, and the lines
// of JSON under gzip.
const (
	noteFormat      = 1
	fingerprintSize = 8
	mostReviewBytes = 8 << 20
)

var (
	errNoReview    = errors.New("the note holds no review of this game")
	errNewerFormat = errors.New("the note is in a newer format")
)

// fingerprint ties a note to its moves. After a failover has rewound a room, a game of the same
// number can go another way.
func fingerprint(g *game.Game) []byte {
	setup := g.Setup()
	sum := sha256.Sum256(fmt.Append(nil, setup.Size.Cols, setup.Size.Rows, setup.First, setup.Drawn, g.Moves()))
	return sum[:fingerprintSize]
}

func encodeNote(g *game.Game, lines []byte) []byte {
	note := bytes.NewBuffer(append([]byte{noteFormat}, fingerprint(g)...))
	zip := gzip.NewWriter(note)
	_, _ = zip.Write(lines) // a buffer takes anything
	_ = zip.Close()
	return note.Bytes()
}

func decodeNote(g *game.Game, note []byte) (lines []byte, err error) {
	if len(note) > 0 && note[0] > noteFormat {
		return nil, errNewerFormat
	}
	zipped, ours := bytes.CutPrefix(note, append([]byte{noteFormat}, fingerprint(g)...))
	if !ours {
		return nil, errNoReview
	}
	unzip, err := gzip.NewReader(bytes.NewReader(zipped))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(unzip, mostReviewBytes))
}
