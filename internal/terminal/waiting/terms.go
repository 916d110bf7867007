package waiting

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/internal/terminal/setting"
	"github.com/doublecross/doublecross/proto"
)

// Terms are the games that a program plays.
type Terms struct {
	sizes          []span[game.Size]
	clocks         []span[int] // each player's seconds at the start
	untimed, slow  bool
	rated, unrated bool
}

type span[T any] struct{ least, most T }

// parseSpan reads a value, or two with a dash between them.
func parseSpan[T any](text string, parse func(string) (T, error)) (s span[T], err error) {
	least, most, isRange := strings.Cut(text, "-")
	if s.least, err = parse(least); err != nil || !isRange {
		return span[T]{s.least, s.least}, err
	}
	s.most, err = parse(most)
	return s, err
}

// ParseTerms reads lists such as "3x3,5x5-7x7" and "1m-30m,none,days". Only is "", "rated" or "casual".
func ParseTerms(sizes, clocks, only string) (t Terms, err error) {
	only = strings.ToLower(strings.TrimSpace(only))
	if t.rated, t.unrated = only == "" || only == "rated", only == "" || only == "casual"; !t.rated && !t.unrated {
		return t, fmt.Errorf("--only is rated or casual, not %q", only)
	}
	for _, word := range setting.Words(strings.ToLower(sizes)) {
		s, err := parseSpan(word, game.ParseSize)
		if err != nil || !fits(s.least, s) {
			return t, fmt.Errorf("--sizes: %q is not a size such as 5x5, or a rising range such as 3x3-7x7", word)
		}
		t.sizes = append(t.sizes, s)
	}
	for _, word := range setting.Words(strings.ToLower(clocks)) {
		if err := t.addClock(word); err != nil {
			return t, err
		}
	}
	if len(t.sizes) == 0 || len(t.clocks) == 0 && !t.untimed && !t.slow {
		return t, errors.New("--sizes and --clocks cannot be empty")
	}
	if _, possible := t.offer(!t.unrated); !possible {
		return t, errors.New("no rated game fits these terms: it needs a clock, and 4x4 or more")
	}
	return t, nil
}

func (t *Terms) addClock(word string) error {
	switch s, err := parseSpan(word, setting.ParseSeconds); {
	case word == "none":
		t.untimed = true
	case word == "days":
		t.slow = true
	case err != nil || s.least > s.most || s.most == 0:
		return fmt.Errorf("--clocks: %q is not none, days, a starting time such as 5m, or a rising range such as 1m-30m", word)
	default:
		t.clocks = append(t.clocks, span[int]{max(s.least, 1), s.most})
	}
	return nil
}

func fits(size game.Size, s span[game.Size]) bool {
	return s.least.Cols <= size.Cols && size.Cols <= s.most.Cols && s.least.Rows <= size.Rows && size.Rows <= s.most.Rows
}

// Objection returns why a game is not to be played, or "" if it is.
func (t Terms) Objection(g proto.Settings) proto.DeclineReason {
	inTime := func(s span[int]) bool { return s.least <= g.Clock.Initial && g.Clock.Initial <= s.most }
	switch {
	case !slices.ContainsFunc(t.sizes, func(s span[game.Size]) bool { return fits(g.Size(), s) }):
		return proto.DeclineSize
	case g.Days > 0 && !t.slow, g.Days == 0 && g.Clock == nil && !t.untimed, g.Clock != nil && !slices.ContainsFunc(t.clocks, inTime):
		return proto.DeclineClock
	case g.Rated && !t.rated:
		return proto.DeclineRated
	case !g.Rated && !t.unrated:
		return proto.DeclineCasual
	}
	return ""
}

// Offer returns a game within the terms. It is unrated if it can be, so that guests can take it.
func (t Terms) Offer() proto.Settings {
	offer, _ := t.offer(!t.unrated) // ParseTerms found one
	return offer
}

// PlaysRated reports whether any rated game fits the terms.
func (t Terms) PlaysRated() bool {
	_, possible := t.offer(true)
	return possible
}

// offer returns the game within the terms that is nearest to the usual one, if there is any.
func (t Terms) offer(rated bool) (proto.Settings, bool) {
	usual := proto.DefaultSettings()
	usual.Rated = rated
	var timed []proto.Settings
	add := func(possible bool, clock *proto.Clock, days int) {
		if possible {
			timed = append(timed, usual)
			timed[len(timed)-1].Clock, timed[len(timed)-1].Days = clock, days
		}
	}
	for _, s := range t.clocks {
		add(true, &proto.Clock{Initial: min(max(online.RatedClock.Initial, s.least), s.most), Increment: online.RatedClock.Increment}, 0)
	}
	add(t.untimed, nil, 0)
	add(t.slow, nil, 1)
	for _, g := range timed {
		for _, s := range t.sizes {
			g.Cols, g.Rows = min(max(usual.Cols, s.least.Cols), s.most.Cols), min(max(usual.Rows, s.least.Rows), s.most.Rows)
			if g.Validate() == nil && t.Objection(g) == "" {
				return g, true
			}
		}
	}
	return usual, false
}
