//go:build unix

package faults

import (
	"context"
	"math/rand/v2"
	"sync"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// A contest is a kind of tournament, with its number of entrants.
type contest struct {
	format   proto.TournamentFormat
	entrants int
	rounds   int  // that it must come to; an arena goes on until it is ended
	rated    bool // and a club's, whose members are its entrants
}

var contests = []contest{
	{format: proto.Swiss, entrants: 7, rounds: 4},
	{format: proto.RoundRobin, entrants: 4, rounds: 3, rated: true},
	{format: proto.Arena, entrants: 5},
}

func (c contest) settings() proto.TournamentSettings {
	s := proto.DefaultTournament()
	s.Format, s.Pause, s.FirstMove, s.Minutes = c.format, 0, 600, 60
	s.Game.Cols, s.Game.Rows = 2, 2
	if c.format == proto.Swiss {
		s.Rounds = c.rounds
	}
	if c.rated {
		s.Game.Cols, s.Game.Rows, s.Game.Rated, s.Game.Clock = 4, 4, true, &proto.Clock{Initial: 600}
	}
	return s
}

// A tournament has entrants who play whatever they are paired for, and remember what they were told.
type tournament struct {
	contest
	code, club string
	organiser  *client.Client
	leave      func()

	mu   sync.Mutex
	told map[string]proto.Pairing // by room
}

// beginTournament returns once the first round is paired. Each entrant prefers another node.
func (s *site) beginTournament(c contest) *tournament {
	ctx, cancel := context.WithCancel(s.t.Context())
	var playing sync.WaitGroup
	tn := &tournament{contest: c, organiser: dial(s.urls(), 0, proto.NewToken()), told: map[string]proto.Pairing{}}
	tn.leave = func() {
		cancel()
		playing.Wait()
	}
	s.t.Cleanup(tn.leave)
	if c.rated {
		tn.organiser = dial(s.urls(), 0, signUp(s.t, tn.organiser).Token)
		tn.club = retry(s.t, "a club to be made", func() (proto.Group, error) {
			return tn.organiser.CreateGroup(ctx, proto.GroupSettings{Name: "Club", Kind: proto.Club})
		}).Code
	}
	settings := c.settings()
	settings.Group = tn.club
	tn.code = retry(s.t, "a tournament to be made", func() (proto.Tournament, error) { return tn.organiser.CreateTournament(ctx, settings) }).Code
	for i := range c.entrants {
		token := proto.NewToken()
		if c.rated {
			token = signUp(s.t, dial(s.urls(), i, "")).Token
		}
		api := dial(s.urls(), i, token)
		if c.rated {
			retry(s.t, "a member", func() (proto.Group, error) { return api.JoinGroup(ctx, tn.club) })
		}
		player := retry(s.t, "an entry", func() (proto.Place, error) { return api.JoinTournament(ctx, tn.code) }).Player
		rng := rand.New(rand.NewPCG(*seed, uint64(i)))
		playing.Go(func() { tn.takePart(ctx, api, player, rng) })
	}
	s.organise(tn, proto.StartTournament)
	return tn
}

func (s *site) organise(tn *tournament, action proto.TournamentAction) {
	retry(s.t, "the order to "+string(action), func() (proto.Tournament, error) {
		return tn.organiser.Organise(s.t.Context(), tn.code, action, proto.Order{})
	})
}

func (tn *tournament) takePart(ctx context.Context, api *client.Client, player string, rng *rand.Rand) {
	played := map[string]bool{}
	for sleep(ctx, pace) {
		place, err := api.Place(ctx, tn.code)
		if err != nil || place.Game == nil || played[place.Game.Room] {
			continue
		}
		tn.mu.Lock()
		tn.told[place.Game.Room] = *place.Game
		tn.mu.Unlock()
		played[place.Game.Room] = playOut(ctx, api, place.Game.Room, player, rng)
	}
}

// playOut plays one seat of a room, and reports whether the game ended.
func playOut(ctx context.Context, api *client.Client, code, player string, rng *rand.Rand) bool {
	conn, err := api.Join(ctx, code, client.Hooks{})
	if err != nil {
		return false
	}
	defer conn.Close()
	for conn.Err() == nil && sleep(ctx, pace/2) {
		room := conn.Room()
		if room.Status == proto.Finished {
			return true
		}
		if g, err := room.Replay(); err == nil && !g.Over() && room.Seats[room.Turn].Player == player {
			free := g.Free()
			_ = conn.Do(ctx, client.Move(&room, free[rng.IntN(len(free))])) // another is tried if need be
		}
	}
	return false
}

// awaitEnd waits as long as results keep coming.
func (s *site) awaitEnd(tn *tournament) (last proto.Tournament) {
	for last.Status != proto.Finished || last.Playing > 0 {
		testkit.Eventually(s.t, "the "+string(tn.format)+" "+tn.code+" to go on", func() bool {
			latest := s.read(tn)
			moved := latest.Version > last.Version
			last = latest
			return moved
		})
	}
	return last
}

func (s *site) read(tn *tournament) proto.Tournament {
	return retry(s.t, "the tournament "+tn.code, func() (proto.Tournament, error) { return tn.organiser.Tournament(s.t.Context(), tn.code) })
}
