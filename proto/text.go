package proto

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"slices"
	"strings"
	"unicode"
)

const codeAlphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ" // Crockford's base 32

// NewCode returns a random room code.
func NewCode() string {
	var random [CodeLength]byte
	_, _ = rand.Read(random[:]) // never fails
	return CodeFrom(random)
}

// CodeFrom returns the room code that some random bytes stand for.
func CodeFrom(random [CodeLength]byte) string {
	for i, b := range random {
		random[i] = codeAlphabet[int(b)%len(codeAlphabet)]
	}
	return string(random[:])
}

// ParseCode returns the room code that a person meant. It forgives letter case, spaces, dashes,
// O for 0, and I or L for 1.
func ParseCode(text string) (string, error) {
	code := PlainCode(text)
	if len(code) != CodeLength || strings.Trim(code, codeAlphabet) != "" {
		return "", Refuse(NotFound, "invalid.code", "value", quote(text), "length", CodeLength)
	}
	return code, nil
}

// PlainCode returns any code that people copy by hand, without the slips that they make in it.
func PlainCode(text string) string {
	return strings.Map(func(r rune) rune {
		switch r = unicode.ToUpper(r); {
		case unicode.IsSpace(r) || unicode.Is(unicode.Pd, r):
			return -1
		case r == 'O':
			return '0'
		case r == 'I' || r == 'L':
			return '1'
		}
		return r
	}, text)
}

// NewSecretCode returns 80 random bits, as four groups of four characters. That is too many to search
// for with a copy of the code's hash.
func NewSecretCode() string {
	code := NewCode() + NewCode()
	return code[:4] + "-" + code[4:8] + "-" + code[8:12] + "-" + code[12:]
}

// NewToken returns a random token.
func NewToken() string { return rand.Text() }

const tokenAlphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-"

// ValidateToken reports whether a token is a guest's, and well formed. Its error never repeats the token.
func ValidateToken(token string) error {
	if len(token) < MinTokenLength || len(token) > MaxTokenLength || strings.Trim(token, tokenAlphabet) != "" {
		return Refuse(BadRequest, "invalid.token", "least", MinTokenLength, "most", MaxTokenLength)
	}
	return nil
}

func isPlayerID(id string) bool {
	return len(id) == base64.RawURLEncoding.EncodedLen(playerIDBytes) && strings.Trim(id, tokenAlphabet) == ""
}

const playerIDBytes = 16

// PlayerID returns the public id of the guest who holds a token.
func PlayerID(token string) string {
	sum := sha256.Sum256([]byte("doublecross player\x00" + token))
	return base64.RawURLEncoding.EncodeToString(sum[:playerIDBytes])
}

// CleanText makes what someone typed safe to show on one line. It removes control and
// direction-changing characters, and the space at both ends.
func CleanText(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) || r == '\ufeff' {
			return -1
		}
		return r
	}, text))
}

// CleanName is [CleanText], cut to [MaxNameLength]. A name with nothing to see in it is empty.
func CleanName(name string) string {
	runes := []rune(CleanText(name))
	runes = runes[:min(len(runes), MaxNameLength)]
	if !slices.ContainsFunc(runes, visible) {
		return ""
	}
	return strings.TrimSpace(string(runes))
}

// visible reports whether a character leaves a mark by itself.
func visible(r rune) bool {
	const brailleBlank, nullNoteHead = '\u2800', '\U0001d159'
	return r != brailleBlank && r != nullNoteHead &&
		!unicode.In(r, unicode.White_Space, unicode.Cf, unicode.M, unicode.Other_Default_Ignorable_Code_Point)
}
