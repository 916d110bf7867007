package players

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/db/dbtest"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
)

func TestHandlesAndPasswords(t *testing.T) {
	eachDatabase(t, func(t *testing.T, n node) {
		session, account := n.signUp(" Susan_1 ")
		n.equal("the handle", session.Handle, "Susan_1")
		n.equal("the rating", account.ShownRating(time.Now()), proto.Rating{Value: 1500, Deviation: 350, Provisional: true})
		for wish, code := range map[proto.SignUp]proto.ErrorCode{
			{Handle: "SUSAN_1", Password: password}:                 proto.HandleTaken,
			{Handle: "ab", Password: password}:                      proto.BadRequest,
			{Handle: strings.Repeat("a", 21), Password: password}:   proto.BadRequest,
			{Handle: "Su san", Password: password}:                  proto.BadRequest,
			{Handle: "S\u0443san", Password: password}:              proto.BadRequest,
			{Handle: "Owen", Password: "ééééééé"}:                   proto.BadRequest,
			{Handle: "Owen", Password: strings.Repeat("a", 257)}:    proto.BadRequest,
			{Handle: "Owen\x00", Password: strings.Repeat("a", 20)}: proto.BadRequest,
		} {
			_, err := n.SignUp(t.Context(), wish, table.Person{}, home)
			n.refused(wish.Handle, err, code)
		}
		n.ok(n.try("@susan_1", password, "a"))
		for _, wrong := range [][2]string{{"Susan_1", password + " "}, {"Susan_1", ""}, {"Nobody", password}, {"\xff\x00", password}} {
			n.refused(wrong[0], n.try(wrong[0], wrong[1], "a"), proto.BadLogin)
		}
		_, err := n.SignUp(t.Context(), proto.SignUp{Handle: "Owen", Password: password + strings.Repeat("\u00e9", 256-len(password))}, table.Person{}, home)
		n.ok(err)
		n.ok(n.try("Owen", password+strings.Repeat("e\u0301", 256-len(password)), "a"))
	})
}

func TestOneOfARaceGetsTheHandleAndOneTheCode(t *testing.T) {
	eachDatabase(t, func(t *testing.T, n node) {
		race := func(loss proto.ErrorCode, try func() (*proto.Session, error)) (won *proto.Session) {
			var racers sync.WaitGroup
			var winners atomic.Int32
			for range 8 {
				racers.Go(func() {
					if session, err := try(); err != nil {
						n.refused("a loser", err, loss)
					} else if winners.Add(1) == 1 {
						won = session
					}
				})
			}
			racers.Wait()
			n.equal("winners", winners.Load(), int32(1))
			return won
		}
		session := race(proto.HandleTaken, func() (*proto.Session, error) {
			return n.SignUp(t.Context(), proto.SignUp{Handle: "Susan", Password: password}, table.Person{}, home)
		})
		code, err := n.NewDeviceCode(t.Context(), Account{}, session.Token, "", home)
		n.ok(err)
		for _, proof := range []proto.SignIn{{Code: code.Code}, {Handle: "Susan", Recovery: session.Recovery}} {
			race(proto.BadLogin, func() (*proto.Session, error) {
				own := proof
				own.Password = proto.NewToken()
				return n.SignIn(t.Context(), own, home)
			})
		}
	})
}

func TestListingAndEndingSessions(t *testing.T) {
	eachDatabase(t, func(t *testing.T, n node) {
		ctx, proof := t.Context(), proto.SignIn{Handle: "Susan", Password: password}
		own, account := n.signUp("Susan")
		owen, _ := n.signUp("Owen")
		second := n.signIn(proof)
		devices, err := n.Devices(ctx, own.Player, own.Token)
		n.ok(err)
		n.equal("the devices", fmt.Sprint(len(devices), devices[0].Current, devices[1].Current, " ", devices[1].Name), "2 true false Firefox, Android")
		n.ok(n.EndSession(ctx, owen.Player, owen.Token, devices[1].ID))
		n.equal("after a stranger ended it", n.live(second), true)
		n.ok(n.EndSession(ctx, own.Player, own.Token, devices[1].ID))
		n.equal("after its owner ended it", n.live(second), false)

		second = n.signIn(proof)
		_, err = n.ChangePassword(ctx, account, own.Token, "a wrong one", "battery staple", home)
		n.refused("a wrong password", err, proto.BadLogin)
		own, err = n.ChangePassword(ctx, account, own.Token, password, "battery staple", home)
		n.ok(err)
		n.equal("after a new password", []bool{n.live(own), n.live(second)}, []bool{true, false})
		n.refused("the old password", n.try("Susan", password, "a"), proto.BadLogin)

		proof.Password = "battery staple"
		second = n.signIn(proof)
		n.ok(n.EndSession(ctx, own.Player, own.Token, "others"))
		n.equal("after ending the others", []bool{n.live(own), n.live(second)}, []bool{true, false})
		n.ok(n.EndSession(ctx, own.Player, own.Token, "current"))
		n.equal("after signing out", []bool{n.live(own), n.live(owen)}, []bool{false, true})
	})
}

func TestCodes(t *testing.T) {
	eachDatabase(t, func(t *testing.T, n node) {
		ctx := t.Context()
		own, account := n.signUp("Susan")
		newCode := func() string {
			code, err := n.NewDeviceCode(ctx, Account{}, own.Token, "", home)
			n.ok(err)
			return code.Code
		}
		spent := func(what string, proof proto.SignIn) {
			t.Helper()
			_, err := n.SignIn(ctx, proof, home)
			n.refused(what, err, proto.BadLogin)
		}
		replaced, code := newCode(), newCode()
		spent("a replaced code", proto.SignIn{Code: replaced})
		n.equal("who came in", n.signIn(proto.SignIn{Code: strings.ToLower(code[:4] + " - " + code[4:])}).Player, own.Player)
		code = newCode()
		n.pass(deviceCodeLife + time.Second)
		spent("an old code", proto.SignIn{Code: code})

		n.signUp("Owen")
		code = newCode()
		recovery, err := n.NewRecoveryCode(ctx, account, password, home)
		n.ok(err)
		spent("a replaced recovery code", proto.SignIn{Handle: "Susan", Recovery: own.Recovery, Password: password})
		spent("another's recovery code", proto.SignIn{Handle: "Owen", Recovery: recovery, Password: password})
		_, err = n.SignIn(ctx, proto.SignIn{Handle: "Susan", Recovery: recovery, Password: "short"}, home)
		n.refused("a short password, which must not spend the code", err, proto.BadRequest)
		back := n.signIn(proto.SignIn{Handle: "susan", Recovery: recovery, Password: "battery staple"})
		n.equal("after recovering", []bool{n.live(own), n.live(back), back.Recovery != recovery}, []bool{false, true, true})
		spent("the code of a session that ended", proto.SignIn{Code: code})
		n.ok(n.try("Susan", "battery staple", "a"))
	})
}

func TestGuessingDoesNotLockTheOwnerOut(t *testing.T) {
	t.Parallel()
	n := newNode(t, dbtest.Open(t, dbtest.SQLiteURL(t)))
	own, _ := n.signUp("Susan")
	guessesAllowed := func(handle func(i int) string, address string) (count int) {
		for proto.IsRefusal(n.try(handle(count), "a wrong guess", address), proto.BadLogin) {
			count++
		}
		return count
	}
	susan := func(int) string { return "susan" }
	var allowed []int
	for _, address := range []string{home.Address, "b", "c", "d", "e"} {
		allowed = append(allowed, guessesAllowed(susan, address))
	}
	n.equal("guesses from one address after another", allowed, []int{10, 10, 10, 3, 3})
	n.refused("the right password from a guesser's address", n.try("Susan", password, "e"), proto.RateLimited)
	for range 20 {
		n.ok(n.try("Susan", password, "the owner's"))
	}
	n.equal("guesses at many handles", guessesAllowed(func(i int) string { return fmt.Sprint("handle", i) }, "f"), 300)

	// An owner who shares the guesser's address still has these.
	code, err := n.NewDeviceCode(t.Context(), Account{}, own.Token, "", home)
	n.ok(err)
	n.signIn(proto.SignIn{Code: code.Code})
	n.signIn(proto.SignIn{Handle: "Susan", Recovery: own.Recovery, Password: password})
	n.pass(time.Minute)
	n.ok(n.try("Susan", password, home.Address))
}

func TestAClassBehindOneAddress(t *testing.T) {
	eachDatabase(t, func(t *testing.T, n node) {
		var pupils sync.WaitGroup
		for i := range 100 {
			pupils.Go(func() {
				handle := fmt.Sprint("pupil", i)
				if _, err := n.SignUp(t.Context(), proto.SignUp{Handle: handle, Password: password}, table.Person{}, home); err != nil {
					t.Error(err)
				}
				for range 2 {
					n.refused("a slip", n.try(handle, "corect horse", home.Address), proto.BadLogin)
				}
				if err := n.try(handle, password, home.Address); err != nil {
					t.Error(err)
				}
			})
		}
		pupils.Wait()
	})
}

func TestOtherNodesFollowTheOperator(t *testing.T) {
	eachDatabase(t, func(t *testing.T, n node) {
		ctx, other := t.Context(), n.on(n.db)
		own, account := n.signUp("Susan")
		n.signUp("Owen")
		// heard returns what a socket on the other node is told of a change, and who it then is.
		heard := func(change func() error) (told string) {
			_, _ = other.Identify(ctx, own.Token)
			defer other.Watch(own.Token, func(why *proto.Error) { told = fmt.Sprint("ended:", why != nil) })()
			n.ok(change())
			n.ok(other.Refresh(ctx))
			caller, _ := other.Identify(ctx, own.Token)
			return fmt.Sprintf("%s %s muted:%t", told, caller.Handle, caller.Muted)
		}
		set := func(action proto.ActionKind, name string) error {
			return n.db.Tx(ctx, func(tx *db.Tx) error {
				return n.SetSanction(ctx, tx, account.ID, action, &Sanction{Sanction: proto.Sanction{Action: action, Name: name}})
			})
		}
		n.refused("a taken handle", set(proto.ActRename, "owen"), proto.HandleTaken)
		n.equal("renaming", heard(func() error { return set(proto.ActRename, "Sue") }), "ended:false Sue muted:false")
		n.equal("muting", heard(func() error { return set(proto.ActMute, "") }), "ended:false Sue muted:true")
		n.equal("banning", heard(func() error { return set(proto.ActBan, "") }), "ended:false Sue muted:true")
		n.refused("signing in when banned", n.try("Sue", password, "a"), proto.NotAllowed)
		n.ok(n.db.Tx(ctx, func(tx *db.Tx) error { return n.SetSanction(ctx, tx, account.ID, proto.ActBan, nil) }))
		own = n.signIn(proto.SignIn{Handle: "Sue", Password: password})
		reset, recovery, err := n.ResetPassword(ctx, account)
		n.ok(err)
		n.equal("the session after a reset", n.live(own), false)
		n.ok(n.try("Sue", reset, "a"))
		own = n.signIn(proto.SignIn{Handle: "Sue", Recovery: recovery, Password: password})
		n.refused("deleting without the password", n.Delete(ctx, account, reset, home), proto.BadLogin)
		n.equal("deleting", heard(func() error { return n.Delete(ctx, account, password, home) }), "ended:true  muted:false")
		for _, freed := range []string{"sue", "Susan"} {
			_, err = n.SignUp(ctx, proto.SignUp{Handle: freed, Password: password}, table.Person{}, home)
			n.refused("a handle that was freed", err, proto.HandleTaken)
		}
		n.pass(handleRest)
		n.signUp("Sue")
	})
}

func TestASignUpWhoseAnswerWasLostMayBeSentAgain(t *testing.T) {
	eachDatabase(t, func(t *testing.T, n node) {
		ctx, guest := t.Context(), table.Person{Player: proto.PlayerID("a guest")}
		wish := proto.SignUp{Handle: "Susan", Password: password}
		lost, err := n.SignUp(ctx, wish, guest, home)
		n.ok(err)
		again, err := n.SignUp(ctx, wish, guest, home)
		n.ok(err)
		n.equal("the account", again.Player, lost.Player)
		_, err = n.SignUp(ctx, wish, table.Person{Player: proto.PlayerID("another")}, home)
		n.refused("from another guest", err, proto.HandleTaken)
		_, err = n.SignUp(ctx, proto.SignUp{Handle: "Susan", Password: "some other password"}, guest, home)
		n.refused("with another password", err, proto.HandleTaken)
		n.signIn(proto.SignIn{Handle: "Susan", Recovery: again.Recovery, Password: password})
	})
}

func TestKnownSessionsOutlastAnOutage(t *testing.T) {
	t.Parallel()
	server := dbtest.StartPostgres(t)
	n := newNode(t, dbtest.Open(t, server.URL))
	seen, _ := n.signUp("Susan")
	unseen, _ := n.signUp("Owen")
	ended, _ := n.signUp("Ada")
	n.equal("before", []bool{n.live(seen), n.live(ended)}, []bool{true, true})
	n.ok(n.EndSession(t.Context(), ended.Player, ended.Token, "current"))
	n.ok(n.Refresh(t.Context()))
	server.Kill()
	n.pass(time.Hour)
	n.equal("a session that the node had seen", n.live(seen), true)
	for _, session := range []*proto.Session{unseen, ended} {
		if _, err := n.Identify(t.Context(), session.Token); err == nil || proto.IsRefusal(err, proto.SignedOut) {
			t.Errorf("%s must be neither let in nor signed out: %v", session.Handle, err)
		}
	}
	server.Restart()
	testkit.Eventually(t, "the database", func() bool { return n.Refresh(t.Context()) == nil })
	n.equal("after", []bool{n.live(seen), n.live(unseen), n.live(ended)}, []bool{true, true, false})
}

func TestDocuments(t *testing.T) {
	eachDatabase(t, func(t *testing.T, n node) {
		ctx := t.Context()
		own, _ := n.signUp("Susan")
		for _, bad := range [][2]string{{"Learn", "{}"}, {"learn", "[]"}, {"learn", "null"}, {"learn", "{\"a\":\"\xff\"}"}} {
			n.refused(bad[1], n.PutDocument(ctx, own.Player, bad[0], []byte(bad[1])), proto.BadRequest)
		}
		for i := range maxDocuments + 1 {
			n.ok(n.PutDocument(ctx, own.Player, fmt.Sprint("d", i%maxDocuments), fmt.Appendf(nil, `{"\u0000":%d}`, i)))
		}
		n.refused("one too many", n.PutDocument(ctx, own.Player, "learn", []byte("{}")), proto.TooLarge)
		for name, want := range map[string]string{"d0": `{"\u0000":8}`, "learn": "{}"} {
			got, err := n.Document(ctx, own.Player, name)
			n.ok(err)
			n.equal(name, got, json.RawMessage(want))
		}
	})
}

func TestGeneratedNamesLeaveNoChoiceOfWords(t *testing.T) {
	t.Parallel()
	n := newNode(t, dbtest.Open(t, dbtest.SQLiteURL(t)))
	handleFor := func(asked string) string {
		session, err := n.SignUp(t.Context(), proto.SignUp{Handle: asked, Password: password}, table.Person{GeneratedName: true}, home)
		n.ok(err)
		return session.Handle
	}
	offered, err := n.SuggestHandle(t.Context())
	n.ok(err)
	n.equal("the offered handle", handleFor(offered), offered)
	for _, asked := range []string{"Susan", "RudeWord12", ""} {
		if handle := handleFor(asked); !isMadeUp(handle) {
			t.Errorf("%q became %q", asked, handle)
		}
	}
	for number := 0; number < 100*madeUpNumbers; number += 97 {
		if handle := madeUpHandle(number); !handleForm.MatchString(handle) {
			t.Fatalf("%q is no handle", handle)
		}
	}
}
