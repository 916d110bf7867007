package moderation

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/community/ratings"
	"github.com/doublecross/doublecross/internal/learn/scrutiny"
	"github.com/doublecross/doublecross/internal/limit/fair"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

const (
	// The moves of the latest rated games are examined until there have been so many, or so long has passed.
	examinedGames = 20
	examineFor    = 8 * time.Second
	// SuspicionTimeout is how long Suspicion may need.
	SuspicionTimeout = examineFor + 5*time.Second

	// A partner is met in at least so many of the latest rated games.
	partnerGames = 5
)

// Suspicion returns the grounds for suspecting a player, from their latest rated games. It stores nothing.
func (s *Service) Suspicion(ctx context.Context, who string, by table.Person) (*proto.Suspicion, error) {
	player, err := s.parts.Players.Find(ctx, who, players.Staff)
	if err != nil {
		return nil, err
	}
	accounts, err := players.Select(ctx, s.db, "WHERE p.id = $1", player)
	if len(accounts) == 0 {
		return &proto.Suspicion{Partners: []proto.Partner{}}, err // A guest plays no rated games.
	}
	games, _, err := s.parts.Archive.WholeGames(ctx, player, player, proto.GameFilter{Kind: "rated", Limit: proto.MaxPageSize})
	if err != nil {
		return nil, err
	}
	games = slices.DeleteFunc(games, func(g *proto.Room) bool { return len(g.Seats) != 2 || seatOf(g, player) < 0 })
	found := &proto.Suspicion{Times: moveTimes(games, player), Partners: partners(games, player)}
	brief, cancel := context.WithTimeout(ctx, examineFor)
	defer cancel()
	examined := false
	err = s.examiners.Do(brief, by.Player, func() error {
		examined = true
		return s.examine(brief, found, games[:min(len(games), examinedGames)], accounts[0])
	})
	switch {
	case errors.Is(err, fair.ErrCrowded), !examined:
		return nil, proto.Refuse(proto.Unavailable, "mod.busy")
	case errors.Is(err, context.DeadlineExceeded):
		return found, nil
	}
	return found, err
}

func (s *Service) examine(ctx context.Context, into *proto.Suspicion, games []*proto.Room, account players.Account) error {
	examiner := scrutiny.New()
	for _, room := range games {
		played, err := room.Replay()
		if err != nil {
			return err
		}
		level := proto.Rank(ratings.BotFor(account.Ratings.Of(room.RatingKind()).Shown(s.now()).Value))
		if err := examiner.Add(ctx, played, seatOf(room, account.ID), level); err != nil {
			return err
		}
		into.Games, into.Findings = into.Games+1, examiner.Findings()
	}
	return nil
}

func seatOf(game *proto.Room, player string) int {
	return slices.IndexFunc(game.Seats, func(seat proto.Seat) bool { return seat.Player == player })
}

// moveTimes leaves out the moves that take a box, which anyone makes at once.
func moveTimes(games []*proto.Room, player string) proto.MoveTimes {
	var times []int
	for _, g := range games {
		for ply := 0; g.Days == 0 && ply+1 < min(len(g.MoveTimes), len(g.Movers)); ply++ {
			if g.Movers[ply] == seatOf(g, player) && g.Movers[ply+1] != g.Movers[ply] {
				times = append(times, g.MoveTimes[ply])
			}
		}
	}
	if len(times) == 0 {
		return proto.MoveTimes{}
	}
	slices.Sort(times)
	quartile := func(n int) int { return times[n*len(times)/4] }
	return proto.MoveTimes{Moves: len(times), Median: quartile(2), Spread: float64(quartile(3)-quartile(1)) / float64(max(1, quartile(2)))}
}

// partners returns the accounts that a player has met often, with the most very short games first.
func partners(games []*proto.Room, player string) []proto.Partner {
	met := map[string]proto.Partner{}
	for _, g := range games {
		own := seatOf(g, player)
		other := g.Seats[1-own]
		if other.Handle == "" || len(g.Winners) == 0 {
			continue
		}
		p := met[other.Player]
		switch p.Player, p.Handle = other.Player, other.Handle; {
		case len(g.Winners) > 1:
			p.Draws++
		case g.Winners[0] == own:
			p.Wins++
		default:
			p.Losses++
		}
		if 4*len(g.Moves) < g.Size().Edges()-len(g.Drawn) {
			p.Short++
		}
		met[other.Player] = p
	}
	played := func(p proto.Partner) int { return p.Wins + p.Draws + p.Losses }
	often := slices.DeleteFunc(slices.AppendSeq([]proto.Partner{}, maps.Values(met)), func(p proto.Partner) bool { return played(p) < partnerGames && p.Short < 2 })
	slices.SortFunc(often, func(x, y proto.Partner) int {
		return cmp.Or(y.Short-x.Short, played(y)-played(x), cmp.Compare(x.Handle, y.Handle))
	})
	return often
}
