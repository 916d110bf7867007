// Package pushtest is a push service on loopback, with the devices behind it. It checks each push's signature by
// RFC 8292 and decrypts it by RFC 8291, with none of the code that sends.
package pushtest

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/ecdh"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/hkdf"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/big"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/doublecross/doublecross/proto"
)

var base64url = base64.RawURLEncoding

// Service stops when its test ends. A push that breaks the standard fails the test.
type Service struct {
	URL string // its origin

	tb     testing.TB
	routes *http.ServeMux
}

// Start returns a service with no devices.
func Start(tb testing.TB) *Service {
	s := &Service{tb: tb, routes: http.NewServeMux()}
	s.routes.HandleFunc("/", func(_ http.ResponseWriter, r *http.Request) { tb.Errorf("a request for %s, which is no device", r.URL) })
	server := httptest.NewServer(s.routes)
	tb.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

// Push is what a device was sent.
type Push struct {
	proto.Notification
	Topic string
	TTL   time.Duration
}

// Device is safe for concurrent use.
type Device struct {
	Subscription proto.PushSubscription

	service   *Service
	serverKey string
	private   *ecdh.PrivateKey
	auth      []byte

	mu       sync.Mutex
	pushes   []Push
	statuses []int
}

// Subscribe returns a new device, which takes pushes only from the holder of a VAPID key.
func (s *Service) Subscribe(serverKey string) *Device {
	private, err := ecdh.P256().GenerateKey(rand.Reader)
	if err != nil {
		s.tb.Fatal(err)
	}
	path := "/" + rand.Text()
	d := &Device{service: s, serverKey: serverKey, private: private, auth: []byte(rand.Text()[:16])}
	d.Subscription = proto.PushSubscription{Endpoint: s.URL + path, Keys: proto.PushKeys{
		P256dh: base64url.EncodeToString(private.PublicKey().Bytes()), Auth: base64url.EncodeToString(d.auth),
	}}
	s.routes.HandleFunc("POST "+path, d.serve)
	return d
}

// Answer has the device's next pushes answered with these statuses, and later ones with 201.
func (d *Device) Answer(statuses ...int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.statuses = statuses
}

// Pushes returns all that were sent to the device, whatever they were answered.
func (d *Device) Pushes() []Push {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Clone(d.pushes)
}

func (d *Device) serve(w http.ResponseWriter, r *http.Request) {
	push, err := d.read(r)
	if err != nil {
		d.service.tb.Errorf("a push that breaks the standard: %v", err)
		w.WriteHeader(http.StatusBadRequest)
		return
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	status := http.StatusCreated
	if len(d.statuses) > 0 {
		status, d.statuses = d.statuses[0], d.statuses[1:]
	}
	d.pushes = append(d.pushes, push)
	w.Header().Set("Location", d.service.URL+"/elsewhere")
	w.WriteHeader(status)
}

var (
	authorization = regexp.MustCompile(`^vapid t=([\w-]+\.([\w-]+))\.([\w-]{86}), ?k=([\w-]+)$`)
	subject       = regexp.MustCompile(`^(https://|mailto:[^:]+@)`)
	topic         = regexp.MustCompile(`^[\w-]{0,32}$`)
)

func (d *Device) read(r *http.Request) (push Push, err error) {
	seconds, err := strconv.ParseUint(r.Header.Get("TTL"), 10, 31)
	push.Topic, push.TTL = r.Header.Get("Topic"), time.Duration(seconds)*time.Second
	if err != nil || !topic.MatchString(push.Topic) || r.Header.Get("Content-Encoding") != "aes128gcm" {
		return push, fmt.Errorf("its headers are %v", r.Header)
	}
	body, err := io.ReadAll(r.Body)
	if err = errors.Join(err, d.checkSignature(r.Header.Get("Authorization"))); err != nil {
		return push, err
	}
	plain, err := d.decrypt(body)
	if err != nil {
		return push, err
	}
	return push, proto.Decode(plain, &push.Notification)
}

func (d *Device) checkSignature(header string) error {
	parts := authorization.FindStringSubmatch(header)
	if parts == nil || parts[4] != d.serverKey {
		return fmt.Errorf("%q is not signed with the key that the device subscribed to", header)
	}
	decode := func(text string) []byte { data, _ := base64url.DecodeString(text); return data } // what is wrong fails below
	key, err := ecdsa.ParseUncompressedPublicKey(elliptic.P256(), decode(parts[4]))
	if err != nil {
		return err
	}
	digest, signature := sha256.Sum256([]byte(parts[1])), decode(parts[3])
	if !ecdsa.Verify(key, digest[:], new(big.Int).SetBytes(signature[:32]), new(big.Int).SetBytes(signature[32:])) {
		return errors.New("its signature is wrong")
	}
	var claims struct {
		Aud, Sub string
		Exp      int64
	}
	err = json.Unmarshal(decode(parts[2]), &claims)
	if left := time.Until(time.Unix(claims.Exp, 0)); err != nil || claims.Aud != d.service.URL || !subject.MatchString(claims.Sub) || left <= 0 || left > 24*time.Hour {
		return fmt.Errorf("it claims %s", decode(parts[2]))
	}
	return nil
}

func (d *Device) decrypt(body []byte) ([]byte, error) {
	const saltEnd, keyStart, keyEnd, most = 16, 21, 86, 4096
	if len(body) <= keyEnd || len(body) > most {
		return nil, fmt.Errorf("it has %d bytes", len(body))
	}
	salt, theirs := body[:saltEnd], body[keyStart:keyEnd]
	public, err := ecdh.P256().NewPublicKey(theirs)
	if err != nil {
		return nil, err
	}
	shared, err := d.private.ECDH(public)
	if err != nil {
		return nil, err
	}
	// None of these can fail with such lengths.
	secret, _ := hkdf.Key(sha256.New, shared, d.auth, "WebPush: info\x00"+string(d.private.PublicKey().Bytes())+string(theirs), 32)
	key, _ := hkdf.Key(sha256.New, secret, salt, "Content-Encoding: aes128gcm\x00", 16)
	nonce, _ := hkdf.Key(sha256.New, secret, salt, "Content-Encoding: nonce\x00", 12)
	block, _ := aes.NewCipher(key)
	sealed, _ := cipher.NewGCM(block)
	padded, err := sealed.Open(nil, nonce, body[keyEnd:], nil)
	plain, last := bytes.CutSuffix(bytes.TrimRight(padded, "\x00"), []byte{2})
	if err == nil && !last {
		err = errors.New("its record is not marked as the last")
	}
	return plain, err
}
