package bot

import (
	"fmt"
	"strings"

	"github.com/doublecross/doublecross/proto"
)

// Level is how well a bot plays: a number from "1" to "12", or one of the four names.
type Level string

// The levels that have names, weakest first.
const (
	Easy    Level = "easy"    // overlooks boxes, and gives them away
	Classic Level = "classic" // takes a box, else plays safe, else plays anything
	Strong  Level = "strong"  // gives away the least, and keeps control with the double-cross
	Master  Level = "master"  // searches, and plays perfectly once it can solve the position
)

// ParseLevel reads the name or number of a level, whatever its case and the spaces around it.
func ParseLevel(text string) (Level, error) {
	if level := Level(strings.ToLower(strings.TrimSpace(text))); level.Number() > 0 {
		return level, nil
	}
	return "", fmt.Errorf("level must be 1 to 12, easy, classic, strong or master, not %q", text)
}

// Number returns the level's place from 1 to 12, or 0 if there is no such level.
func (l Level) Number() int { return proto.Rank(string(l)) }
