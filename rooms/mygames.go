package rooms

import (
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// recentGames is how many of a player's latest games are listed. Those that are still on are listed
// beside them, up to store.HistoryLength.
const recentGames = 50

// MyGames returns the games that a person sits in or hosts, and the latest that they have finished,
// as a guest too.
func (s *Service) MyGames(by table.Person) (*proto.MyGames, error) {
	games, err := s.storedGames(by.Player)
	if err == nil && by.Guest != "" {
		var asGuest []proto.Summary
		asGuest, err = s.storedGames(by.Guest)
		games = append(games, asGuest...)
	}
	if err != nil {
		return nil, s.refusal("", err)
	}
	var on, over []proto.Summary
	listed := map[string]bool{}
	for _, summary := range append(games, s.archivedGames(by.Player)...) {
		ref := gameRef(summary.Code, summary.Game)
		if listed[ref] {
			continue
		}
		listed[ref] = true
		claimSeats(summary, by)
		if summary.Status == proto.Finished {
			over = append(over, summary)
		} else {
			on = append(on, summary)
		}
	}
	slices.SortStableFunc(over, func(a, b proto.Summary) int { return b.EndedAt.Compare(a.EndedAt) })
	games = append(append([]proto.Summary{}, on...), over[:min(len(over), recentGames)]...)
	return &proto.MyGames{Player: by.Player, Games: games, Suited: proto.SuitedBy(by.Player, games)}, nil
}

// claimSeats shows the seats that the caller took as a guest as their account's, and their own under no alias.
func claimSeats(summary proto.Summary, by table.Person) {
	for i, seat := range summary.Seats {
		if seat.Player != "" && seat.Player == by.Guest {
			summary.Seats[i].Player = by.Player
		}
		if summary.Seats[i].Player == by.Player {
			summary.Seats[i].Alias = ""
		}
	}
}

// Unfinished returns only the games that a person is playing, and costs less than MyGames.
func (s *Service) Unfinished(by table.Person) ([]proto.Summary, error) {
	on := []proto.Summary{}
	for _, player := range idsOf(by) {
		refs, err := s.store.Recall(uncancelled, unfinishedOf(player))
		var games []proto.Summary
		if err == nil {
			games, err = s.summaries(player, refs)
		}
		if err != nil {
			return nil, s.refusal("", err)
		}
		for _, summary := range games {
			if summary.Status == proto.Playing && !slices.ContainsFunc(on, func(g proto.Summary) bool { return g.Code == summary.Code }) {
				claimSeats(summary, by)
				on = append(on, summary)
			}
		}
	}
	return on, nil
}

// storedGames returns the games in a player's two histories that the store still has, latest first.
func (s *Service) storedGames(player string) ([]proto.Summary, error) {
	refs, err := s.store.Recall(uncancelled, player)
	if err != nil {
		return nil, err
	}
	refs = refs[:min(len(refs), recentGames)]
	unfinished, err := s.store.Recall(uncancelled, unfinishedOf(player))
	if err != nil {
		return nil, err
	}
	return s.summaries(player, append(refs, slices.DeleteFunc(unfinished, func(ref string) bool { return slices.Contains(refs, ref) })...))
}

// summaries returns those of some games that the store still has, and that are a player's.
func (s *Service) summaries(player string, refs []string) ([]proto.Summary, error) {
	games := make([]proto.Summary, len(refs))
	err := s.inspectGames(refs, func(i int, code string, t *table.Table, w table.World, spectators int) {
		if summary, theirs := t.SummaryFor(player, code, w, spectators); theirs {
			games[i] = summary
		}
	})
	return slices.DeleteFunc(games, func(g proto.Summary) bool { return g.Code == "" }), err
}

// inspectGames calls look, several times at once, on each of some games that the store still has.
func (s *Service) inspectGames(refs []string, look func(i int, code string, t *table.Table, w table.World, spectators int)) error {
	var lookups errgroup.Group
	lookups.SetLimit(8)
	for i, ref := range refs {
		code, number := parseGameRef(ref)
		lookups.Go(func() error {
			err := s.inspectGame(code, number, func(t *table.Table, w table.World, spectators int) { look(i, code, t, w, spectators) })
			if errors.Is(err, store.ErrNotFound) || errors.Is(err, errUnreadable) {
				return nil // one game that is gone hides no other
			}
			return err
		})
	}
	return lookups.Wait()
}
