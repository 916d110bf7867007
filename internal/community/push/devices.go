package push

import (
	"context"
	"crypto/ecdh"
	"database/sql"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	webpush "github.com/SherClockHolmes/webpush-go"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

const (
	maxDevices       = 10 // for each player; one more replaces the one that was seen longest ago
	maxEndpointBytes = 2000
	authBytes        = 16
)

type keyPair struct{ public, private string }

// Key returns the public key to which browsers bind their subscriptions.
func (s *Service) Key(ctx context.Context) (proto.PushKey, error) {
	pair, err := s.keyPair(ctx)
	return proto.PushKey{Key: pair.public}, err
}

// keyPair returns the service's keys, which the first node to need them makes.
func (s *Service) keyPair(ctx context.Context) (pair keyPair, err error) {
	read := func() error {
		return s.db.QueryRowContext(ctx, "SELECT public_key, private_key FROM push_key").Scan(&pair.public, &pair.private)
	}
	if err := read(); !errors.Is(err, sql.ErrNoRows) {
		return pair, err
	}
	private, public, err := webpush.GenerateVAPIDKeys()
	if err == nil {
		_, err = s.db.ExecContext(ctx, "INSERT INTO push_key (one, public_key, private_key) VALUES (1, $1, $2) ON CONFLICT DO NOTHING", public, private)
	}
	if err == nil {
		err = read()
	}
	return pair, err
}

// Subscribe has a device told of a person's news from now on, in place of anyone else's. An account's device
// lasts as long as the session whose token it gives.
func (s *Service) Subscribe(ctx context.Context, by table.Person, token string, wish proto.PushSubscription) error {
	if err := s.validate(wish); err != nil {
		return err
	}
	if err := s.subscribing.Take(by.Address, 1); err != nil {
		return err
	}
	now := s.options.Now()
	present, _, err := s.news(ctx, by, now)
	if err != nil {
		return err
	}
	// The person is at the site, and sees what is there already. They still get warnings of what is to come.
	present = slices.DeleteFunc(present, func(n item) bool { return n.warning })
	var session sql.NullString
	if by.Handle != "" {
		session = sql.NullString{String: players.SessionKey(token), Valid: true}
	}
	return s.db.Tx(ctx, func(tx *db.Tx) error {
		_, err := tx.ExecContext(ctx, `INSERT INTO push_devices (endpoint, player, session, p256dh, auth, language, kinds_off, told, seen_at, due_at)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $9) ON CONFLICT (endpoint) DO UPDATE SET
			told = CASE WHEN push_devices.player = $2 THEN push_devices.told ELSE $8 END,
			player = $2, session = $3, p256dh = $4, auth = $5, language = $6, kinds_off = $7, seen_at = $9, due_at = $9`,
			wish.Endpoint, by.Player, session, wish.Keys.P256dh, wish.Keys.Auth, wish.Language, joinKinds(wish.Off), keysOf(present), now.UnixMilli())
		if err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, `DELETE FROM push_devices WHERE player = $1 AND endpoint NOT IN
			(SELECT endpoint FROM push_devices WHERE player = $1 ORDER BY endpoint = $2 DESC, seen_at DESC LIMIT $3)`, by.Player, wish.Endpoint, maxDevices)
		return err
	})
}

func (s *Service) validate(wish proto.PushSubscription) error {
	if len(wish.Endpoint) > maxEndpointBytes || !s.options.Origins.allow(wish.Endpoint) {
		return proto.Refuse(proto.BadRequest, "push.unknownService")
	}
	if _, err := ecdh.P256().NewPublicKey(decodeKey(wish.Keys.P256dh)); err != nil || len(decodeKey(wish.Keys.Auth)) != authBytes {
		return proto.Refuse(proto.BadRequest, "push.badKeys")
	}
	if _, known := s.texts[wish.Language]; !known {
		return proto.Refuse(proto.BadRequest, "push.badLanguage", "given", fmt.Sprintf("%.20q", wish.Language))
	}
	for _, kind := range wish.Off {
		if !slices.Contains(kinds, kind) {
			return proto.Refuse(proto.BadRequest, "push.badKind", "given", fmt.Sprintf("%.20q", kind))
		}
	}
	return nil
}

// decodeKey reads base64url with or without padding. It returns nil for anything else.
func decodeKey(text string) []byte {
	encoding := base64.RawURLEncoding
	if strings.HasSuffix(text, "=") {
		encoding = base64.URLEncoding
	}
	key, err := encoding.DecodeString(text)
	if err != nil || encoding.EncodedLen(len(key)) != len(text) {
		return nil
	}
	return key
}

func joinKinds(given []proto.PushKind) string {
	var names []string
	for _, kind := range kinds {
		if slices.Contains(given, kind) {
			names = append(names, string(kind))
		}
	}
	return strings.Join(names, " ")
}

// Unsubscribe forgets one of a person's devices.
func (s *Service) Unsubscribe(ctx context.Context, by table.Person, endpoint string) error {
	if !s.options.Origins.allow(endpoint) {
		return nil // no such device is ever contacted
	}
	_, err := s.db.ExecContext(ctx, "DELETE FROM push_devices WHERE endpoint = $1 AND player = $2", endpoint, by.Player)
	return err
}

// AccountHooks forget the devices of a guest who is no longer one, and of whoever is closed or deleted.
func AccountHooks() players.Hooks { return players.Hooks{Changed: changed, Export: export} }

func changed(ctx context.Context, tx *db.Tx, event *players.Event) (err error) {
	if event.Kind == players.Adopted || event.Ends() {
		_, err = tx.ExecContext(ctx, "DELETE FROM push_devices WHERE player = $1", event.Player)
	}
	return err
}

// export names each device's push service, and leaves out what would let a reader send to it.
func export(ctx context.Context, q db.Querier, player string) (string, any, error) {
	type exported struct {
		Service  string    `json:"service"`
		Language string    `json:"language"`
		Off      []string  `json:"off"`
		SeenAt   time.Time `json:"seenAt"`
	}
	devices, err := db.All(ctx, q, func(rows *sql.Rows, d *exported) error {
		var endpoint, off string
		err := rows.Scan(&endpoint, &d.Language, &off, db.Time(&d.SeenAt))
		_, d.Service = parseOrigin(endpoint)
		d.Off = strings.Fields(off)
		return err
	}, "SELECT endpoint, language, kinds_off, seen_at FROM push_devices WHERE player = $1 ORDER BY seen_at", player)
	return "notifications", devices, err
}
