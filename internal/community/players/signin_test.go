package players

import (
	"fmt"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/community/db/dbtest"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

func TestWeakPasswordsAreRefusedWhereverOneIsSet(t *testing.T) {
	t.Parallel()
	n, ctx := newNode(t, dbtest.Open(t, dbtest.SQLiteURL(t))), t.Context()
	session, account := n.signUp("Marguerite")
	for _, weak := range []string{"password", "12345678", "Password1", "qwertyuiop", "iloveyou", "aaaaaaaaaaaa", "doublecross", "x MARGUERITE2 tree frog"} {
		_, err := n.SignUp(ctx, proto.SignUp{Handle: "Marguerite2", Password: weak}, table.Person{}, home)
		n.refused("signing up with "+weak, err, proto.WeakPassword)
		_, err = n.ChangePassword(ctx, account, session.Token, password, weak, home)
		n.refused("changing to "+weak, err, proto.WeakPassword)
		_, err = n.SignIn(ctx, proto.SignIn{Handle: "Marguerite", Recovery: session.Recovery, Password: weak}, home)
		n.refused("recovering with "+weak, err, proto.WeakPassword)
	}
	for _, good := range []string{"purple tiger", "kT7#pq2z", "грозовое небо", "我的猫喜欢吃小鱼干"} {
		n.ok(checkNewPassword(good, "Marguerite"))
	}
	salt := []byte("sixteen bytes ..")
	_, err := n.db.ExecContext(ctx, "UPDATE players SET password_hash = $1",
		fmt.Sprintf(argonPrefix, 8, 1)+encoding.EncodeToString(salt)+"$"+deriveKey("password", salt, 8, 1))
	n.ok(err)
	n.signIn(proto.SignIn{Handle: "Marguerite", Password: "password"}) // One that was set before still works.
}

func TestANewPasswordEndsAllElseThatSignsIn(t *testing.T) {
	eachDatabase(t, func(t *testing.T, n node) {
		session, account := n.signUp("Susan")
		code, err := n.NewDeviceCode(t.Context(), account, session.Token, "", home)
		n.ok(err)
		renewed, err := n.ChangePassword(t.Context(), account, session.Token, password, "battery staple", home)
		n.ok(err)
		n.equal("the old token and the new", []bool{n.live(session), n.live(renewed)}, []bool{false, true})
		_, err = n.SignIn(t.Context(), proto.SignIn{Code: code.Code}, home)
		n.refused("the device code", err, proto.BadLogin)
	})
}

func TestAnOldSessionNeedsThePasswordForADeviceCode(t *testing.T) {
	eachDatabase(t, func(t *testing.T, n node) {
		session, account := n.signUp("Susan")
		n.pass(recentSignIn + time.Second)
		for _, given := range []string{"", "wrong horse"} {
			_, err := n.NewDeviceCode(t.Context(), account, session.Token, given, home)
			n.refused("with "+given, err, proto.BadLogin)
		}
		code, err := n.NewDeviceCode(t.Context(), account, session.Token, password, home)
		n.ok(err)
		n.signIn(proto.SignIn{Code: code.Code})
	})
}

func TestSessionsEndHoweverMuchTheyAreUsed(t *testing.T) {
	eachDatabase(t, func(_ *testing.T, n node) {
		own, _ := n.signUp("Susan")
		shared := n.signIn(proto.SignIn{Handle: "Susan", Password: password, Shared: true})
		for _, step := range []struct {
			pass time.Duration
			want []bool
		}{{sharedSessionLife - 30*time.Second, []bool{true, true}}, {31 * time.Second, []bool{true, false}}, {sessionLife - 24*time.Hour, []bool{true, false}}, {24 * time.Hour, []bool{false, false}}} {
			n.pass(step.pass)
			n.equal("her own device, and the shared one", []bool{n.live(own), n.live(shared)}, step.want)
		}
	})
}

func TestARecoveryCanBeSentAgain(t *testing.T) {
	eachDatabase(t, func(t *testing.T, n node) {
		session, _ := n.signUp("Susan")
		proof := proto.SignIn{Handle: "Susan", Recovery: session.Recovery, Password: "battery staple"}
		lost, again := n.signIn(proof), n.signIn(proof)
		n.equal("the lost session, and the second", []bool{n.live(lost), n.live(again)}, []bool{false, true})
		proof.Password = "somebody else's"
		_, err := n.SignIn(t.Context(), proof, home)
		n.refused("the spent code with another password", err, proto.BadLogin)
		proof.Recovery = again.Recovery
		n.signIn(proof)
	})
}

func TestAnEndedSessionDoesNotOutliveAnOutage(t *testing.T) {
	t.Parallel()
	url, ctx := dbtest.SQLiteURL(t), t.Context()
	well := newNode(t, dbtest.Open(t, url))
	cutOff := well.on(dbtest.Open(t, url))
	endedThere, _ := well.signUp("Susan")
	proof := proto.SignIn{Handle: "Susan", Password: password}
	endedHere, kept := well.signIn(proof), well.signIn(proof)
	live := func(n node) (all []bool) {
		for _, session := range []*proto.Session{endedThere, endedHere, kept} {
			_, err := n.Identify(ctx, session.Token)
			all = append(all, err == nil)
		}
		return all
	}
	well.equal("at first", live(cutOff), []bool{true, true, true})

	well.ok(cutOff.db.Close())
	well.ok(well.EndSession(ctx, kept.Player, endedThere.Token, "current"))
	well.ok(cutOff.EndSession(ctx, kept.Player, endedHere.Token, "current"))
	well.equal("the outage is noticed", cutOff.Refresh(ctx) != nil, true)
	well.equal("on the node that is cut off", live(cutOff), []bool{false, false, true})

	back := well.on(dbtest.Open(t, url))
	well.ok(back.Refresh(ctx))
	well.equal("once it is back", live(back), []bool{false, false, true})
}
