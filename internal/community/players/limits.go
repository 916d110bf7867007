package players

import (
	"cmp"
	"strings"
	"time"

	"github.com/doublecross/doublecross/internal/limit"
)

// limits guard passwords and codes. docs/limits.md lists them.
type limits struct {
	blocks, adoptions       *limit.Rate
	signUps, codes, guesses *limit.Rate // for each address
	hashes                  *limit.Rate // likewise, and of right passwords too, since each takes a core for a while
	pairGuesses             *limit.Rate // for each handle and address

	// Refusing a handle's guesses outright would let anyone lock its owner out. So once they pass
	// handleGuesses, each address is held to guessesUnderAttack, which a newcomer has in full.
	handleGuesses, guessesUnderAttack *limit.Rate
}

func newLimits(set *limit.Set) limits {
	return limits{
		blocks:             set.Rate("blocks_per_address", 300, 5*time.Second, ""),
		adoptions:          set.Rate("adoptions_per_address", 200, 30*time.Second, ""),
		signUps:            set.Rate("sign_ups_per_address", 200, 30*time.Second, ""),
		codes:              set.Rate("sign_in_codes_per_address", 300, 5*time.Second, ""),
		guesses:            set.Rate("guesses_per_address", 300, 5*time.Second, ""),
		hashes:             set.Rate("passwords_per_address", 600, time.Second, ""),
		pairGuesses:        set.Rate("guesses_per_handle_and_address", 10, 15*time.Second, ""),
		handleGuesses:      set.Rate("guesses_at_a_handle", 30, time.Minute, ""),
		guessesUnderAttack: set.Rate("guesses_per_handle", 3, 20*time.Minute, ""),
	}
}

// guess charges for an attempt at a handle's password. That comes before the check, so that parallel
// guesses cannot outrun the count. Refund the bill unless the password was wrong.
func (l limits) guess(handle, address string) (*limit.Bill, error) {
	handle = strings.ToLower(handle)
	pair, overall, key := handle+" "+address, l.handleGuesses, handle
	if overall.Empty(handle) {
		overall, key = l.guessesUnderAttack, pair
	}
	bill := new(limit.Bill)
	err := cmp.Or(bill.Take(l.guesses, address, 1), bill.Take(l.pairGuesses, pair, 1), bill.Take(overall, key, 1))
	if err == nil {
		err = l.hashes.Take(address, 1)
	}
	if err != nil {
		bill.Refund()
	}
	return bill, err
}
