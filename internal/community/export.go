package community

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"time"

	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/learn/review"
	"github.com/doublecross/doublecross/proto"
)

// Details returns all that is stored of an account but its games. The session with the token is marked as the current one.
func (s *Service) Details(ctx context.Context, account players.Account, token string) (map[string]any, error) {
	all, err := s.Registrar.Export(ctx, account.ID, token)
	if err == nil {
		all["profile"], err = s.Archive.Profile(ctx, account, account.ID)
	}
	return all, err
}

// Download returns a function that adds a page of a player's games to a zip file, as records, each time
// that it is called. With details, the file also gets those, and each game as JSON.
func (s *Service) Download(player, viewer string, filter proto.GameFilter, details map[string]any) func(context.Context, *zip.Writer) (more bool, err error) {
	return func(ctx context.Context, files *zip.Writer) (more bool, err error) {
		if details != nil && filter.Cursor == "" {
			if err := zipJSON(files, "account.json", time.Now(), details); err != nil {
				return false, err
			}
		}
		games, next, err := s.Archive.WholeGames(ctx, player, viewer, filter)
		filter.Cursor = next
		for _, game := range games {
			name := fmt.Sprintf("games/%s-%d", game.Code, game.Game)
			err = cmp.Or(err, ZipFile(files, name+record.Extension, game.EndedAt, func(w io.Writer) error { return review.WriteRecord(w, game) }))
			if details != nil {
				err = cmp.Or(err, zipJSON(files, name+".json", game.EndedAt, game))
			}
		}
		return next != "", err
	}
}

func zipJSON(files *zip.Writer, name string, modified time.Time, value any) error {
	return ZipFile(files, name, modified, func(w io.Writer) error { return json.NewEncoder(w).Encode(value) })
}

// ZipFile adds what write makes, in one piece, since the compressor sees no further than one write.
func ZipFile(files *zip.Writer, name string, modified time.Time, write func(io.Writer) error) error {
	var content bytes.Buffer
	if err := write(&content); err != nil {
		return err
	}
	file, err := files.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: modified})
	if err == nil {
		_, err = content.WriteTo(file)
	}
	return err
}
