//go:build unix

package faults

import (
	"fmt"
	"slices"
	"strings"

	"github.com/doublecross/doublecross/proto"
)

// keepTournamentsGoing sees that one of each kind is under way, and checks those that have finished.
func (d *databaseSite) keepTournamentsGoing() {
	for _, c := range contests {
		tn := d.tournaments[c]
		if tn != nil && d.read(tn).Status != proto.Finished {
			continue
		}
		if tn != nil {
			d.checkTournament(tn)
		}
		d.tournaments[c] = d.beginTournament(c)
	}
}

func (d *databaseSite) finishTournaments() {
	for _, c := range contests {
		if c.format == proto.Arena {
			d.organise(d.tournaments[c], proto.EndTournament)
		}
	}
	for _, tn := range d.tournaments {
		d.checkTournament(tn)
	}
	clear(d.tournaments)
}

// checkTournament compares a tournament's end with what its entrants were told, and with its rooms.
func (d *databaseSite) checkTournament(tn *tournament) {
	final := d.awaitEnd(tn)
	tn.leave()
	pairings := d.pairings(tn, final.Round)
	if want := tn.rounds * (tn.entrants / 2); tn.rounds > 0 && (final.Round != tn.rounds || len(pairings) != want) {
		d.complain(tn, "it had %d games in %d rounds, want %d in %d", len(pairings), final.Round, want, tn.rounds)
	}
	for room, told := range tn.told {
		if p := pairings[room]; p.Round != told.Round || !slices.Equal(p.Players, told.Players) {
			d.complain(tn, "players were given %+v, which became %+v", told, p)
		}
	}
	for _, room := range d.roomsOf(tn) {
		if _, paired := pairings[room]; !paired {
			d.complain(tn, "the room %s belongs to no pairing", room)
		}
	}
	totals, games := d.checkGames(tn, final, pairings)
	d.checkStandings(tn, final, totals, games)
	if tn.club != "" {
		d.checkSeason(tn, final)
	}
	d.figures.tournaments++
	d.figures.pairings += len(pairings)
}

// checkSeason compares a club's season with the one tournament that it has had.
func (d *databaseSite) checkSeason(tn *tournament, final proto.Tournament) {
	club := retry(d.t, "the club "+tn.club, func() (proto.Group, error) { return tn.organiser.Group(d.t.Context(), tn.club) })
	differs := func(s proto.Standing) bool {
		return !slices.ContainsFunc(club.Season, func(l proto.SeasonLine) bool {
			return l.Player == s.Player && l.Points == s.Points && l.Tournaments == 1
		})
	}
	if club.Size != tn.entrants+1 || len(club.Season) != tn.entrants || slices.ContainsFunc(final.Standings, differs) {
		d.complain(tn, "its club is %+v, and its standings %+v", club, final.Standings)
	}
}

func (d *databaseSite) complain(tn *tournament, format string, args ...any) {
	d.t.Errorf("the %s %s: %s", tn.format, tn.code, fmt.Sprintf(format, args...))
}

// checkGames compares each pairing with its game. It returns the totals by player, and the games by handle.
func (d *databaseSite) checkGames(tn *tournament, final proto.Tournament, pairings map[string]proto.Pairing) (map[string]proto.Totals, map[string][]proto.Room) {
	totals, met, games := map[string]proto.Totals{}, map[string]int{}, map[string][]proto.Room{}
	for room, p := range pairings {
		game := retry(d.t, "the game in "+room, func() (proto.Room, error) { return tn.organiser.Game(d.t.Context(), room, 1) })
		d.checkArchived(room, []proto.Room{game})
		var winners []string
		for i, seat := range game.Seats {
			games[seat.Handle] = append(games[seat.Handle], game)
			met[fmt.Sprint(seat.Player, " in round ", p.Round)]++
			if slices.Contains(game.Winners, i) {
				winners = append(winners, seat.Player)
			}
			if !game.EndedAt.After(final.EndedAt) {
				totals[seat.Player] = plus(totals[seat.Player], game, i)
			}
		}
		if tn.format != proto.Arena {
			met[fmt.Sprint(slices.Sorted(slices.Values(p.Players)))]++
		}
		// An arena's last games are cut short, or end too late to count.
		played := game.Reason == proto.Complete || tn.format == proto.Arena && (len(winners) == 0 || p.Late)
		if !played || !slices.Equal(p.Players, []string{game.Seats[0].Player, game.Seats[1].Player}) || !slices.Equal(p.Winners, winners) {
			d.complain(tn, "the pairing %+v has the game %+v", p, game)
		}
	}
	for who, times := range met {
		if times > 1 {
			d.complain(tn, "%s was paired %d times", who, times)
		}
	}
	return totals, games
}

func (d *databaseSite) checkStandings(tn *tournament, final proto.Tournament, totals map[string]proto.Totals, games map[string][]proto.Room) {
	for _, s := range final.Standings {
		want := totals[s.Player]
		byes := 0
		if tn.format == proto.Swiss {
			byes = tn.rounds - want.Wins - want.Draws - want.Losses
		}
		points := float64(want.Wins+byes) + float64(want.Draws)/2
		if tn.format == proto.Arena {
			points *= 2
		}
		if want != (proto.Totals{Wins: s.Wins, Draws: s.Draws, Losses: s.Losses}) || s.Points != points {
			d.complain(tn, "the standings have %+v, and the games %+v", s, want)
		}
		if tn.rated {
			d.checkRating(s.Handle, games[s.Handle])
		}
	}
}

// pairings returns all of a tournament's, by room.
func (d *databaseSite) pairings(tn *tournament, rounds int) map[string]proto.Pairing {
	pairings := map[string]proto.Pairing{}
	for round := 1; round <= rounds; round++ {
		for _, p := range retry(d.t, "a round's games", func() ([]proto.Pairing, error) {
			return tn.organiser.TournamentRound(d.t.Context(), tn.code, round)
		}) {
			pairings[p.Room] = p
		}
	}
	return pairings
}

// roomsOf finds a tournament's rooms in Redis, by their keys in docs/storage.md.
func (d *databaseSite) roomsOf(tn *tournament) (rooms []string) {
	for _, key := range d.redis.Client.Keys(d.t.Context(), "*:log:*").Val() {
		if _, room, _ := strings.Cut(key, ":log:"); strings.Contains(d.redis.Client.LIndex(d.t.Context(), key, 0).Val(), tn.code) {
			rooms = append(rooms, room)
		}
	}
	if len(rooms) == 0 {
		d.t.Errorf("Redis has no room of the tournament %s", tn.code)
	}
	return rooms
}
