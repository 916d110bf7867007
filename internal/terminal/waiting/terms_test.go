package waiting

import (
	"strings"
	"testing"

	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/setting"
	"github.com/doublecross/doublecross/proto"
)

func TestEachObjectionNamesItsCause(t *testing.T) {
	terms, err := ParseTerms("3X3, 5x4-7x7", "1m-10m,days", " Casual")
	if err != nil {
		t.Fatal(err)
	}
	for game, want := range map[string]proto.DeclineReason{
		"size 3 clock 1m": "", "size 7x4 clock 10m+30s": "", "size 5 days 3": "",
		"size 4 clock 1m": proto.DeclineSize, "size 8x7 clock 1m": proto.DeclineSize,
		"size 5": proto.DeclineClock, "size 5 clock 59s": proto.DeclineClock, "size 5 clock 11m": proto.DeclineClock,
		"size 5 clock 5m rated yes": proto.DeclineRated,
	} {
		settings, words := proto.DefaultSettings(), strings.Fields(game)
		for ; len(words) > 0; words = words[2:] {
			if which, err := setting.Find(words[0]); err != nil || which.Set(&settings, words[1]) != nil {
				t.Fatalf("%s cannot be set", game)
			}
		}
		if got := terms.Objection(settings); got != want {
			t.Errorf("%s: %q, want %q", game, got, want)
		}
	}
}

func TestTheOfferIsTheNearestToTheUsualGame(t *testing.T) {
	for _, c := range []struct{ sizes, clocks, only, want string }{
		{"2-10", "30s-24h,none", "", "5x5, 5m+3s"},
		{"7-9", "none", "", "7x7"},
		{"3,4", "none,10s-1m", "rated", "4x4, 1m+3s, rated"},
		{"5", "days", "", "5x5, 1 day a turn"},
		{"3", "1m", "rated", "no rated game fits"},
		{"7-3", "1m", "", "rising range"},
		{"5", "blitz", "", "is not none, days"},
		{"5", "", "", "cannot be empty"},
		{"5", "1m", "fun", "rated or casual"},
	} {
		terms, err := ParseTerms(c.sizes, c.clocks, c.only)
		if offer := terms.Offer(); err == nil && describe.ShortRules(offer.Options, offer.Rated) != c.want {
			t.Errorf("%+v: the offer is %+v", c, offer)
		} else if err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: %v", c, err)
		}
	}
}
