package players

import (
	"strings"

	"github.com/trustelem/zxcvbn"

	"github.com/doublecross/doublecross/proto"
)

const (
	// leastGuesses is above the number of common passwords that zxcvbn knows, in their usual spellings.
	leastGuesses = 100_000
	// judgedRunes bounds the estimate's cost, which grows faster than a password's length.
	judgedRunes = 64
)

// checkNewPassword refuses a password that is too short, too long, or among the first that anyone would try.
func checkNewPassword(password, handle string) error {
	runes := []rune(password)
	switch {
	case len(runes) < proto.MinPasswordLength || len(runes) > proto.MaxPasswordLength:
		return proto.Refuse(proto.BadRequest, "accounts.badPassword", "min", proto.MinPasswordLength, "max", proto.MaxPasswordLength)
	case handle != "" && strings.Contains(strings.ToLower(password), strings.ToLower(handle)):
		return proto.Refuse(proto.WeakPassword, "passwords.hasHandle")
	case zxcvbn.PasswordStrength(string(runes[:min(len(runes), judgedRunes)]), []string{"doublecross", "dotsandboxes"}).Guesses < leastGuesses:
		return proto.Refuse(proto.WeakPassword, "passwords.common")
	}
	return nil
}
