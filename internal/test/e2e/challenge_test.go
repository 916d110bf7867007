package e2e

import (
	"context"
	"testing"

	"github.com/doublecross/doublecross/internal/community/db/dbtest"
	"github.com/doublecross/doublecross/internal/test/testkit/redistest"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

func TestAChallengeCrossesNodesAndIsDeclinedAcceptedOrBlocked(t *testing.T) {
	t.Parallel()
	browser(t)
	shared := []string{"--redis", redistest.Start(t).URL, "--database", dbtest.StartPostgres(t).URL}
	east, west := startService(t, shared...), startService(t, shared...)
	kim := west.register(proto.SignUp{Handle: "Kim"}).visit(t, phone, west.URL+"/tv")
	ada := east.register(proto.SignUp{Handle: "Ada"}).visit(t, desktop, east.URL+"/players/Kim")

	ada.click("Challenge Kim")
	ada.locate("Send challenge")
	ada.audit("challenge-dialog")
	ada.click("Send challenge")
	ada.has(1, ".tray .challenge")
	kim.until(`document.title.includes('Ada challenges you')`)
	kim.locate("Accept")
	kim.audit("challenged")
	kim.click("Decline")
	ada.sees("Kim 1500? declined your challenge")
	kim.has(0, ".tray")

	ada.click("Challenge Kim")
	ada.click("3×3")
	ada.click("Them")
	ada.click("Send challenge")
	kim.sees("3×3 boxes (4×4 dots) · 3 min + 2 s · You begin")
	kim.click("Accept")
	kim.draw(0)
	ada.has(1, `[data-edge="0"][data-seat]`)
	ada.has(0, ".tray")

	// From the result, with the same terms. It lapses when its maker leaves the site.
	kim.menu("Resign")
	kim.click("Resign")
	ada.click("Challenge Kim")
	ada.click("Send challenge")
	kim.until(`document.querySelector('.tray').innerText.includes('3×3 boxes')`)
	ada.open("about:blank")
	kim.has(0, ".tray")

	// A slow one waits for its answer.
	ada.open(east.URL + "/players/Kim")
	ada.click("Challenge Kim")
	ada.choose("Clock", "3d")
	ada.click("Send challenge")
	ada.sees("Kim has a week to answer")
	kim.click("Hide")
	kim.menu("Challenges")
	kim.sees("3 days a turn · 7 days left")
	kim.click("Block")
	kim.sees("Block Ada?")
	kim.click("Block")
	kim.locate("Unblock Ada")
	kim.has(0, ".challenge")
	kim.audit("challenges")
	kim.click("Unblock Ada")
	kim.stopsSeeing("Blocked players")

	kim.choose("Who may challenge me", "nobody")
	kim.sees("Saved")
	ada.tolerate("403")
	ada.click("Challenge Kim")
	ada.click("Send challenge")
	ada.until(`document.querySelector('dialog .toast').innerText.includes('Kim')`)
}

func TestAnAcceptedChallengeDoesNotLeadAwayFromALiveGame(t *testing.T) {
	t.Parallel()
	s := startService(t)
	ada, kim := s.register(proto.SignUp{Handle: "Ada"}), s.register(proto.SignUp{Handle: "Kim"})
	p := ada.visit(t, phone, s.URL)
	p.playBot("Easy")
	p.draw(0)
	code := p.code()
	sent, err := ada.Challenge(t.Context(), proto.ChallengeRequest{To: "Kim", Game: proto.DefaultSettings()})
	if err != nil {
		t.Fatal(err)
	}
	p.sees("Waiting for Kim 1500? to answer")
	room, err := kim.AcceptChallenge(t.Context(), sent.ID)
	if err != nil {
		t.Fatal(err)
	}
	p.sees("Kim 1500? accepted your challenge")
	p.expect(`location.pathname === %s`, "/r/"+code)
	p.click("Go to the game")
	p.until(`location.pathname === %s`, "/r/"+room.Code)
	p.has(0, ".tray")
}

func TestAGuestPlaysAProgramThatIsOnline(t *testing.T) {
	t.Parallel()
	s := startService(t)
	p := visit(t, phone, s.URL)
	p.menu("Programs online")
	p.sees("No program is online")

	program := s.register(proto.SignUp{Handle: "Dabbler", Program: true})
	offer := proto.DefaultSettings()
	offer.Cols, offer.Rows = 4, 3
	if _, err := program.SetChallengeChoices(t.Context(), proto.ChallengeChoices{From: proto.AnyChallenger, Offer: &offer}); err != nil {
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
	defer func() { stop(); <-followed }()

	p.sees("Rating 1500? · 4×3 boxes")
	p.audit("programs")
	p.click("Play Dabbler")
	p.has(31, ".paper [data-edge]")
	p.has(1, `.player a.registered[href="players/Dabbler"]`)
}
