package tournaments

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/tournaments/standings"
	"github.com/doublecross/doublecross/internal/messages"
	"github.com/doublecross/doublecross/proto"
)

// maxListedGames bounds the answer of Games. A round of the largest field has fewer.
const maxListedGames = 2000

// roundPatience is how long a reader waits for the rooms of a round that has just been paired.
const roundPatience = 2 * time.Second

// View is one version of a tournament. It is shared by all who ask, so nobody may change it.
type View struct {
	proto.Tournament
	// Frame returns the event that the tournament's topic sends for this version.
	Frame func() []byte

	from     *snapshot
	entrants map[int]*entrant
	places   map[string]proto.Place
	unopened bool // a pairing is left out, since its room may not exist yet
}

// View returns a tournament as it stands. Unless it has changed, that costs one look-up by key.
func (s *Service) View(ctx context.Context, code string) (*View, error) {
	view, err := s.currentView(ctx, code)
	// A round appears whole, so whoever finds one without its rooms gives the node that makes them a moment.
	for giveUp := time.Now().Add(roundPatience); err == nil && view.unopened && view.Format != proto.Arena && time.Now().Before(giveUp); {
		time.Sleep(roundPatience / 100)
		view, err = s.currentView(ctx, code)
	}
	return view, s.refuse(err)
}

func (s *Service) currentView(ctx context.Context, code string) (*View, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	versions, err := db.Column[int](ctx, s.db, "SELECT version FROM tournaments WHERE code = $1", code)
	if err != nil {
		return nil, err
	}
	if len(versions) == 0 {
		return nil, notFound(code)
	}
	h := s.hold(code)
	known := h.view.Load()
	if known != nil && known.Version == versions[0] {
		return known, nil
	}
	h.loading.Lock()
	defer h.loading.Unlock()
	if newer := h.view.Load(); newer != known && newer.Version >= versions[0] {
		return newer, nil
	}
	view, err := loadView(ctx, s.db, code, h.view.Load())
	if err == nil {
		h.view.Store(view)
	}
	return view, err
}

func newView(s *snapshot) *View {
	t, entrants, games := &s.tournament, s.entrants, s.games
	v := &View{from: s, entrants: byNumber(entrants), places: make(map[string]proto.Place, len(entrants))}
	v.Tournament = proto.Tournament{
		TournamentSummary: t.TournamentSummary, Version: t.Version, TieBreaks: standings.Rules(t.Format),
		Standings: make([]proto.Standing, 0, len(entrants)), Byes: []string{},
	}
	v.unopened = slices.ContainsFunc(games, func(g *game) bool { return g.Synced == 0 && g.open() })
	slices.SortFunc(games, byBoard)
	v.Games = v.pairings(slices.DeleteFunc(slices.Clone(games), func(g *game) bool { return !g.open() && g.Round != t.Round }))
	playing := make(map[string]*proto.Pairing, 2*len(v.Games)) // each player's first
	for i, g := range slices.Backward(v.Games) {
		for _, player := range g.Players {
			if g.Status == proto.Playing {
				playing[player] = &v.Games[i]
			}
		}
	}

	slices.SortFunc(entrants, func(a, b *entrant) int {
		return cmp.Or(standings.Compare(&a.Score, &b.Score, v.TieBreaks), a.Number-b.Number)
	})
	for _, e := range entrants {
		place := proto.Place{Player: t.shownAs(e), Missed: e.Missed >= maxMissed, Removed: e.Removed}
		place.Game = playing[place.Player]
		if e.listed() {
			line := proto.Standing{
				Player: place.Player, Name: e.Name, Rank: len(v.Standings) + 1, Points: e.Points(t.Format),
				Wins: e.Wins, Draws: e.Draws, Losses: e.Losses, Byes: e.Byes, Boxes: e.Boxes,
				Buchholz: e.Buchholz, SonnebornBerger: e.SonnebornBerger,
				Handle: t.handleOf(e), Program: e.Program, Withdrawn: e.Withdrawn,
			}
			if place.Game != nil {
				line.Room = place.Game.Room
			}
			if place.Bye = t.Round > 0 && e.ByeRound == t.Round; place.Bye {
				v.Byes = append(v.Byes, place.Player)
			}
			v.Standings = append(v.Standings, line)
			place.Standing = &v.Standings[len(v.Standings)-1]
		}
		v.places[e.Player] = place
	}
	v.Frame = sync.OnceValue(v.encodeFrame)
	return v
}

func byBoard(a, b *game) int { return cmp.Or(a.Round-b.Round, a.Board-b.Board) }

// pairings lists games by round and board. It leaves out those whose rooms may not exist yet.
func (v *View) pairings(games []*game) []proto.Pairing {
	slices.SortFunc(games, byBoard)
	list, botName := make([]proto.Pairing, 0, len(games)), messages.English("tournaments.bot", nil)
	for _, g := range games {
		if g.Synced == 0 && g.open() {
			continue
		}
		p := proto.Pairing{Round: g.Round, Room: g.Room, Status: proto.Finished, Winners: []string{}, Reason: g.Reason, Corrected: g.Corrected, Late: g.Late != ""}
		if g.open() && !g.Abort {
			p.Status = proto.Playing
		}
		p.Players, p.Names = make([]string, 2), make([]string, 2)
		for side, number := range g.Players {
			e := v.entrants[number]
			p.Players[side], p.Names[side] = v.from.shownAs(e), botName
			if e != nil {
				p.Names[side] = e.Name
			}
			if cmp.Or(g.Late, g.Outcome).Halves(side) > 0 {
				p.Winners = append(p.Winners, p.Players[side])
			}
		}
		list = append(list, p)
	}
	return list
}

// numberOf returns the number of the entrant whom others know by an id, or -1.
func (v *View) numberOf(shown string) int {
	for number, e := range v.entrants {
		if v.from.shownAs(e) == shown {
			return number
		}
	}
	return -1
}

// Place returns what the tournament holds for a player, who need not have joined.
func (v *View) Place(player string) *proto.Place {
	place := v.places[player]
	place.Player, place.Status, place.Organiser = cmp.Or(place.Player, player), v.Status, slices.Contains(v.from.organisers, player)
	return &place
}

// roomOf returns the room of a player's game under way, or "".
func (v *View) roomOf(player string) string {
	if game := v.places[player].Game; game != nil {
		return game.Room
	}
	return ""
}

// encodeFrame cuts the lists short, so that what goes to each watcher does not grow with the field.
func (v *View) encodeFrame() []byte {
	brief := v.Tournament
	brief.Standings = brief.Standings[:min(len(brief.Standings), proto.TopicStandings)]
	brief.Byes = brief.Byes[:min(len(brief.Byes), proto.TopicStandings)]
	if len(brief.Games) > proto.TopicGames {
		brief.Games = slices.DeleteFunc(slices.Clone(brief.Games), func(g proto.Pairing) bool { return g.Status != proto.Playing })
		brief.Games = brief.Games[:min(len(brief.Games), proto.TopicGames)]
	}
	return proto.OnTopic(proto.TournamentTopic+v.Code, proto.EncodeEvent(&proto.TournamentUpdate{Tournament: brief}))
}

// Games returns the latest games of a round, of a player, or with neither of the whole tournament.
func (s *Service) Games(ctx context.Context, code string, round int, player string) (*proto.PairingList, error) {
	args, condition := db.Args{code, maxListedGames}, ""
	if round != 0 {
		condition += " AND round = " + args.Add(round)
	}
	if player != "" {
		view, err := s.View(ctx, code)
		if err != nil {
			return nil, err
		}
		condition += " AND " + args.Add(view.numberOf(proto.CleanText(player))) + " IN (first_mover, second_mover)"
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	games, err := states[game](ctx, s.db, "SELECT state FROM tournament_games WHERE tournament = $1"+condition+" ORDER BY round DESC LIMIT $2", args...)
	if err != nil {
		return nil, s.refuse(err)
	}
	view, err := s.View(ctx, code) // after the games, so that it knows all their players
	if err != nil {
		return nil, err
	}
	return &proto.PairingList{Games: view.pairings(games)}, nil
}

// Finished returns every game that is over, in order.
func (s *Service) Finished(ctx context.Context, code string) ([]proto.Pairing, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	games, err := states[game](ctx, s.db, "SELECT state FROM tournament_games WHERE tournament = $1", code)
	if err != nil {
		return nil, s.refuse(err)
	}
	view, err := s.View(ctx, code)
	if err != nil {
		return nil, err
	}
	if games = slices.DeleteFunc(games, (*game).open); len(games) == 0 {
		return nil, proto.Refuse(proto.NotPlaying, "tournaments.noGames")
	}
	return view.pairings(games), nil
}
