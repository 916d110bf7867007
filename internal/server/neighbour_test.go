package server_test

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	mathrand "math/rand/v2"
	"net"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/community"
	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// neighbour makes requests from one loopback address.
type neighbour struct {
	*http.Client
	url string
}

func neighbourAt(ip string, node *testkit.Server) neighbour {
	dialer := &net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(ip)}}
	return neighbour{&http.Client{Transport: &http.Transport{DialContext: dialer.DialContext}}, node.URL}
}

// call decodes the answer into a value, if it is given one.
func (n neighbour) call(ctx context.Context, token, route, body string, into ...any) error {
	method, path, _ := strings.Cut(route, " ")
	request := must(http.NewRequestWithContext(ctx, method, n.url+path, strings.NewReader(body)))
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := n.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusBadRequest {
		return fmt.Errorf("%s: %s", route, response.Status)
	}
	if len(into) > 0 {
		return json.NewDecoder(response.Body).Decode(into[0])
	}
	_, err = io.Copy(io.Discard, response.Body)
	return err
}

// BenchmarkOneAddress has one address do all that its limits allow of some costly work, and times what
// a second address asks for meanwhile. It needs a system on which 127.0.0.2 is a loopback address.
func BenchmarkOneAddress(b *testing.B) {
	const signIn = `{"handle":"%s","password":"` + accountPassword + `"}`
	b.Run("downloads", func(b *testing.B) {
		data := b.TempDir()
		archiveLargeGames(b, filepath.Join(data, "community.db"), 200)
		node := testkit.StartServer(b, "--data", data)
		busy, other := neighbourAt("127.0.0.1", node), neighbourAt("127.0.0.2", node)
		player := client.New(node.URL, client.Options{HTTP: other.Client})
		settings := proto.DefaultSettings()
		settings.Cols, settings.Rows = 20, 20
		conn := must(player.Join(b.Context(), must(player.Create(b.Context(), settings)).Code, client.Hooks{}))
		defer conn.Close()
		for seat := range 2 {
			must(0, conn.Do(b.Context(), proto.Command{Type: proto.CmdSit, Seat: &seat}))
		}
		timeBeside(b, 118, func(ctx context.Context, _ int) { _ = busy.call(ctx, "", "GET /api/players/Susan/records", "") }, func(ply int) error {
			if err := other.call(b.Context(), "", "GET /api/players/Susan", ""); err != nil {
				return err
			}
			return conn.Do(b.Context(), proto.Command{Type: proto.CmdMove, Game: new(1), Ply: &ply, Edge: &ply})
		})
	})
	b.Run("passwords", func(b *testing.B) {
		node := testkit.StartServer(b)
		busy, other := neighbourAt("127.0.0.1", node), neighbourAt("127.0.0.2", node)
		must(0, other.call(b.Context(), "", "POST /api/players", fmt.Sprintf(signIn, "Owen")))
		timeBeside(b, 295+168, func(ctx context.Context, i int) {
			_ = busy.call(ctx, "", "POST /api/players", fmt.Sprintf(signIn, fmt.Sprint("Pupil", i%168)))
			_ = busy.call(ctx, "", "POST /api/sessions", fmt.Sprintf(signIn, fmt.Sprint("Pupil", i%168)))
		}, func(int) error { return other.call(b.Context(), "", "POST /api/sessions", fmt.Sprintf(signIn, "Owen")) })
	})
	b.Run("pauses", func(b *testing.B) {
		node, organiser := testkit.StartServer(b), proto.NewToken()
		busy, other := neighbourAt("127.0.0.1", node), neighbourAt("127.0.0.2", node)
		create := func(n neighbour, token string) string {
			var made proto.Tournament
			must(0, n.call(b.Context(), token, "POST /api/tournaments", `{"name":"Club night","firstMove":600}`, &made))
			return "POST /api/tournaments/" + made.Code
		}
		large, small := create(busy, organiser), create(other, proto.NewToken())
		for range proto.MaxEntrants {
			must(0, busy.call(b.Context(), proto.NewToken(), large+"/join", ""))
		}
		must(0, busy.call(b.Context(), organiser, large+"/start", ""))
		timeBeside(b, 50, func(ctx context.Context, _ int) {
			for i := 0; i < 100 && ctx.Err() == nil; i++ {
				_ = busy.call(ctx, organiser, large+[]string{"/pause", "/resume"}[i%2], "")
			}
		}, func(int) error { return other.call(b.Context(), proto.NewToken(), small+"/join", "") })
	})
}

// timeBeside reports the mean and the worst time of 30 probes, while so many loads run. A refused probe is a failure.
func timeBeside(b *testing.B, loads int, load func(ctx context.Context, i int), probe func(i int) error) {
	const probes = 30
	ctx, cancel := context.WithCancel(b.Context())
	var running sync.WaitGroup
	defer running.Wait()
	defer cancel()
	for i := range loads {
		running.Go(func() { load(ctx, i) })
	}
	var total, worst time.Duration
	for i := range probes {
		time.Sleep(100 * time.Millisecond)
		began := time.Now()
		if err := probe(i); err != nil {
			b.Error(err)
		}
		total, worst = total+time.Since(began), max(worst, time.Since(began))
	}
	b.ReportMetric(float64(total)/probes, "ns/op")
	b.ReportMetric(worst.Seconds()*1000, "worst-ms")
}

// archiveLargeGames makes a database in which Susan has played some public games on the largest board.
func archiveLargeGames(b *testing.B, path string, count int) {
	database := must(db.Open("sqlite:" + path))
	defer database.Close()
	must(0, database.Prepare(b.Context(), nil))
	service := community.New(database, nil, community.Options{})
	susan := must(service.Registrar.SignUp(b.Context(), proto.SignUp{Handle: "Susan", Password: accountPassword}, table.Person{}, players.Origin{}))
	options := proto.DefaultSettings().Options
	options.Cols, options.Rows, options.Public = game.MaxSide, game.MaxSide, true
	played := must(game.New(game.Setup{Size: options.Size(), Seats: 2}, mathrand.New(mathrand.NewPCG(1, 1)).Perm(options.Size().Edges())...))
	games := make([]*proto.Room, count)
	for i := range games {
		games[i] = &proto.Room{
			Code: proto.NewCode(), Options: options, Status: proto.Finished, Reason: proto.Complete, Game: 1, GameID: rand.Text(), EndedAt: time.Now(),
			Seats: []proto.Seat{{Player: susan.Player, Name: "Susan"}, {Bot: proto.Easy}},
			Moves: played.Moves(), Scores: played.Scores(), Winners: played.Winners(),
		}
	}
	must(service.Archive.Keep(b.Context(), games))
}
