package challenges

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

func TestAChallengeBecomesOneRoom(t *testing.T) {
	onEachDatabase(t, func(s *site) {
		keyed := func(w *wish) { w.Key = "one" }
		id := s.challenge(s.ann, " @bEN ", rated, keyed)
		s.equal("the same terms again", s.challenge(s.ann, "Ben", rated), id)
		in := s.list(s.ben).In
		s.equal("what Ben sees", []any{len(in), in[0].From, in[0].To, in[0].Rating, in[0].Outgoing}, []any{1, "Ann", "Ben", 1500, false})

		codes := make([]string, 6)
		var all sync.WaitGroup
		for i := range codes {
			all.Go(func() {
				if room, err := []*Service{s.a, s.b}[i%2].Accept(s.Context(), id, s.ben.Player); err == nil {
					codes[i] = room.Code
				}
			})
		}
		all.Wait()
		room := s.accept(id, s.ben)
		s.equal("the codes of six acceptances at once", strings.Join(codes, ""), strings.Repeat(room.Code, 6))
		s.equal("the room", []any{room.Status, room.Rated, len(room.Seats[0].Handle + room.Seats[1].Handle)}, []any{proto.Playing, true, 6})
		list := s.list(s.ann)
		s.equal("what Ann sees", []any{len(list.Out), list.Ended[0].Status, list.Ended[0].Room}, []any{0, proto.ChallengeAccepted, room.Code})
		s.equal("the same key again", s.challenge(s.ann, "Ben", rated, keyed), id)
		s.equal("withdrawing", outcome(s.a.Withdraw(s.Context(), id, s.ann.Player)), "stale wasAccepted")
	})
}

func TestTheChosenPlayerMovesFirst(t *testing.T) {
	onEachDatabase(t, func(s *site) {
		for first, want := range map[proto.FirstMover]string{"maker": "Ann", " Recipient": "Ben"} { //nolint:gocritic // the space is to be forgiven
			for _, position := range []*proto.Position{nil, {First: 1, Moves: []int{}}} {
				room := s.accept(s.challenge(s.ann, "Ben", func(w *wish) { w.First, w.Game.Position = first, position }), s.ben)
				s.equal(fmt.Sprint(first, position), room.Seats[room.Turn].Handle, want)
			}
		}
	})
}

func TestOnlyItsPlayersEndAChallengeAndOnlyOnce(t *testing.T) {
	onEachDatabase(t, func(s *site) {
		ctx, id := s.Context(), s.challenge(s.ann, "Ben")
		s.equal("outcomes", []string{
			outcome(s.a.Accept(ctx, id, s.robot.Player)), outcome(s.a.Accept(ctx, "\x00", s.ben.Player)), outcome(s.a.Accept(ctx, id, s.ann.Player)),
			outcome(s.a.Decline(ctx, id, s.ann.Player, "")), outcome(s.a.Withdraw(ctx, id, s.ben.Player)),
			outcome(s.a.Decline(ctx, id, s.ben.Player, "you are dull")), outcome(s.a.Decline(ctx, id, s.ben.Player, "Size")),
			outcome(s.a.Decline(ctx, id, s.ben.Player, "")), outcome(s.a.Withdraw(ctx, id, s.ann.Player)), outcome(s.a.Accept(ctx, id, s.ben.Player)),
		}, []string{
			"not_found notFound", "not_found notFound", "not_allowed notRecipient",
			"not_allowed notRecipient", "not_allowed notMaker",
			"bad_request badReason", "ok",
			"ok", "ok", "stale wasDeclined",
		})
		ended := s.list(s.ann).Ended[0]
		s.equal("the end", []any{ended.Status, ended.Reason}, []any{proto.ChallengeDeclined, proto.DeclineSize})

		live, lasting := s.challenge(s.ann, "Ben"), s.challenge(s.ann, "Ben", slow)
		s.challenge(s.ann, "Ben", rated)
		s.equal("after other live terms", []any{s.status(live, s.ben), s.status(lasting, s.ben)}, []any{proto.ChallengeWithdrawn, proto.ChallengePending})
	})
}

func TestBadChallengesAreRefused(t *testing.T) {
	onEachDatabase(t, func(s *site) {
		long := &proto.Position{}
		for edge := range 900 {
			long.Moves = append(long.Moves, edge)
		}
		s.equal("outcomes", []string{
			outcome(s.try(s.ann, "")), outcome(s.try(s.ann, "ann")), outcome(s.try(s.ann, "Nobody")),
			outcome(s.try(s.guest, "Ann")), outcome(s.try(s.guest, "Robot", rated)), outcome(s.try(s.guest, "Robot")),
			outcome(s.try(s.ann, "Ben", func(w *wish) { w.Game.Seats[1] = proto.Easy })),
			outcome(s.try(s.ann, "Ben", func(w *wish) { w.First = "me" })),
			outcome(s.try(s.ann, "Ben", rated, func(w *wish) { w.First = proto.MakerFirst })),
			outcome(s.try(s.ann, "Ben", func(w *wish) { w.Game.Days = 15 })),
			outcome(s.try(s.ann, "Ben", func(w *wish) { w.Game.Cols, w.Game.Rows, w.Game.Position = 50, 50, long })),
		}, []string{
			"bad_request recipientNeeded", "bad_request self", "not_found accounts.noSuchPlayer",
			"sign_in_needed signIn", "sign_in_needed rooms.rated_needs_account", "ok",
			"bad_request twoSeats", "bad_request badFirst", "bad_request ratedFirst", "bad_request invalid.days", "too_large positionTooLong",
		})
	})
}

func TestAPlayerChoosesWhoMayChallenge(t *testing.T) {
	onEachDatabase(t, func(s *site) {
		ctx, cat := s.Context(), s.account("Cat", false)
		played := s.accept(s.challenge(s.ann, "Ben"), s.ben)
		played.Status, played.Winners, played.EndedAt = proto.Finished, []int{0}, time.Now()
		_, err := s.archive.Keep(ctx, []*proto.Room{played})
		s.ok(err)
		welcome := func() (handles string) {
			for _, by := range []table.Person{s.ann, cat, s.robot} {
				if c, err := s.try(by, "Ben"); err == nil {
					handles += by.Handle
					s.equal("withdrawing", outcome(s.a.Withdraw(ctx, c.ID, by.Player)), "ok")
				} else {
					s.equal("the refusal", outcome(c, err), "not_allowed unwelcome")
				}
			}
			return handles
		}
		for from, want := range map[proto.Challengers]string{"anyone": "AnnCatRobot", "People": "AnnCat", "opponents": "Ann", "nobody": ""} {
			s.ok(s.b.Choose(ctx, s.ben.Player, proto.ChallengeChoices{From: from}))
			s.equal(string(from), welcome(), want)
		}
		s.equal("a wrong choice", outcome(0, s.b.Choose(ctx, s.ben.Player, proto.ChallengeChoices{From: "all"})), "bad_request badChallengers")

		s.ok(s.b.Choose(ctx, s.ben.Player, proto.ChallengeChoices{}))
		id := s.challenge(cat, "Ben")
		s.ok(s.registrar().Block(ctx, s.ben, "cat"))
		s.ok(s.registrar().Block(ctx, s.ben, "CAT"))
		p, err := s.a.Preferences(ctx, s.ben.Player)
		s.ok(err)
		s.equal("after a block", []any{s.status(id, cat), welcome(), p.Blocked}, []any{proto.ChallengeDeclined, "AnnRobot", []string{"Cat"}})
		s.ok(s.registrar().Unblock(ctx, s.ben.Player, "cat"))
		s.equal("after unblocking", welcome(), "AnnCatRobot")
	})
}

func TestNobodyIsPestered(t *testing.T) {
	onEachDatabase(t, func(s *site) {
		size := func(cols int) func(*wish) { return func(w *wish) { w.Game.Cols = cols } }
		for cols := 1; cols <= maxUnaccepted; cols++ {
			s.challenge(s.ann, "Ben", size(cols))
			s.challenge(s.ann, "Robot", size(cols))
		}
		s.equal("one more", []any{outcome(s.try(s.ann, "Ben", size(20))), outcome(s.try(s.ann, "Robot", size(20))), len(s.list(s.ben).In)},
			[]any{"rate_limited tooOften", "ok", 1})
		s.pass(unacceptedWithin)
		id := s.challenge(s.ann, "Ben", size(20))

		copies := func(count int, maker, recipient string) {
			s.exec(`INSERT INTO challenges WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < `+fmt.Sprint(count)+`)
				SELECT $2 || i, $2, $3, game, slow, first, status, reason, room, created_at, changed_at, due_at, guest_name FROM challenges, n WHERE id = $1`, id, maker, recipient)
		}
		copies(maxIncoming-1, "others", s.ben.Player)
		copies(maxOutgoing, s.robot.Player, s.ann.Player)
		s.equal("at the limits", []string{outcome(s.try(s.ann, "Ben", slow)), outcome(s.try(s.robot, "Ann", slow))},
			[]string{"rate_limited tooManyIncoming", "rate_limited tooManyOutgoing"})
	})
}

func TestTheLongestListFitsASocketsBacklog(t *testing.T) {
	one, _ := json.Marshal(proto.Challenge{})
	if longest := (maxIncoming + maxOutgoing + maxEnded) * (2*len(one) + maxTermsBytes); longest > 512<<10 {
		t.Errorf("it can have %d bytes", longest)
	}
}

func TestChallengesFollowAnAccount(t *testing.T) {
	onEachDatabase(t, func(s *site) {
		ctx, accounts := s.Context(), s.registrar()
		asGuest := s.challenge(s.guest, "Robot", slow)
		session, err := accounts.SignUp(ctx, proto.SignUp{Handle: "Dora", Password: "a long password"}, s.guest, players.Origin{})
		s.ok(err)
		dora := table.Person{Player: session.Player, Handle: "Dora"}
		s.equal("after signing up", []any{s.status(asGuest, dora), s.list(s.robot).In[0].From}, []any{proto.ChallengePending, "Dora"})

		s.challenge(s.ann, "Dora")
		s.ok(s.registrar().Block(ctx, dora, "Ben"))
		s.ok(s.registrar().Block(ctx, s.ben, "Dora"))
		s.ok(s.a.Choose(ctx, dora.Player, proto.ChallengeChoices{From: proto.PeopleOnly}))
		all, err := accounts.Export(ctx, dora.Player, session.Token)
		s.ok(err)
		mine := all["challenges"].(exported)
		s.equal("the export", []any{len(mine.Challenges), mine.From, mine.Blocked}, []any{2, proto.PeopleOnly, []string{"Ben"}})

		told := make(chan struct{}, 100)
		defer s.b.Watch(s.robot.Player, func() { told <- struct{}{} })()
		account, err := accounts.ByID(ctx, dora.Player)
		s.ok(err)
		s.ok(accounts.Delete(ctx, account, "a long password", players.Origin{}))
		left, err := db.Column[string](ctx, s.a.db, "SELECT id FROM challenges UNION SELECT player FROM blocks UNION SELECT player FROM challenge_choices")
		s.ok(err)
		s.equal("rows left, and whether the other player was told", []any{len(left), len(told) > 0}, []any{0, true})

		id := s.challenge(s.ann, "Ben", slow)
		s.ok(s.a.db.Tx(ctx, func(tx *db.Tx) error {
			return accounts.SetSanction(ctx, tx, s.ann.Player, proto.ActBan, &players.Sanction{Sanction: proto.Sanction{Action: proto.ActBan}})
		}))
		s.equal("with a closed account", []string{outcome(s.a.Accept(ctx, id, s.ben.Player)), outcome(s.try(s.ben, "Ann"))},
			[]string{"stale hasLapsed", "not_allowed unwelcome"})
	})
}

func TestAGuestIsSeatedUnderTheirOwnName(t *testing.T) {
	onEachDatabase(t, func(s *site) {
		seated := func(by table.Person) []string {
			id := s.challenge(by, "Robot", func(w *wish) { w.Name, w.First = " Dora\n", proto.MakerFirst })
			seats := s.accept(id, s.robot).Seats
			return []string{seats[0].Name, seats[1].Name}
		}
		s.equal("a guest", seated(s.guest), []string{"Dora", "Robot"})
		s.equal("an account", seated(s.ann), []string{"Ann", "Robot"})
		s.guest.GeneratedName = true
		s.equal("where names are made up", seated(s.guest), []string{table.MadeUpName(s.guest.Player), "Robot"})
	})
}
