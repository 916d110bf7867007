// Package lines reads text a line at a time, and only when asked, whatever system wrote it.
package lines

import (
	"bufio"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns the text in a file or a pipe: UTF-8, or whatever its byte-order mark says.
// It waits for the first three bytes, so it is not for a keyboard.
func Decode(source io.Reader) io.Reader {
	return transform.NewReader(source, unicode.BOMOverride(transform.Nop))
}

// ErrTooLong stands for a line over the limit. The reader goes on with the next one.
var ErrTooLong = errors.New("the line is too long")

// Line is a line without its ending, or why there is none.
type Line struct {
	Text string
	Err  error
}

// Reader takes LF, CRLF or CR as the end of a line.
type Reader struct {
	source  *bufio.Reader
	limit   int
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
			return Line{Text: string(text)}
		}
	}
}
