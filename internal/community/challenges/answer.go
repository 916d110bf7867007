package challenges

import (
	"cmp"
	"context"
	"math/rand/v2"
	"regexp"
	"slices"

	"github.com/doublecross/doublecross/internal/community/archive"
	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms"
)

var idForm = regexp.MustCompile(`^[\w-]{1,64}$`)

// change locks a challenge that a player made or received, and has work change it.
func (s *Service) change(ctx context.Context, id, player string, work func(*db.Tx, *row) error) (r row, err error) {
	notFound := proto.Refuse(proto.NotFound, "challenges.notFound")
	if !idForm.MatchString(id) {
		return r, notFound
	}
	err = s.db.Tx(ctx, func(tx *db.Tx) error {
		found, err := selectRows(ctx, tx, "WHERE id = $1 AND $2 IN (maker, recipient)"+tx.ForUpdate(), id, player)
		if err != nil {
			return err
		}
		if len(found) == 0 {
			return notFound
		}
		r = found[0]
		return work(tx, &r)
	})
	return r, err
}

// Accept begins a challenge's game, unless it has begun, and returns its room. The room's code is
// committed before the room is made, so there is one room however often this is called.
func (s *Service) Accept(ctx context.Context, id, player string) (*proto.Room, error) {
	r, err := s.change(ctx, id, player, func(tx *db.Tx, r *row) error {
		if r.recipient != player {
			return proto.Refuse(proto.NotAllowed, "challenges.notRecipient")
		}
		if r.status != proto.ChallengePending {
			return nil
		}
		mayMeet, err := s.mayMeet(ctx, tx, r.maker, r.recipient)
		if err != nil {
			return err
		}
		if !mayMeet {
			return s.setStatus(ctx, tx, r, proto.ChallengeLapsed)
		}
		codes, err := archive.UnusedCodes(ctx, tx, 1, proto.NewCode)
		if err != nil {
			return err
		}
		r.room = codes[0]
		return s.setStatus(ctx, tx, r, starting)
	})
	switch {
	case err != nil:
		return nil, err
	case r.status == starting:
		return s.makeRoom(ctx, r)
	case r.status == proto.ChallengeAccepted:
		return s.rooms.Room(r.room)
	}
	return nil, errOver(r.status)
}

// makeRoom seats the players of a starting challenge, and only then lets them see that it is accepted.
func (s *Service) makeRoom(ctx context.Context, r row) (*proto.Room, error) {
	settings, err := r.settings()
	if err != nil {
		return nil, err
	}
	order := []string{r.maker, r.recipient}
	if r.first == proto.RecipientFirst || r.first == proto.RandomFirst && rand.N(2) == 0 {
		slices.Reverse(order)
	}
	if settings.Position != nil && settings.Position.First == 1 {
		slices.Reverse(order) // the second seat began that game
	}
	accounts, err := s.players.People(ctx, s.db, order)
	if err != nil {
		return nil, err
	}
	reservation := rooms.Reservation{Code: r.room, Settings: settings}
	for _, player := range order {
		person := accounts[player]
		person.Name = cmp.Or(person.Handle, person.Name, r.guestName)
		reservation.Seats = append(reservation.Seats, person)
	}
	room, err := s.rooms.Reserve(reservation)
	if err != nil {
		return nil, err
	}
	for _, player := range order {
		s.rooms.Notify(rooms.PlayerTopic(player))
	}
	return room, s.db.Tx(ctx, func(tx *db.Tx) error { return s.setStatus(ctx, tx, &r, proto.ChallengeAccepted) })
}

var declineReasons = []proto.DeclineReason{
	"", proto.DeclineLater, proto.DeclineSize, proto.DeclineClock, proto.DeclineRated, proto.DeclineCasual, proto.DeclineTerms,
}

// Decline ends a challenge for its recipient.
func (s *Service) Decline(ctx context.Context, id, player string, reason proto.DeclineReason) (*proto.Challenge, error) {
	if !slices.Contains(declineReasons, tidy(reason)) {
		return nil, proto.Refuse(proto.BadRequest, "challenges.badReason", "given", quote(reason))
	}
	return s.end(ctx, id, player, proto.ChallengeDeclined, tidy(reason))
}

// Withdraw ends a challenge for its maker.
func (s *Service) Withdraw(ctx context.Context, id, player string) (*proto.Challenge, error) {
	return s.end(ctx, id, player, proto.ChallengeWithdrawn, "")
}

// end returns a challenge as it is if it has already ended without a game.
func (s *Service) end(ctx context.Context, id, player string, status proto.ChallengeStatus, reason proto.DeclineReason) (*proto.Challenge, error) {
	r, err := s.change(ctx, id, player, func(tx *db.Tx, r *row) error {
		switch {
		case status == proto.ChallengeDeclined && player != r.recipient:
			return proto.Refuse(proto.NotAllowed, "challenges.notRecipient")
		case status == proto.ChallengeWithdrawn && player != r.maker:
			return proto.Refuse(proto.NotAllowed, "challenges.notMaker")
		case r.room != "":
			return errOver(proto.ChallengeAccepted)
		case r.status != proto.ChallengePending:
			return nil
		}
		r.reason = reason
		return s.setStatus(ctx, tx, r, status)
	})
	if err != nil {
		return nil, err
	}
	return s.viewOne(ctx, player, r)
}

func errOver(status proto.ChallengeStatus) error {
	switch status {
	case proto.ChallengeAccepted:
		return proto.Refuse(proto.Stale, "challenges.wasAccepted")
	case proto.ChallengeDeclined:
		return proto.Refuse(proto.Stale, "challenges.wasDeclined")
	case proto.ChallengeWithdrawn:
		return proto.Refuse(proto.Stale, "challenges.wasWithdrawn")
	default:
		return proto.Refuse(proto.Stale, "challenges.hasLapsed")
	}
}
