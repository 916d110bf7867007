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

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"github.com/doublecross/doublecross/internal/limit/fair"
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
// Addresses take turns, so that it does not slow anyone else's signing in either.
type hasher struct {
	turns *fair.Queue
	kib   uint32 // the memory that a new hash takes
}

func newHasher() *hasher {
	return &hasher{fair.NewQueue(min(max(1, runtime.GOMAXPROCS(0)/2), maxHashers)), argonKiB}
}

// inTurn does costly work for an address.
func (h *hasher) inTurn(ctx context.Context, address string, work func() error) (err error) {
	ctx, cancel := context.WithTimeout(ctx, maxHashWait)
	defer cancel()
	if h.turns.Do(ctx, address, func() error { err = work(); return nil }) != nil {
		return proto.Refuse(proto.Unavailable, "accounts.busy")
	}
	return err
}

// deriveKey normalises the password, since keyboards differ in how they spell an accented letter.
func deriveKey(password string, salt []byte, kib, passes uint32) string {
	return encoding.EncodeToString(argon2.IDKey(norm.NFC.Bytes([]byte(password)), salt, passes, kib, 1, 32))
}

// hash checks a new password for the account with a handle, and returns what to store.
func (h *hasher) hash(ctx context.Context, password, handle string, from Origin) (stored string, err error) {
	err = h.inTurn(ctx, from.Address, func() error {
		if err := checkNewPassword(password, handle); err != nil {
			return err
		}
		salt := make([]byte, 16)
		_, _ = rand.Read(salt) // It never fails.
		stored = fmt.Sprintf(argonPrefix, h.kib, argonPasses) + encoding.EncodeToString(salt) + "$" + deriveKey(password, salt, h.kib, argonPasses)
		return nil
	})
	return stored, err
}

func (h *hasher) matches(ctx context.Context, password, stored string, from Origin) (right bool, err error) {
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
	err = h.inTurn(ctx, from.Address, func() error {
		right = subtle.ConstantTimeCompare([]byte(deriveKey(password, salt, kib, passes)), []byte(want)) == 1
		return nil
	})
	return right, err
}

// digest is how a secret that the server made is stored. Being random, it needs no salt or slow hash.
func digest(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return encoding.EncodeToString(sum[:])
}

// codeDigest is digest for a code that people copy by hand.
func codeDigest(code string) string {
	parts := strings.FieldsFunc(code, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return digest(proto.PlainCode(strings.Join(parts, "")))
}
