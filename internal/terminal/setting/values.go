package setting

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/proto"
)

// LevelHelp lists what a bot's level may be called.
const LevelHelp = "1 to 12, easy, classic, strong or master"

// Levels returns the ladder from its foot, with each level that has a name under that name.
func Levels() []string {
	var levels []string
	for _, rung := range proto.Ladder() {
		levels = append(levels, cmp.Or(rung.Name, rung.Level))
	}
	return levels
}

func parseFillWith(s *proto.Settings, text string) error {
	if s.FillWith = text; proto.Rank(text) == 0 {
		return fmt.Errorf("fill-with must be %s, not %q", LevelHelp, text)
	}
	return nil
}

// Words splits a list at its commas and spaces.
func Words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}

func parseSeats(s *proto.Settings, text string) error {
	seats := Words(text)
	count, err := strconv.Atoi(text)
	if err != nil {
		count = len(seats)
	} else { // a number keeps the seats that there are, as far as it goes
		seats = slices.Concat(s.Seats, slices.Repeat([]string{proto.Open}, game.MaxSeats))
	}
	if count < game.MinSeats || count > game.MaxSeats {
		return fmt.Errorf("a room has %d to %d seats, not %d", game.MinSeats, game.MaxSeats, count)
	}
	s.Seats = seats[:count]
	for _, seat := range s.Seats {
		if seat != proto.Open && proto.Rank(seat) == 0 {
			return fmt.Errorf("a seat is open, or a bot's level (%s), not %q", LevelHelp, seat)
		}
	}
	return nil
}

// A chess player's "3+2" is in minutes, and the protocol's numbers are seconds. Below this
// many, a bare number could be either.
const leastBareSeconds = 30

func parseClock(s *proto.Settings, text string) error {
	if s.Clock = nil; text == "none" || text == "off" {
		return nil
	}
	first, second, _ := strings.Cut(strings.ReplaceAll(text, " ", ""), "+")
	if n, err := strconv.Atoi(first); err == nil && n > 0 && n < leastBareSeconds {
		return fmt.Errorf("%d could be minutes or seconds: write %[1]dm or %[1]ds", n)
	}
	initial, initialErr := ParseSeconds(first)
	increment, incrementErr := ParseSeconds(cmp.Or(second, "0"))
	if initialErr != nil || incrementErr != nil || initial == 0 {
		return fmt.Errorf("%q is not a clock: give a time of up to a day and what each turn adds, such as 3m+2s, or none; for longer, set days", text)
	}
	s.Clock = &proto.Clock{Initial: initial, Increment: increment}
	return nil
}

// ParseSeconds reads "90", "90s" or "1m30s".
func ParseSeconds(text string) (int, error) {
	d, err := time.ParseDuration(text)
	if err != nil {
		d, err = time.ParseDuration(text + "s")
	}
	if err != nil || d < 0 || d > proto.MaxSeconds*time.Second || d%time.Second != 0 {
		return 0, fmt.Errorf("%q is not a time: give whole seconds up to a day, such as 30s or 2m", text)
	}
	return int(d / time.Second), nil
}

func showDays(s proto.Settings) string {
	if s.Days == 0 {
		return "none"
	}
	return strconv.Itoa(s.Days)
}

func parseDays(s *proto.Settings, text string) (err error) {
	if s.Days = 0; text == "none" || text == "off" {
		return nil
	}
	if s.Days, err = strconv.Atoi(strings.TrimSuffix(text, "d")); err != nil || s.Days < 0 || s.Days > proto.MaxDays {
		return fmt.Errorf("a turn has 1 to %d days, or none, not %q", proto.MaxDays, text)
	}
	return nil
}
