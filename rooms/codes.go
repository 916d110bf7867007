package rooms

import (
	"context"
	"sync"

	"github.com/doublecross/doublecross/proto"
)

// codesAtOnce is how many codes one query vouches for, so that making a room seldom waits for it.
const codesAtOnce = 100

// spareCodes are those that this node has been told no archived game has.
type spareCodes struct {
	mu    sync.Mutex
	codes []string
}

// newCode returns a code for a new room, which takes over the links of no old one. An outage of the
// database that outlasts the spare codes leaves that to chance.
func (s *Service) newCode() string {
	spare := &s.spareCodes
	spare.mu.Lock()
	defer spare.mu.Unlock()
	if len(spare.codes) == 0 && s.config.UnusedCodes != nil {
		s.askDatabase(func(ctx context.Context) (err error) {
			spare.codes, err = s.config.UnusedCodes(ctx, codesAtOnce)
			return err
		})
	}
	if len(spare.codes) == 0 {
		return proto.NewCode()
	}
	code := spare.codes[0]
	spare.codes = spare.codes[1:]
	return code
}
