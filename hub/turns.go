package hub

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/klauspost/compress/flate"

	"github.com/doublecross/doublecross/internal/limit"
	"github.com/doublecross/doublecross/internal/limit/fair"
	"github.com/doublecross/doublecross/proto"
)

const (
	// gamesPerTurn keeps a download's turn, and what it holds in memory, small on the largest board.
	gamesPerTurn = 4
	// downloadStall is how long a client may take over one part of a download.
	downloadStall = time.Minute
)

// inTurn does a costly piece of a request in its address's turn, so that no number of requests from
// one address slows another's. work must not write to the client, and its context bounds its queries.
func (h *Hub) inTurn(r *http.Request, work func(ctx context.Context) error) error {
	err := h.turns.Do(h.ctx, h.address(r), func() error {
		ctx, cancel := context.WithTimeout(h.ctx, databaseTimeout)
		defer cancel()
		return work(ctx)
	})
	if errors.Is(err, fair.ErrCrowded) {
		limit.Met("turns_per_address")
		return proto.Refuse(proto.RateLimited, "limits.requests")
	}
	return err
}

// download streams a zip file, to which next adds a few files in each turn. A failure on the way
// breaks the connection, so that a part is not taken for the whole.
func (h *Hub) download(w http.ResponseWriter, r *http.Request, name string, next func(context.Context, *zip.Writer) (more bool, err error)) error {
	var part bytes.Buffer
	files := zip.NewWriter(&part)
	// The usual compressor would hold a megabyte for each download that waits.
	files.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewStatelessWriter(w), nil })
	for begun, more := false, true; more; begun = true {
		err := h.inTurn(r, func(ctx context.Context) (err error) {
			if more, err = next(ctx, files); err != nil || more {
				return err
			}
			return files.Close()
		})
		if err != nil && !begun {
			return err
		}
		if err == nil {
			w.Header().Set("Content-Type", "application/zip")
			w.Header().Set("Content-Disposition", fmt.Sprintf(`attachment; filename="%s.zip"`, name))
			_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(downloadStall))
			_, err = part.WriteTo(w)
		}
		if err != nil {
			h.log.Debug("a download was cut short", "error", err, "path", r.URL.Path)
			panic(http.ErrAbortHandler)
		}
	}
	return nil
}
