package online

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"

	"github.com/doublecross/doublecross/proto"
)

// Download copies one of the server's files, of any length, as this player.
func (s *Service) Download(ctx context.Context, path string, to io.Writer) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.Server+path, nil)
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+s.Token())
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return s.Explain(err)
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode == http.StatusOK {
		_, err = io.Copy(to, response.Body)
		return err
	}
	var refusal proto.ErrorBody
	if json.NewDecoder(io.LimitReader(response.Body, proto.MaxBodyBytes)).Decode(&refusal) != nil || refusal.Error == nil {
		return fmt.Errorf("%s answered with the status %d", s.Server, response.StatusCode)
	}
	return s.Explain(refusal.Error)
}
