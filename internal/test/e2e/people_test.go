package e2e

import (
	"slices"
	"testing"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
)

func TestAGuestWhoSignsInBringsTheirSlowGameAndProgressAlong(t *testing.T) {
	t.Parallel()
	s := startService(t)
	susan := s.register(proto.SignUp{Handle: "Susan"})
	if _, err := susan.MergeProgress(t.Context(), proto.Progress{Exercises: []string{"elsewhere/0"}}); err != nil {
		t.Fatal(err)
	}
	p := newPerson(t, phone)
	owen := s.duel(p, 3, 3, func(settings *proto.Settings) { settings.Days = 3 })
	read[bool](p, `localStorage.setItem('doublecross.learn', '{"exercises":["here/0"]}'); true`)
	p.open(s.URL + "/signin")
	p.fill("Handle", "Susan")
	p.fill("Password", "a long enough password")
	read[bool](p, `document.querySelector('form').requestSubmit(); true`)
	p.sees("Unfinished games: 1")
	p.audit("bring-along")
	p.click("Bring them to Susan")
	testkit.Eventually(t, "her seat and her progress to be the account's", func() bool {
		progress, err := susan.MergeProgress(t.Context(), proto.Progress{})
		return err == nil && slices.Equal(progress.Exercises, []string{"elsewhere/0", "here/0"}) && owen.Room().Seats[0].Handle == "Susan"
	})

	// They agree a rematch without ever being there at once.
	owen.do(proto.Command{Type: proto.CmdResign, Game: new(1)})
	owen.do(proto.Command{Type: proto.CmdRematch, Game: new(1)})
	owen.Close()
	p.open(s.URL)
	p.sees("Rematch?")
	p.audit("rematch-offered")
	read[bool](p, `document.querySelector('#turns li a').click(); true`)
	p.click("Accept rematch")
	testkit.Eventually(t, "the second game", func() bool { return s.room(owen.Room().Code).Game == 2 })
}

func TestProgressOutlastsALoadAndASaveThatFail(t *testing.T) {
	t.Parallel()
	s := startService(t)
	susan := s.register(proto.SignUp{Handle: "Susan"})
	if _, err := susan.MergeProgress(t.Context(), proto.Progress{Exercises: []string{"elsewhere/0"}}); err != nil {
		t.Fatal(err)
	}
	p := susan.visit(t, phone, "about:blank") // Any page of the site would load her progress.
	p.beforeEachPage(`const reach = fetch;
		fetch = (url, init) => !sessionStorage.mended && String(url).includes('me/progress') ? Promise.reject(new Error()) : reach(url, init)`)
	p.open(s.URL + "/learn")
	p.sees("Your progress could not be loaded")
	p.has(0, ".lesson-card .stars")
	p.audit("progress-unloaded")
	read[bool](p, `appModule("learn/progress.js").then(({recordExercise}) => { recordExercise('here', 0); return true })`)
	p.sees("not saved to your account yet")

	p.open(s.URL + "/learn")
	p.sees("not saved to your account yet")
	read[bool](p, `sessionStorage.mended = true`)
	p.click("Try again")
	p.stopsSeeing("not saved")
	if progress, err := susan.MergeProgress(t.Context(), proto.Progress{}); !slices.Equal(progress.Exercises, []string{"elsewhere/0", "here/0"}) {
		t.Errorf("the account has %v (%v)", progress, err)
	}
}
