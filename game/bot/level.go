package bot

import (
	"fmt"
	"strings"
)

// Level is how well a bot plays.
type Level string

// The levels, weakest first.
const (
	Easy    Level = "easy"    // overlooks boxes, and gives them away
	Classic Level = "classic" // takes a box, else plays safe, else plays anything
	Strong  Level = "strong"  // gives away the least, and keeps control with the double-cross
	Master  Level = "master"  // searches, and plays perfectly once it can solve the position
)

// ParseLevel reads the name of a level, whatever its case and the spaces around it.
func ParseLevel(text string) (Level, error) {
	switch level := Level(strings.ToLower(strings.TrimSpace(text))); level {
	case Easy, Classic, Strong, Master:
		return level, nil
	default:
		return "", fmt.Errorf("level must be easy, classic, strong or master, not %q", text)
	}
}
