package hub

import (
	"net/http"
	"time"
)

// lineStream is an answer that is sent as lines of JSON, each as soon as it is known.
type lineStream struct {
	w       http.ResponseWriter
	timeout time.Duration // how long the reader may take over one write
	begun   bool
}

func (s *lineStream) send(lines []byte) error {
	if !s.begun {
		s.w.Header().Set("Content-Type", "application/x-ndjson")
		s.w.Header().Set("X-Accel-Buffering", "no") // or nginx would hold the lines back
		s.begun = true
	}
	control := http.NewResponseController(s.w)
	_ = control.SetWriteDeadline(time.Now().Add(s.timeout)) // not every writer has one
	if _, err := s.w.Write(lines); err != nil {
		return err
	}
	return control.Flush()
}
