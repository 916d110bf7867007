package challenges

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

const (
	listedFor   = 15 * time.Second // so long a dead node's programs stay listed
	relistEvery = 5 * time.Second
	maxPrograms = 200 // in the list
)

// Wait lists a program as online, from shortly after the call until stop is called.
func (s *Service) Wait(by table.Person) (stop func(), err error) {
	if !by.Program {
		return nil, proto.Refuse(proto.NotAllowed, "challenges.programsOnly")
	}
	s.countWaiting(by.Player, +1)
	return sync.OnceFunc(func() { s.countWaiting(by.Player, -1) }), nil
}

func (s *Service) countWaiting(player string, change int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.waiting[player] += change; s.waiting[player] == 0 {
		delete(s.waiting, player)
	}
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// relist replaces this node's rows, if they are out of date or old.
func (s *Service) relist(ctx context.Context, now time.Time) error {
	s.mu.Lock()
	waiting := slices.Sorted(maps.Keys(s.waiting))
	s.mu.Unlock()
	if slices.Equal(waiting, s.listed) && (len(waiting) == 0 || now.Sub(s.listedAt) < relistEvery) {
		return nil
	}
	err := s.db.Tx(ctx, func(tx *db.Tx) error {
		if err := players.Hold(ctx, tx); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, "DELETE FROM waiting_programs WHERE node = $1 OR expires_at < $2", s.node, now.UnixMilli()); err != nil {
			return err
		}
		return execFor(ctx, tx, waiting, "INSERT INTO waiting_programs (node, player, expires_at) SELECT $1, id, $2 FROM players WHERE id",
			s.node, now.Add(listedFor).UnixMilli())
	})
	if err == nil {
		s.listed, s.listedAt = waiting, now
	}
	return err
}

// Programs returns the programs that wait on any node, strongest first, and those without a rated game last.
func (s *Service) Programs(ctx context.Context) (*proto.ProgramList, error) {
	const online = "IN (SELECT player FROM waiting_programs WHERE expires_at >= $1)"
	now := s.now()
	accounts, err := players.Select(ctx, s.db, `LEFT JOIN challenge_choices c ON c.player = p.id
		WHERE p.id `+online+` AND NOT p.closed AND COALESCE(c.challengers, '') <> 'nobody'
		ORDER BY r.bots_games = 0, r.bots_value DESC, p.handle_key LIMIT $2`, now.UnixMilli(), maxPrograms)
	if err != nil {
		return nil, err
	}
	offers := map[string]proto.ChallengeChoices{}
	_, err = db.All(ctx, s.db, func(rows *sql.Rows, choices *proto.ChallengeChoices) error {
		var player string
		var offer, ratedOffer []byte
		if err := rows.Scan(&player, &offer, &ratedOffer); err != nil {
			return err
		}
		err := errors.Join(json.Unmarshal(offer, &choices.Offer), json.Unmarshal(ratedOffer, &choices.RatedOffer))
		offers[player] = *choices
		return err
	}, "SELECT player, offer, rated_offer FROM challenge_choices WHERE player "+online, now.UnixMilli())
	list := &proto.ProgramList{Programs: make([]proto.WaitingProgram, len(accounts))}
	for i, a := range accounts {
		list.Programs[i] = proto.WaitingProgram{Player: a.ID, Handle: a.Handle, Rating: a.ShownRating(now), Offer: offers[a.ID].Offer, RatedOffer: offers[a.ID].RatedOffer}
	}
	return list, err
}
