//go:build unix

package faults

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/db/dbtest"
	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/internal/test/testkit/redistest"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// A duel is a game of two that a test plays by hand.
type duel struct {
	t       *testing.T
	code    string
	players [2]*client.Client
	conns   [2]*client.Conn // nil while that player is away
}

// accounts signs up two players, each of whom prefers another node.
func (s *site) accounts() (players [2]*client.Client) {
	for i := range players {
		players[i] = dial(s.urls(), i, signUp(s.t, dial(s.urls(), i, "")).Token)
	}
	return players
}

func beginDuel(t *testing.T, players [2]*client.Client, adjust func(*proto.Settings)) *duel {
	settings := proto.DefaultSettings()
	adjust(&settings)
	room, err := players[0].Create(t.Context(), settings)
	check(t, err)
	d := &duel{t: t, code: room.Code, players: players}
	for _, conn := range d.join().conns {
		check(t, conn.Do(t.Context(), proto.Command{Type: proto.CmdSit}))
	}
	return d
}

func rated(s *proto.Settings) { s.Rated, s.Clock = true, &proto.Clock{Initial: 600} }
func slow(s *proto.Settings)  { s.Days = 3 }

func (d *duel) join() *duel {
	for i, player := range d.players {
		conn, err := player.Join(d.t.Context(), d.code, client.Hooks{})
		check(d.t, err)
		d.t.Cleanup(conn.Close)
		d.conns[i] = conn
	}
	return d
}

func (d *duel) leave() {
	for _, conn := range d.conns {
		conn.Close()
	}
}

func (d *duel) room() proto.Room {
	return retry(d.t, "the room "+d.code, func() (proto.Room, error) { return d.players[0].Room(d.t.Context(), d.code) })
}

// onTurn returns the connection of the player who is to move.
func (d *duel) onTurn(room *proto.Room) *client.Conn {
	me, err := d.players[0].Me(d.t.Context())
	check(d.t, err)
	if room.Seats[room.Turn].Handle == me.Handle {
		return d.conns[0]
	}
	return d.conns[1]
}

func (d *duel) draw(edges ...int) *duel {
	for _, edge := range edges {
		room := d.room()
		check(d.t, d.onTurn(&room).Do(d.t.Context(), client.Move(&room, edge)))
	}
	return d
}

// resign has the second player lose, and waits until the room shows that the game was rated.
func (d *duel) resign() (ended proto.Room) {
	check(d.t, d.conns[1].Do(d.t.Context(), proto.Command{Type: proto.CmdResign, Game: new(1)}))
	testkit.Eventually(d.t, "the game to be rated", func() bool { ended = d.room(); return ended.Seats[0].RatingChange != nil })
	return ended
}

func (d *duel) awaitMoves(moves ...int) {
	d.t.Helper()
	testkit.Eventually(d.t, fmt.Sprint("the moves ", moves), func() bool { return slices.Equal(d.room().Moves, moves) })
}

// awaitSaved waits until the database has the slow game with all its moves.
func (d *duel) awaitSaved(database *db.DB) {
	moves := `"moves":` + strings.ReplaceAll(fmt.Sprint(d.room().Moves), " ", ",")
	testkit.Eventually(d.t, "a slow game to be saved", func() bool {
		saved, _ := db.Column[[]byte](d.t.Context(), database, "SELECT room FROM saved_rooms WHERE code = $1", d.code)
		return len(saved) == 1 && strings.Contains(string(saved[0]), moves)
	})
}

// pairOff begins a rated tournament of one game, and returns that game.
func (s *site) pairOff(players [2]*client.Client) (tournament string, game *duel) {
	ctx := s.t.Context()
	made, err := players[0].CreateTournament(ctx, contest{format: proto.RoundRobin, rated: true}.settings())
	check(s.t, err)
	for _, player := range players {
		_, err := player.JoinTournament(ctx, made.Code)
		check(s.t, err)
	}
	_, err = players[0].Organise(ctx, made.Code, proto.StartTournament, proto.Order{})
	check(s.t, err)
	var place proto.Place
	testkit.Eventually(s.t, "a pairing", func() bool { place, _ = players[0].Place(ctx, made.Code); return place.Game != nil })
	return made.Code, &duel{t: s.t, code: place.Game.Room, players: players}
}

func awaitFinished(t *testing.T, api *client.Client, tournament string) {
	testkit.Eventually(t, "the tournament to finish", func() bool {
		latest, err := api.Tournament(t.Context(), tournament)
		return err == nil && latest.Status == proto.Finished && latest.Standings[0].Points == 1
	})
}

func TestGamesGoOnAfterRedisLosesItsData(t *testing.T) {
	t.Parallel()
	s, redis, url := newSite(t, 0), redistest.Start(t), dbtest.PostgresURL(t)
	s.startNodes("--redis", redis.URL, "--database", url)
	players := s.accounts()
	live, byPost := beginDuel(t, players, rated).draw(0, 1, 2), beginDuel(t, players, slow).draw(3, 4)
	byPost.awaitSaved(dbtest.Open(t, url))
	byPost.leave()
	tournament, paired := s.pairOff(s.accounts())

	s.awaitLog("the room store has lost its data", func() { redis.Do("FLUSHALL") })
	live.draw(5).awaitMoves(0, 1, 2, 5)
	live.resign()
	testkit.Eventually(t, "the slow game to be in its player's list", func() bool {
		mine, _ := players[1].MyGames(t.Context())
		return slices.ContainsFunc(mine.Games, func(g proto.Summary) bool { return g.Code == byPost.code })
	})
	byPost.join().draw(6).awaitMoves(3, 4, 6)
	paired.join().draw(0, 1).resign()
	awaitFinished(t, paired.players[0], tournament)
}

func TestADatabaseThatGoesBackGetsItsGamesAgain(t *testing.T) {
	t.Parallel()
	for name, stopNodes := range map[string]bool{"by a failover": false, "from a backup": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, postgres := newSite(t, 0), dbtest.StartPostgres(t)
			s.startNodes("--redis", redistest.Start(t).URL, "--database", postgres.URL)
			players := s.accounts()
			tournament, paired := s.pairOff(players)
			goBack := postgres.Snapshot()
			paired.join().draw(0, 1).resign()
			awaitFinished(t, players[0], tournament)
			beginDuel(t, players, rated).draw(2, 3).resign()
			time.Sleep(3 * time.Second) // The nodes see that the database has both, so they must look again.

			for _, node := range s.nodes {
				if stopNodes {
					s.stop(node)
				}
			}
			goBack()
			for _, node := range s.nodes {
				if stopNodes {
					node.Restart()
				}
			}
			awaitFinished(t, players[0], tournament)
			testkit.Eventually(t, "both games to count, once each", func() bool {
				winner, err := players[0].Me(t.Context())
				return err == nil && winner.Rated == proto.Totals{Wins: 2}
			})
		})
	}
}

func TestRoundsThatTheDatabaseLostAreFoundAgain(t *testing.T) {
	t.Parallel()
	s, postgres := newSite(t, 0), dbtest.StartPostgres(t)
	s.nodes = append(s.nodes, s.startNode("--redis", redistest.Start(t).URL, "--database", postgres.URL))
	tn := s.beginTournament(contest{format: proto.Swiss, entrants: 5, rounds: 3})
	goBack := postgres.Snapshot()
	played := s.awaitEnd(tn)
	tn.leave()
	goBack()
	var again proto.Tournament
	testkit.Eventually(t, "the tournament to finish again, with nobody playing", func() bool {
		again = s.read(tn)
		return again.Status == proto.Finished && again.EndedAt.After(played.EndedAt)
	})
	for i, row := range played.Standings {
		if got := again.Standings[i]; got.Player != row.Player || got.Points != row.Points {
			t.Errorf("place %d went from %+v to %+v", i+1, row, got)
		}
	}
}

func TestOlderRoomsCatchUpWithTheDatabase(t *testing.T) {
	t.Parallel()
	s, dir := newSite(t, 0), t.TempDir()
	node, file := s.startNode("--data", dir), filepath.Join(dir, "rooms.db")
	s.nodes = append(s.nodes, node)
	players := s.accounts()
	beginDuel(t, players, rated).draw(0, 1).resign()
	live, byPost := beginDuel(t, players, rated).draw(0, 1), beginDuel(t, players, slow).draw(0)
	s.stop(node)
	older, err := os.ReadFile(file)
	check(t, err)
	node.Restart()
	counted := live.draw(2).resign()
	byPost.draw(1, 2).awaitSaved(dbtest.Open(t, "sqlite:"+filepath.Join(dir, "community.db")))
	s.stop(node)
	check(t, os.WriteFile(file, older, 0o600))
	node.Restart()

	byPost.awaitMoves(0, 1, 2)
	live.awaitMoves(0, 1, 2)
	shown := live.room()
	if shown.Status != proto.Finished || !slices.Equal(shown.Winners, counted.Winners) || *shown.Seats[shown.Winners[0]].RatingChange <= 0 {
		t.Errorf("the room shows %+v, want the game as it was counted: %+v", shown, counted)
	}
	if mended := strings.Count(node.Output(), "is behind the database"); mended != 1 {
		t.Errorf("%d finished games were replaced, want only the one that the file did not have", mended)
	}
}

func TestAPlayerOnANodeThatLostRedisLosesNoTime(t *testing.T) {
	t.Parallel()
	s, redis, gone := newSite(t, 0), redistest.Start(t), redistest.Start(t)
	gone.Kill()
	link := redistest.StartProxy(t, redis)
	cutOff, well := s.startNode("--redis", link.URL), s.startNode("--redis", redis.URL)
	const initial = 10 * time.Second
	d := beginDuel(t, [2]*client.Client{dial([]string{cutOff.URL}, 0, proto.NewToken()), dial([]string{well.URL}, 0, proto.NewToken())},
		func(s *proto.Settings) { s.Clock = &proto.Clock{Initial: int(initial.Seconds())} })
	link.Redirect(gone)
	redis.Do("CLIENT", "KILL", "TYPE", "normal")
	time.Sleep(initial + 2*time.Second)

	link.Redirect(redis)
	check(t, d.conns[0].Do(t.Context(), client.Move(new(d.conns[1].Room()), 0)))
}
