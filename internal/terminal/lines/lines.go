// Package lines reads text a line at a time, and only when asked, whatever system wrote it.
package lines

import (
	"bufio"
	"errors"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
)

// ErrTooLong stands for a line over the limit. The reader goes on with the next one.
var ErrTooLong = errors.New("the line is too long")

// Line is a line without its ending, or why there is none.
type Line struct {
	Text string
	Err  error
}

// Reader takes LF, CRLF or CR as the end of a line, and UTF-8 or, after its mark, UTF-16.
type Reader struct {
	source  *bufio.Reader
	limit   int
	begun   bool
	afterCR bool
	next    chan Line
	asked   bool
}

// NewReader returns a reader of lines of up to limit bytes.
func NewReader(source io.Reader, limit int) *Reader {
	return &Reader{source: bufio.NewReader(source), limit: limit, next: make(chan Line, 1)}
}

// Next starts to read a line, unless one is under way, and returns where it will arrive.
// Whoever receives it calls [Reader.Received].
//
// A read of standard input cannot be interrupted, so one that is abandoned ends with the process.
func (r *Reader) Next() <-chan Line {
	if !r.asked {
		r.asked = true
		go func() { r.next <- r.Read() }()
	}
	return r.next
}

// Received lets [Reader.Next] go on to another line.
func (r *Reader) Received() { r.asked = false }

// Read waits for the next line.
func (r *Reader) Read() Line {
	if !r.begun {
		r.begun = true
		if first, err := r.source.Peek(1); err != nil {
			return Line{Err: err}
		} else if first[0] >= 0xFE { // never in UTF-8
			r.source = bufio.NewReader(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Reader(r.source))
		}
	}
	var text []byte
	for {
		b, err := r.source.ReadByte()
		if err != nil && len(text) == 0 {
			return Line{Err: err}
		}
		secondHalf := r.afterCR && b == '\n'
		r.afterCR = b == '\r'
		switch {
		case secondHalf:
		case err == nil && b != '\n' && b != '\r':
			if len(text) <= r.limit {
				text = append(text, b)
			}
		case len(text) > r.limit:
			return Line{Err: ErrTooLong}
		default:
			return Line{Text: strings.TrimPrefix(string(text), "\ufeff")}
		}
	}
}
