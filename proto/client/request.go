package client

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/doublecross/doublecross/proto"
)

const (
	requestTimeout = 15 * time.Second
	maxAnswerBytes = 4 << 20
	userAgent      = "doublecross-client" // names the session in an account's list of devices
)

type request struct {
	path   string
	method string                  // "" is POST with a body, and GET without
	body   any                     // is sent as JSON
	once   bool                    // sending it twice would do it twice
	cache  *atomic.Pointer[answer] // the last answer, if the route has ETags
}

type answer struct {
	body []byte
	etag string
}

// call asks each server in turn, until one gives an answer that another would not change.
func call[T any](ctx context.Context, c *Client, r request) (result T, err error) {
	first := int(c.current.Load())
	for i := range c.servers {
		index := (first + i) % len(c.servers)
		var body []byte
		if body, err = c.fetch(ctx, c.servers[index], r); err == nil {
			c.current.Store(int32(index))
			if json.Unmarshal(body, &result) != nil {
				return result, fmt.Errorf("%s did not answer as a Doublecross server does", c.servers[index])
			}
			return result, nil
		}
		if ctx.Err() != nil || !r.mayRepeatAfter(err) {
			break
		}
	}
	return result, err
}

func (r request) mayRepeatAfter(err error) bool {
	if refusal, ok := errors.AsType[*proto.Error](err); ok && refusal.Code != proto.Unavailable {
		return false
	}
	network, ok := errors.AsType[*net.OpError](err)
	return !r.once || ok && network.Op == "dial"
}

// send makes a request, which is conditional if an earlier answer is given.
func (c *Client) send(ctx context.Context, server string, r request, cached *answer) (*http.Response, error) {
	if err := checkURL(server); err != nil {
		return nil, err
	}
	method, content := http.MethodGet, []byte(nil)
	if r.body != nil {
		var err error
		if content, err = json.Marshal(r.body); err != nil {
			return nil, err
		}
		method = http.MethodPost
	}
	req, err := http.NewRequestWithContext(ctx, cmp.Or(r.method, method), server+r.path, bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	req.Header.Set("Authorization", "Bearer "+c.Token())
	req.Header.Set("User-Agent", userAgent)
	if r.body != nil {
		req.Header.Set("Content-Type", "application/json")
	}
	if cached != nil {
		req.Header.Set("If-None-Match", cached.etag)
	}
	return c.options.HTTP.Do(req)
}

func (c *Client) fetch(ctx context.Context, server string, r request) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	var cached *answer
	if r.cache != nil {
		cached = r.cache.Load()
	}
	resp, err := c.send(ctx, server, r, cached)
	if err != nil {
		return nil, err
	}
	defer func() { _ = resp.Body.Close() }()
	if resp.StatusCode == http.StatusNotModified && cached != nil {
		return cached.body, nil
	}
	if resp.StatusCode/100 != 2 {
		return nil, refusalIn(server, resp)
	}
	if resp.StatusCode == http.StatusNoContent {
		return []byte("null"), nil // which leaves the result at its zero value
	}
	body, err := io.ReadAll(io.LimitReader(resp.Body, maxAnswerBytes))
	if etag := resp.Header.Get("ETag"); err == nil && etag != "" && r.cache != nil {
		r.cache.Store(&answer{body, etag})
	}
	return body, err
}

// refusalIn returns the error that an answer carries. A proxy's or a stranger's has only a status.
func refusalIn(server string, resp *http.Response) error {
	var body proto.ErrorBody
	if resp.Body != nil && json.NewDecoder(io.LimitReader(resp.Body, proto.MaxBodyBytes)).Decode(&body) == nil &&
		body.Error != nil && body.Error.Code != "" {
		return body.Error
	}
	if location := resp.Header.Get("Location"); location != "" {
		moved, _, _ := strings.Cut(location, "/api/")
		return fmt.Errorf("%s redirects to %.200q: use that address", server, moved)
	}
	return fmt.Errorf("%s answered %d %s: check that it is a Doublecross server, and running",
		server, resp.StatusCode, http.StatusText(resp.StatusCode))
}

// checkURL refuses an address at which no server could ever answer.
func checkURL(server string) error {
	if u, err := url.Parse(server); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return errors.New("a server's URL starts with http:// or https://, as in http://localhost:8080")
	}
	return nil
}
