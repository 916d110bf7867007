package deploy

import (
	"net/http"
	"slices"
	"testing"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// A soloGame is an account's game against itself, so it needs both stores. It keeps no connection open.
type soloGame struct {
	t      *testing.T
	player *client.Client
	code   string
}

func beginGame(t *testing.T, url string, over *http.Client) *soloGame {
	session, err := client.New(url, client.Options{HTTP: over}).SignUp(t.Context(), proto.SignUp{Handle: "susan", Password: proto.NewToken()})
	check(t, err)
	g := &soloGame{t: t, player: client.New(url, client.Options{Token: session.Token, HTTP: over})}
	settings := proto.DefaultSettings()
	settings.Cols, settings.Rows, settings.AwayAfter = 2, 2, 0
	room, err := g.player.Create(t.Context(), settings)
	check(t, err)
	g.code = room.Code
	g.connected(func(conn *client.Conn) {
		for seat := range 2 {
			check(t, conn.Do(t.Context(), proto.Command{Type: proto.CmdSit, Seat: &seat}))
		}
	})
	return g
}

func (g *soloGame) connected(use func(*client.Conn)) {
	conn, err := g.player.Join(g.t.Context(), g.code, client.Hooks{})
	check(g.t, err)
	defer conn.Close()
	use(conn)
}

func (g *soloGame) draw(edge int) {
	g.connected(func(conn *client.Conn) { check(g.t, conn.Do(g.t.Context(), client.Move(new(conn.Room()), edge))) })
}

func (g *soloGame) expect(moves ...int) {
	g.t.Helper()
	room, err := g.player.Room(g.t.Context(), g.code)
	check(g.t, err)
	if !slices.Equal(room.Moves, moves) || room.Seats[0].Handle != "susan" {
		g.t.Fatalf("got %+v, want Susan's game with the moves %v", room, moves)
	}
}

// finish draws the edges that are left, and waits until the database has the game.
func (g *soloGame) finish() {
	g.connected(func(conn *client.Conn) {
		for edge := range conn.Room().Size().Edges() {
			if room := conn.Room(); !slices.Contains(room.Moves, edge) {
				check(g.t, conn.Do(g.t.Context(), client.Move(&room, edge)))
			}
		}
	})
	testkit.Eventually(g.t, "the game to be in Susan's list", func() bool {
		list, err := g.player.PlayerGames(g.t.Context(), "susan", proto.GameFilter{})
		return err == nil && len(list.Games) == 1
	})
}
