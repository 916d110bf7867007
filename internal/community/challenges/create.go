package challenges

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/limit"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// docs/limits.md lists these limits. The first three keep a player's lists within what a socket may have waiting.
const (
	maxIncoming   = 120
	maxOutgoing   = 40
	maxTermsBytes = 2 << 10

	// A person gets this many challenges from one player, in this time, without accepting any.
	maxUnaccepted    = 8
	unacceptedWithin = 10 * time.Minute
)

type limits struct{ perAddress, perPlayer, storedBytes *limit.Rate }

func newLimits(set *limit.Set) limits {
	return limits{
		perAddress:  set.Rate("challenges_per_address", 1000, time.Second/2, "challenges.tooFast"),
		perPlayer:   set.Rate("challenges_per_player", 60, time.Second, "challenges.tooFast"),
		storedBytes: set.StoredBytes(),
	}
}

// charge has the maker pay for the game too, so that nobody can use up the limits of a program that accepts.
func (l limits) charge(bill *limit.Bill, by table.Person, game proto.Settings) error {
	return cmp.Or(bill.Take(l.perPlayer, by.Player, 1), bill.Take(l.perAddress, by.Address, 1),
		bill.Take(l.storedBytes, by.Address, limit.GameBytes(game.Size().Edges())))
}

// Create stores a challenge. It takes the place of the maker's pending one of the same kind, live or
// slow, to the same player. A request that is repeated returns the challenge that it made, and
// costs nothing.
func (s *Service) Create(ctx context.Context, wish proto.ChallengeRequest, by table.Person) (*proto.Challenge, error) {
	r, err := s.draft(wish, by)
	if err != nil {
		return nil, err
	}
	to, err := s.players.ByHandle(ctx, wish.To, by.Player)
	if err != nil {
		return nil, err
	}
	r.recipient = to.ID
	var bill limit.Bill
	defer bill.Refund()
	err = s.db.Tx(ctx, func(tx *db.Tx) error {
		bill.Refund() // The transaction may be run again.
		tx.AfterCommit(bill.Keep)
		if err := players.HoldPerson(ctx, tx, to.ID); err != nil {
			return err
		}
		same, err := selectRows(ctx, tx, "WHERE id = $1 OR maker = $2 AND recipient = $3 AND status = 'pending' AND game = $4 AND first = $5 ORDER BY id = $1 DESC",
			r.id, r.maker, r.recipient, r.game, r.first)
		if err != nil {
			return err
		}
		if len(same) > 0 {
			r = same[0]
			return nil
		}
		if err := s.checkWelcome(ctx, tx, by, to); err != nil {
			return err
		}
		if err := s.endAll(ctx, tx, proto.ChallengeWithdrawn, "maker = $1 AND recipient = $2 AND slow = $3", r.maker, r.recipient, r.slow); err != nil {
			return err
		}
		if err := s.checkCounts(ctx, tx, r.maker, to); err != nil {
			return err
		}
		if err := s.limits.charge(&bill, by, wish.Game); err != nil {
			return err
		}
		return s.insert(ctx, tx, &r)
	})
	if err != nil {
		return nil, err
	}
	return s.viewOne(ctx, by.Player, r)
}

// draft checks a request, and returns its row without a recipient.
func (s *Service) draft(wish proto.ChallengeRequest, by table.Person) (r row, err error) {
	now := s.now()
	r = row{
		maker: by.Player, slow: wish.Game.Days > 0, first: cmp.Or(tidy(wish.First), proto.RandomFirst), status: proto.ChallengePending,
		id:        proto.PlayerID(by.Player + " " + cmp.Or(wish.Key, rand.Text())),
		createdAt: now.UnixMilli(), changedAt: now.UnixMilli(), dueAt: now.Add(unattendedLife).UnixMilli(),
	}
	if by.Handle == "" {
		r.guestName = by.Called(wish.Name).Name
	}
	if r.slow {
		r.dueAt = now.Add(slowLife).UnixMilli()
	}
	if r.game, err = encodeTerms(wish.Game); err != nil {
		return r, err
	}
	switch {
	case strings.TrimSpace(wish.To) == "":
		return r, proto.Refuse(proto.BadRequest, "challenges.recipientNeeded")
	case !slices.Contains([]proto.FirstMover{proto.RandomFirst, proto.MakerFirst, proto.RecipientFirst}, r.first):
		return r, proto.Refuse(proto.BadRequest, "challenges.badFirst", "given", quote(wish.First))
	case wish.Game.Rated && r.first != proto.RandomFirst:
		return r, proto.Refuse(proto.BadRequest, "challenges.ratedFirst")
	case wish.Game.Rated && by.Class != "":
		return r, proto.Refuse(proto.NotAllowed, "groups.notForPupils")
	case wish.Game.Rated && by.Handle == "":
		return r, proto.Refuse(proto.SignInNeeded, "rooms.rated_needs_account")
	}
	return r, nil
}

func encodeTerms(game proto.Settings) (string, error) {
	if err := game.Validate(); err != nil {
		return "", err
	}
	if !slices.Equal(game.Seats, []string{proto.Open, proto.Open}) {
		return "", proto.Refuse(proto.BadRequest, "challenges.twoSeats")
	}
	terms, err := json.Marshal(game)
	if len(terms) > maxTermsBytes {
		return "", proto.Refuse(proto.TooLarge, "challenges.positionTooLong")
	}
	return string(terms), err
}

// tidy forgives letter case and spaces in one of the protocol's words.
func tidy[S ~string](word S) S { return S(strings.ToLower(strings.TrimSpace(string(word)))) }

func quote[S ~string](text S) string { return fmt.Sprintf("%.40q", string(text)) }

// checkWelcome refuses a maker whom the recipient does not want. Being blocked looks like any other cause.
func (s *Service) checkWelcome(ctx context.Context, q db.Querier, by table.Person, to players.Account) error {
	switch {
	case by.Player == to.ID:
		return proto.Refuse(proto.BadRequest, "challenges.self")
	case by.Handle == "" && !to.Program:
		return proto.Refuse(proto.SignInNeeded, "challenges.signIn")
	}
	mayMeet, err := s.mayMeet(ctx, q, by.Player, to.ID)
	if err != nil {
		return err
	}
	var from proto.Challengers
	var played bool
	err = q.QueryRowContext(ctx, `SELECT COALESCE((SELECT challengers FROM challenge_choices WHERE player = $1), 'anyone'),
		EXISTS (SELECT 1 FROM seats WHERE player = $1 AND opponent = $2)`, to.ID, by.Player).Scan(&from, &played)
	if !mayMeet || from == proto.NoChallenger || from == proto.PeopleOnly && by.Program || from == proto.PastOpponentsOnly && !played {
		return proto.Refuse(proto.NotAllowed, "challenges.unwelcome", "handle", to.Handle)
	}
	return err
}

func (s *Service) mayMeet(ctx context.Context, q db.Querier, maker, recipient string) (bool, error) {
	people, err := s.players.People(ctx, q, []string{maker, recipient})
	return table.Allow(table.Meet, people[maker], people[recipient]) == nil, err
}

func (s *Service) checkCounts(ctx context.Context, q db.Querier, maker string, to players.Account) error {
	var incoming, outgoing, unaccepted int
	err := q.QueryRowContext(ctx, `SELECT (SELECT COUNT(*) FROM challenges WHERE recipient = $2 AND status = 'pending'),
		(SELECT COUNT(*) FROM challenges WHERE maker = $1 AND status = 'pending'),
		(SELECT COUNT(*) FROM challenges WHERE maker = $1 AND recipient = $2 AND status <> 'accepted' AND created_at > $3)`,
		maker, to.ID, s.now().Add(-unacceptedWithin).UnixMilli()).Scan(&incoming, &outgoing, &unaccepted)
	switch {
	case incoming >= maxIncoming:
		limit.Met("incoming_challenges")
		return proto.Refuse(proto.RateLimited, "challenges.tooManyIncoming", "handle", to.Handle)
	case outgoing >= maxOutgoing:
		limit.Met("outgoing_challenges")
		return proto.Refuse(proto.RateLimited, "challenges.tooManyOutgoing", "limit", maxOutgoing)
	case unaccepted >= maxUnaccepted && !to.Program && s.limits.perPlayer != nil:
		limit.Met("challenges_per_pair")
		return proto.Refuse(proto.RateLimited, "challenges.tooOften", "handle", to.Handle)
	}
	return err
}
