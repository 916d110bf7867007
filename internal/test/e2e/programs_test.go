package e2e

import (
	"context"
	"testing"

	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

func TestTheProgramsPageAsksForARatedGameWhereItCan(t *testing.T) {
	t.Parallel()
	s := startService(t)
	casual, rated := proto.DefaultSettings(), proto.DefaultSettings()
	rated.Rated = true
	timed(&rated)
	for handle, offer := range map[string]*proto.Settings{"Either": &casual, "Serious": &rated} {
		program := s.register(proto.SignUp{Handle: handle, Program: true})
		if _, err := program.SetChallengeChoices(t.Context(), proto.ChallengeChoices{Offer: offer, RatedOffer: &rated}); err != nil {
			t.Fatal(err)
		}
		ctx, stop := context.WithCancel(t.Context())
		followed := make(chan error, 1)
		go func() {
			followed <- program.Follow(ctx, client.Following{Wait: true, Challenges: func(lists proto.Challenges) {
				for _, challenge := range lists.In {
					_, _ = program.AcceptChallenge(ctx, challenge.ID) // the page shows whether it worked
				}
			}})
		}()
		t.Cleanup(func() { stop(); <-followed })
	}

	guest := visit(t, phone, s.URL+"/programs")
	guest.sees("Sign in to play")
	guest.has(1, `[aria-label="Play Either"]`)
	guest.has(0, `[aria-label="Play Serious"]`)

	p := s.register(proto.SignUp{Handle: "Ada"}).visit(t, phone, s.URL+"/programs")
	p.click("Play Either")
	p.has(1, ".paper")
	if room := s.room(p.code()); !room.Rated || room.RatingKind() != proto.RatingBots {
		t.Errorf("the game is %+v", room)
	}
}
