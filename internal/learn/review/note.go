package review

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/proto"
)

// A kept review is a note on its game: a byte for the format, the game's fingerprint, and the lines
// of JSON under gzip. Readers ignore the lines and fields that they do not know, so new ones need no
// new format.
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

// outdated reports whether a kept review is from before summaries had a headline. Its proofs are
// right, but it has no chances, and its sentences are not in the catalogue.
func outdated(g *game.Game, lines []byte) bool {
	return g.Seats() == 2 && !bytes.Contains(lines, []byte(`"headline":`))
}

// readLines returns the report that the lines of a review make, or nil if they are damaged.
func readLines(g *game.Game, lines []byte) *Report {
	report := NewReport(g)
	for text := range bytes.Lines(lines) {
		var line proto.ReviewLine
		if json.Unmarshal(text, &line) != nil {
			return nil
		}
		report.Add(line)
	}
	return report
}

// encodeLatest encodes the lines of a finished review, without those that later ones replace.
func encodeLatest(lines []proto.ReviewLine) []byte {
	var kept [][]byte
	replaced := map[string]bool{}
	for _, line := range slices.Backward(lines) {
		var subject string
		switch {
		case line.Summary != nil:
			subject = "summary"
		case line.Deciding != nil:
			subject = "deciding"
		case line.Chance != nil:
			subject = fmt.Sprint("chance ", line.Chance.Ply)
		}
		if subject == "" || !replaced[subject] {
			kept, replaced[subject] = append(kept, encodeLine(line)), true
		}
	}
	slices.Reverse(kept)
	return slices.Concat(kept...)
}

func encodeLine(line proto.ReviewLine) []byte {
	data, _ := json.Marshal(line) // it holds only numbers and text
	return append(data, '\n')
}
