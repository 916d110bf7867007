package players

import (
	"context"
	"database/sql"
	"encoding/json"
	"regexp"
	"unicode/utf8"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/proto"
)

// Limits on the documents that clients keep for a player, such as progress through the lessons.
const (
	MaxDocumentBytes = 16 << 10
	maxDocuments     = 8
)

var documentName = regexp.MustCompile(`^[a-z][a-z0-9-]{0,31}$`)

func checkDocumentName(name string) error {
	if !documentName.MatchString(name) {
		return proto.Refuse(proto.BadRequest, "accounts.badDocumentName")
	}
	return nil
}

// Document returns one of a player's documents, or an empty object.
func (s *Service) Document(ctx context.Context, player, name string) (json.RawMessage, error) {
	if err := checkDocumentName(name); err != nil {
		return nil, err
	}
	return readDocument(ctx, s.db, player, name)
}

func readDocument(ctx context.Context, q db.Querier, player, name string) (json.RawMessage, error) {
	found, err := db.Column[string](ctx, q, "SELECT document FROM player_data WHERE player = $1 AND name = $2", player, name)
	return json.RawMessage(append(found, "{}")[0]), err
}

// PutDocument replaces one of a player's documents with a JSON object, which the caller has held to
// MaxDocumentBytes. Their progress is merged instead.
func (s *Registrar) PutDocument(ctx context.Context, player, name string, document []byte) error {
	if name == ProgressDocument {
		_, err := s.MergeProgress(ctx, player, document)
		return err
	}
	return s.changeDocument(ctx, player, name, document, func(*db.Tx, []byte) ([]byte, error) { return document, nil })
}

// changeDocument checks a document that was given, and stores what change makes of the one that is there.
func (s *Service) changeDocument(ctx context.Context, player, name string, document []byte, change func(tx *db.Tx, stored []byte) ([]byte, error)) error {
	if err := checkDocumentName(name); err != nil {
		return err
	}
	var object map[string]json.RawMessage
	if json.Unmarshal(document, &object) != nil || object == nil || !utf8.Valid(document) {
		return proto.Refuse(proto.BadRequest, "accounts.badDocument")
	}
	return s.db.Tx(ctx, func(tx *db.Tx) error {
		if _, err := tx.ExecContext(ctx, "SELECT 1 FROM players WHERE id = $1"+tx.ForUpdate(), player); err != nil {
			return err
		}
		others, err := db.Column[string](ctx, tx, "SELECT name FROM player_data WHERE player = $1 AND name <> $2", player, name)
		if err != nil {
			return err
		}
		if len(others) >= maxDocuments {
			return proto.Refuse(proto.TooLarge, "accounts.tooManyDocuments", "max", maxDocuments)
		}
		stored, err := readDocument(ctx, tx, player, name)
		if err != nil {
			return err
		}
		changed, err := change(tx, stored)
		if err != nil {
			return err
		}
		if len(changed) > MaxDocumentBytes {
			return proto.Refuse(proto.TooLarge, "people.documentFull", "max", MaxDocumentBytes)
		}
		_, err = tx.ExecContext(ctx, `INSERT INTO player_data (player, name, document) VALUES ($1, $2, $3)
			ON CONFLICT (player, name) DO UPDATE SET document = excluded.document`, player, name, string(changed))
		return err
	})
}

// Export returns what is stored of a player, but for their profile and games, and the hashes of their secrets.
func (s *Registrar) Export(ctx context.Context, player, token string) (map[string]any, error) {
	documents := map[string]json.RawMessage{}
	_, err := db.All(ctx, s.db, func(rows *sql.Rows, name *string) error {
		var document string
		err := rows.Scan(name, &document)
		documents[*name] = json.RawMessage(document)
		return err
	}, "SELECT name, document FROM player_data WHERE player = $1", player)
	if err != nil {
		return nil, err
	}
	all := map[string]any{"data": documents}
	if all["blocks"], err = Blocks(ctx, s.db, player); err != nil {
		return nil, err
	}
	if all["sessions"], err = s.Devices(ctx, player, token); err != nil {
		return nil, err
	}
	for _, hooks := range s.hooks {
		if hooks.Export != nil {
			key, value, err := hooks.Export(ctx, s.db, player)
			if err != nil {
				return nil, err
			}
			all[key] = value
		}
	}
	return all, nil
}
