package tournaments_test

import (
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

func TestARepeatedRequestMakesOneTournament(t *testing.T) {
	eachSite(t, func(s *site) {
		settings, token := quick(proto.Swiss, 1), proto.NewToken()
		device := func() *client.Client { return client.New(s.nextURL(), client.Options{Token: token}) }
		codes := make([]string, 4)
		var requests errgroup.Group
		for i := range codes {
			organiser := device()
			requests.Go(func() error {
				made, err := organiser.CreateTournament(s.Context(), settings)
				codes[i] = made.Code
				return err
			})
		}
		noError(s, requests.Wait())
		codes = slices.Compact(codes)
		equal(s, "tournaments from four requests at once", len(codes), 1)

		fresh := func(what string, by *client.Client, settings proto.TournamentSettings) *event {
			made, err := by.CreateTournament(s.Context(), settings)
			noError(s, err)
			equal(s, what+" is a repeat", slices.Contains(codes, made.Code), false)
			codes = append(codes, made.Code)
			return &event{site: s, code: made.Code, organiser: by}
		}
		fresh("another organiser's", s.guest(""), settings)
		fresh("one with other settings", device(), quick(proto.Swiss, 2))
		s.skip(time.Minute)
		fresh("one a minute later", device(), settings).join(s.guest("Ann"))
		fresh("one after somebody joined", device(), settings).order(proto.EndTournament, proto.Order{})
		fresh("one after the end", device(), settings)
	})
}
