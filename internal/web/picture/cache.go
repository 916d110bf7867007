package picture

import (
	"crypto/sha256"
	"fmt"
	"sync"

	"github.com/doublecross/doublecross/game"
)

const mostCachedBytes = 8 << 20

// Tag returns an ETag, which two games share only if they look the same.
func Tag(g *game.Game) string {
	sum := sha256.Sum256(fmt.Append(nil, g.Setup(), g.Moves()))
	return fmt.Sprintf(`"%x"`, sum[:16])
}

// A Cache keeps recent pictures. It draws one at a time, so that pictures never take more than a core.
// The zero value is ready to use.
type Cache struct {
	mu       sync.Mutex
	pictures map[string][]byte // by their tags
	bytes    int
}

// Board returns a game's picture, which the caller must not change. Before it draws one it asks
// mayDraw, whose error it returns.
func (c *Cache) Board(g *game.Game, mayDraw func() error) ([]byte, error) {
	tag := Tag(g)
	c.mu.Lock()
	defer c.mu.Unlock()
	if known := c.pictures[tag]; known != nil {
		return known, nil
	}
	if err := mayDraw(); err != nil {
		return nil, err
	}
	drawn := Board(g)
	if c.pictures == nil || c.bytes+len(drawn) > mostCachedBytes {
		c.pictures, c.bytes = map[string][]byte{}, 0
	}
	c.pictures[tag] = drawn
	c.bytes += len(drawn)
	return drawn, nil
}
