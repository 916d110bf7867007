package players

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/base64"
	"fmt"
	"runtime"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/sync/semaphore"
	"golang.org/x/text/unicode/norm"

	"github.com/doublecross/doublecross/proto"
)

// A stored hash names its own costs, so these can rise later.
const (
	argonKiB, argonPasses = 19 << 10, 2
	argonPrefix           = "$argon2id$v=19$m=%d,t=%d,p=1$"
	maxHashers            = 4
	maxHashWait           = 11 * time.Second // leaves a request time for its queries
)

var encoding = base64.RawStdEncoding

// hasher hashes passwords on at most half of the cores, so that a crowd signing in does not slow play.
type hasher struct {
	slots *semaphore.Weighted
	kib   uint32 // the memory that a new hash takes
}

func newHasher() *hasher {
	return &hasher{semaphore.NewWeighted(int64(min(max(1, runtime.GOMAXPROCS(0)/2), maxHashers))), argonKiB}
}

// key normalises the password, since keyboards differ in how they spell an accented letter.
func (h *hasher) key(ctx context.Context, password string, salt []byte, kib, passes uint32) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, maxHashWait)
	defer cancel()
	if h.slots.Acquire(ctx, 1) != nil {
		return "", proto.Refuse(proto.Unavailable, "accounts.busy")
	}
	defer h.slots.Release(1)
	return encoding.EncodeToString(argon2.IDKey(norm.NFC.Bytes([]byte(password)), salt, passes, kib, 1, 32)), nil
}

// hash checks the length of a new password, and returns what to store.
func (h *hasher) hash(ctx context.Context, password string) (string, error) {
	if length := utf8.RuneCountInString(password); length < proto.MinPasswordLength || length > proto.MaxPasswordLength {
		return "", proto.Refuse(proto.BadRequest, "accounts.badPassword", "min", proto.MinPasswordLength, "max", proto.MaxPasswordLength)
	}
	salt := make([]byte, 16)
	_, _ = rand.Read(salt) // It never fails.
	key, err := h.key(ctx, password, salt, h.kib, argonPasses)
	return fmt.Sprintf(argonPrefix, h.kib, argonPasses) + encoding.EncodeToString(salt) + "$" + key, err
}

func (h *hasher) matches(ctx context.Context, password, stored string) (bool, error) {
	var kib, passes uint32
	var rest string
	if _, err := fmt.Sscanf(stored, argonPrefix+"%s", &kib, &passes, &rest); err != nil {
		return false, fmt.Errorf("reading a password's hash: %w", err)
	}
	encodedSalt, want, _ := strings.Cut(rest, "$")
	salt, err := encoding.DecodeString(encodedSalt)
	if err != nil {
		return false, fmt.Errorf("reading a password's salt: %w", err)
	}
	got, err := h.key(ctx, password, salt, kib, passes)
	return err == nil && subtle.ConstantTimeCompare([]byte(got), []byte(want)) == 1, err
}

// digest is how a secret that the server made is stored. Being random, it needs no salt or slow hash.
func digest(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return encoding.EncodeToString(sum[:])
}

// newRecoveryCode returns 80 random bits, as four groups of four characters.
func newRecoveryCode() string {
	code := proto.NewCode() + proto.NewCode()
	return code[:4] + "-" + code[4:8] + "-" + code[8:12] + "-" + code[12:]
}

var lookalikes = strings.NewReplacer("O", "0", "I", "1", "L", "1")

// codeDigest is digest for a code that people copy by hand. It forgives what room codes forgive.
func codeDigest(code string) string {
	parts := strings.FieldsFunc(strings.ToUpper(code), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return digest(lookalikes.Replace(strings.Join(parts, "")))
}
