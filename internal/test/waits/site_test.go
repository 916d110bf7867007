package waits

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/learn/lessons"
	"github.com/doublecross/doublecross/internal/learn/puzzles"
	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// A size is how large a row's inputs are.
type size struct {
	name                   string
	side, entrants, pupils int
}

var sizes = []size{{"small", 5, 8, 5}, {"large", 50, 500, 200}}

// A site is a server with two accounts, and whatever inputs the rows so far have needed.
type site struct {
	*testkit.Server
	folder    string
	ada, owen proto.Session
	made      map[string]string
}

const password = "a long enough password"

func newSite(b *testing.B) *site {
	s := &site{Server: testkit.StartServer(b, "--rate-limits=false", "--bot-delay", "0s"), folder: b.TempDir(), made: map[string]string{}}
	s.ada = must(s.as("").SignUp(b.Context(), proto.SignUp{Handle: "Ada", Password: password}))(b)
	s.owen = must(s.as("").SignUp(b.Context(), proto.SignUp{Handle: "Owen", Password: password}))(b)
	return s
}

func (s *site) as(token string) *client.Client {
	return client.New(s.URL, client.Options{Token: token})
}

// sizesOf returns both sizes, or only the small one if that makes no difference to a row.
func sizesOf(text string) []size {
	sized := false
	os.Expand(text, func(word string) string {
		sized = sized || !slices.Contains([]string{"lesson", "puzzle", "attempt"}, word)
		return ""
	})
	if sized {
		return sizes
	}
	return sizes[:1]
}

// fill replaces each $word of a text by its input.
func (s *site) fill(b *testing.B, text string, z size) string {
	return os.Expand(text, func(word string) string {
		key := word + " " + z.name
		if s.made[key] == "" {
			s.made[key] = s.input(b, word, z)
		}
		return s.made[key]
	})
}

func (s *site) input(b *testing.B, word string, z size) string {
	random := rand.New(rand.NewPCG(*seed, 0))
	moves := gameOf(b, z)
	late := moves[:len(moves)*4/5]
	puzzle := puzzles.Daily(time.Unix(random.Int64N(1<<31), 0))
	switch word {
	case "side":
		return fmt.Sprint(z.side)
	case "lesson":
		course := lessons.Course().Lessons
		return course[random.IntN(len(course))].ID
	case "puzzle":
		return puzzle.ID
	case "attempt":
		return encode(b, proto.Attempt{Exercise: puzzle.Exercise, Moves: puzzle.Best[:1]})
	case "variation":
		return encode(b, proto.Variation{Board: proto.Board{Cols: z.side, Rows: z.side, Drawn: []int{}}, Moves: late})
	case "record":
		var text strings.Builder
		check(b, record.Write(&text, record.Record{Game: must(game.New(setupOf(z), moves...))(b)}))
		return text.String()
	case "file":
		file := filepath.Join(s.folder, z.name+record.Extension)
		check(b, os.WriteFile(file, []byte(s.fill(b, "$record", z)), 0o600))
		return file
	case "waiting":
		return s.room(b, z, nil)
	case "late":
		code := s.room(b, z, late)
		s.sit(b, code, s.ada.Token)
		s.sit(b, code, s.owen.Token)
		return code
	case "finished":
		return s.playOut(b, z, moves)
	case "tournament":
		return s.tournament(b, z)
	case "class":
		return s.class(b, z)
	}
	b.Fatalf("there is no input named %q", word)
	return ""
}

func encode(b *testing.B, value any) string { return string(must(json.Marshal(value))(b)) }

func setupOf(z size) game.Setup {
	return game.Setup{Size: game.Size{Cols: z.side, Rows: z.side}, Seats: 2}
}

// gameOf returns the moves of a game between beginners, who take what they can and otherwise give nothing away.
func gameOf(b *testing.B, z size) []int {
	g := must(game.New(setupOf(z)))(b)
	free := rand.New(rand.NewPCG(*seed, 1)).Perm(g.Remaining())
	captures := func(edge int) bool {
		beside := g.Size().Beside(edge)
		return slices.ContainsFunc(beside[:], func(box int) bool { return box >= 0 && g.SidesDrawn(box) == 3 })
	}
	for len(free) > 0 {
		i := slices.IndexFunc(free, captures)
		if i < 0 {
			i = max(slices.IndexFunc(free, g.IsSafe), 0)
		}
		must(g.Play(free[i]))(b)
		free = slices.Delete(free, i, i+1)
	}
	return g.Moves()
}

// room makes a room whose game begins after some moves.
func (s *site) room(b *testing.B, z size, moves []int) string {
	settings := proto.DefaultSettings()
	settings.Cols, settings.Rows, settings.AwayAfter = z.side, z.side, 0
	if moves != nil {
		settings.Position = &proto.Position{Moves: moves}
	}
	return must(s.as(s.ada.Token).Create(b.Context(), settings))(b).Code
}

func (s *site) sit(b *testing.B, code, token string) *client.Conn {
	conn := must(s.as(token).Join(b.Context(), code, client.Hooks{}))(b)
	b.Cleanup(conn.Close)
	check(b, conn.Do(b.Context(), proto.Command{Type: proto.CmdSit}))
	return conn
}

// roomAt waits until a connection has heard of a number of moves.
func roomAt(b *testing.B, conn *client.Conn, ply int) (room proto.Room) {
	testkit.Eventually(b, fmt.Sprint("move ", ply), func() bool {
		room = conn.Room()
		return room.Status != proto.Waiting && len(room.Moves) == ply
	})
	return room
}

// playOut has the accounts play a game's last 60 moves, which on a small board is all of it.
func (s *site) playOut(b *testing.B, z size, moves []int) string {
	from := len(moves) - 60
	code := s.room(b, z, append([]int(nil), moves[:from]...))
	players := []*client.Conn{s.sit(b, code, s.ada.Token), s.sit(b, code, s.owen.Token)}
	for ply := from; ply < len(moves); ply++ {
		room := roomAt(b, players[0], ply)
		check(b, players[room.Turn].Do(b.Context(), client.Move(&room, moves[ply])))
	}
	return code
}

func (s *site) tournament(b *testing.B, z size) string {
	code := must(s.as(s.ada.Token).CreateTournament(b.Context(), proto.DefaultTournament()))(b).Code
	for i := range z.entrants {
		entrant := client.New(s.URL, client.Options{Name: fmt.Sprint("Entrant ", i)})
		must(entrant.JoinTournament(b.Context(), code))(b)
	}
	return code
}

func (s *site) class(b *testing.B, z size) string {
	var group proto.Group
	check(b, json.Unmarshal(s.ask(b, fmt.Sprintf(`POST api/groups {"name":"A %s class","kind":"class"}`, z.name), func() {}), &group))
	var names []string
	for i := range z.pupils {
		names = append(names, fmt.Sprint("Pupil ", i))
	}
	for some := range slices.Chunk(names, 25) {
		s.ask(b, fmt.Sprintf(`POST api/groups/%s/pupils {"names":%s}`, group.Code, encode(b, some)), func() {})
	}
	return group.Code
}

// ask sends "METHOD ROUTE BODY" as Ada, and returns the answer. It calls begun at the answer's first byte.
func (s *site) ask(b *testing.B, text string, begun func()) []byte {
	method, text, _ := strings.Cut(text, " ")
	route, body, _ := strings.Cut(text, " ")
	request := must(http.NewRequestWithContext(b.Context(), method, s.URL+"/"+route, strings.NewReader(body)))(b)
	request.Header.Set("Authorization", "Bearer "+s.ada.Token)
	response, err := http.DefaultClient.Do(request)
	check(b, err)
	defer response.Body.Close()
	answer := readAll(b, response.Body, begun)
	if response.StatusCode >= http.StatusBadRequest {
		b.Fatalf("%s %s: %s %s", method, route, response.Status, answer)
	}
	return answer
}

// readAll reads to the end, and calls begun after the first byte.
func readAll(b *testing.B, r io.Reader, begun func()) []byte {
	var all bytes.Buffer
	must(all.ReadFrom(io.LimitReader(r, 1)))(b)
	begun()
	must(all.ReadFrom(r))(b)
	return all.Bytes()
}
