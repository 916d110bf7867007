package server_test

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/community/db/dbtest"
	"github.com/doublecross/doublecross/internal/server"
	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/internal/test/testkit/redistest"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

const accountPassword = "correct horse"

func register(t *testing.T, node *testkit.Server, handle string) (*client.Client, proto.Session) {
	session := must(client.New(node.URL, client.Options{}).SignUp(t.Context(), proto.SignUp{Handle: handle, Password: accountPassword}))
	return client.New(node.URL, client.Options{Token: session.Token}), session
}

// winRated has one account win a rated game against another, and returns once the room shows the change.
func winRated(t *testing.T, winner, loser *client.Client) proto.Room {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), testkit.Patience)
	defer cancel()
	settings := proto.DefaultSettings()
	settings.Rated, settings.Clock = true, &proto.Clock{Initial: 600}
	code := must(winner.Create(ctx, settings)).Code
	var conns []*client.Conn
	for _, player := range []*client.Client{winner, loser} {
		conn := must(player.Join(ctx, code, client.Hooks{}))
		defer conn.Close()
		must(0, conn.Do(ctx, proto.Command{Type: proto.CmdSit}))
		conns = append(conns, conn)
	}
	for ply := range 2 {
		room := must(conns[1].Wait(ctx, func(r *proto.Room) bool { return r.Status == proto.Playing && len(r.Moves) == ply }))
		must(0, conns[room.Turn].Do(ctx, client.Move(&room, ply)))
	}
	must(0, conns[1].Do(ctx, proto.Command{Type: proto.CmdResign, Game: new(1)}))
	return must(conns[0].Wait(ctx, func(r *proto.Room) bool { return r.Seats[0].RatingChange != nil }))
}

// ask sends a request such as "GET /api/me", and returns the answer's status and body.
func ask(t *testing.T, node *testkit.Server, token, route, body string) (int, string) {
	method, path, _ := strings.Cut(route, " ")
	request := must(http.NewRequestWithContext(t.Context(), method, node.URL+path, strings.NewReader(body)))
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response := must(http.DefaultClient.Do(request)) //nolint:bodyclose // It is closed below.
	defer response.Body.Close()
	return response.StatusCode, string(must(io.ReadAll(response.Body)))
}

// command runs the server's program, and fails the test unless it exits with a status and says something.
func command(t *testing.T, status int, says string, args ...string) string {
	t.Helper()
	var said bytes.Buffer
	if got := server.Main(t.Context(), args, &said, &said); got != status || !strings.Contains(said.String(), says) {
		t.Fatalf("%v: exit %d with %q; want %d with %q", args, got, &said, status, says)
	}
	return said.String()
}

func TestAccountRoutes(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	node := testkit.StartServer(t, "--data", data, "--log-level", "debug")
	susan, session := register(t, node, "Susan")
	owen, his := register(t, node, "Owen")
	room := winRated(t, susan, owen)
	code := must(susan.DeviceCode(t.Context())).Code
	const guest, right = "a-guest-token-of-enough-length", `"password":"` + accountPassword + `"`
	for _, c := range []struct {
		token, route, body string
		status             int
		says               string
	}{
		{"", "GET /api/info", "", 200, `"database":true`},
		{"", "POST /api/players", `{"handle":"sUSAN",` + right + `}`, 409, `"handle_taken"`},
		{"", "POST /api/sessions", `{"handle":"Susan","password":"a wrong guess"}`, 401, `"bad_login"`},
		{"", "POST /api/sessions", `{"handle":"susan",` + right + `}`, 201, `"handle":"Susan"`},
		{"", "POST /api/sessions", `{"code":"` + code + `"}`, 201, `"handle":"Susan"`},
		{"", "GET /api/players/susan", "", 200, `"rating":{"value":1662,"deviation":290,"games":1,"provisional":true`},
		{"", "GET /api/players/nobody", "", 404, `"not_found"`},
		{"", "GET /api/players/Owen/games?limit=1&cursor=", "", 200, `"ratingChange":-162`},
		{"", "GET /api/players/Owen/games?limit=all", "", 400, "limit must be"},
		{"", "GET /api/leaderboard", "", 200, `{"players":[],"programs":[]}`},
		{guest, "GET /api/me/export", "", 401, "sign in"},
		{session.Player + "." + guest, "GET /api/me", "", 401, `"signed_out"`},
		{session.Token, "POST /api/me/codes", `{"page":"http://127.0.0.1/signin"}`, 201, `"qr":["1111111`},
		{session.Token, "PUT /api/me/data/learn", `{"rating":912}`, 204, ""},
		{session.Token, "PUT /api/me/data/learn", `{"a":"` + strings.Repeat("a", 20_000) + `"}`, 413, ""},
		{his.Token, "GET /api/me/data/learn", "", 200, "{}"},
		{his.Token, "DELETE /api/me", `{"password":"a wrong guess"}`, 401, `"bad_login"`},
		{his.Token, "DELETE /api/me", "{" + right + "}", 204, ""},
		{his.Token, "GET /api/me/games", "", 401, `"signed_out"`},
		{"", "GET /api/players/Susan/games", "", 200, `"name":"Anonymous"`},
	} {
		if status, body := ask(t, node, c.token, c.route, c.body); status != c.status || !strings.Contains(body, c.says) {
			t.Errorf("%s: %d %s; want %d with %s", c.route, status, body, c.status, c.says)
		}
	}

	_, export := ask(t, node, session.Token, "GET /api/me/export", "")
	files := must(zip.NewReader(strings.NewReader(export), int64(len(export))))
	account := must(fs.ReadFile(files, "account.json"))
	if !json.Valid(account) || !bytes.Contains(account, []byte(`"rating":912`)) || !bytes.Contains(account, []byte(`"value":1662`)) {
		t.Errorf("the export's account is %s", account)
	}
	if _, err := record.Read(must(files.Open("games/"+room.Code+"-1"+record.Extension)), record.Options{}); err != nil {
		t.Errorf("the export's record: %v", err)
	}

	conn := must(susan.Join(t.Context(), room.Code, client.Hooks{}))
	defer conn.Close()
	must(0, susan.SignOut(t.Context()))
	testkit.Eventually(t, "the session's socket to close", func() bool {
		refused, ok := errors.AsType[*proto.Error](conn.Err())
		return ok && refused.Code == proto.SignedOut
	})

	kept := []byte(node.Output() + string(account))
	for _, path := range must(filepath.Glob(filepath.Join(data, "*"))) {
		kept = append(kept, must(os.ReadFile(path))...)
	}
	_, secret, _ := strings.Cut(session.Token, ".")
	for _, secret := range []string{accountPassword, secret, code, session.Recovery, strings.ReplaceAll(session.Recovery, "-", "")} {
		if bytes.Contains(kept, []byte(secret)) || !bytes.Contains(kept, []byte("$argon2id$")) {
			t.Errorf("%s is in the log, the export or the data folder", secret)
		}
	}
}

func TestAReleasedRedisCommandLineHasNoDatabase(t *testing.T) {
	t.Parallel()
	node := testkit.StartServer(t, "--redis", redistest.Start(t).URL)
	for _, route := range []string{"POST /api/players", "POST /api/sessions", "GET /api/players/Susan", "GET /api/players/Susan/games", "GET /api/leaderboard"} {
		if status, body := ask(t, node, "", route, "{}"); status != http.StatusNotImplemented || !strings.Contains(body, `"no_database"`) {
			t.Errorf("%s: %d %s", route, status, body)
		}
	}
	if must(client.New(node.URL, client.Options{}).Info(t.Context())).Database || strings.Count(node.Output(), "--database would add") != 1 {
		t.Error("the server must say once that it has no database")
	}
}

func TestOperatingNodesOnPostgres(t *testing.T) {
	t.Parallel()
	redis, database := redistest.Start(t), dbtest.PostgresURL(t)
	stores := []string{"--redis", redis.URL, "--database", database}
	first, second := testkit.StartServer(t, stores...), testkit.StartServer(t, stores...)
	susan, _ := register(t, first, "Susan")
	owen, _ := register(t, second, "Owen")
	voided, kept := winRated(t, susan, owen), winRated(t, owen, susan)
	admin := func(status int, says, args string) string {
		t.Helper()
		return command(t, status, says, append(strings.Fields("admin "+args), stores...)...)
	}
	admin(2, "server admin void CODE GAME", "banish Owen")
	admin(1, "no player has the handle Nobody", "mute Nobody")
	admin(0, "no longer counts", "void "+strings.ToLower(voided.Code)+" 1")

	conn := must(owen.Join(t.Context(), kept.Code, client.Hooks{}))
	defer conn.Close()
	admin(0, "Owen is muted", "mute owen")
	testkit.Eventually(t, "chat to be refused", func() bool {
		refused, ok := errors.AsType[*proto.Error](conn.Do(t.Context(), proto.Command{Type: proto.CmdChat, Text: "hello"}))
		return ok && refused.Code == proto.ChatClosed
	})
	admin(0, "Owen is closed", "close Owen")
	testkit.Eventually(t, "his socket to close", func() bool { return conn.Err() != nil })
	admin(0, "is now Suzy", "rename Susan Suzy")
	proof := proto.SignIn{Handle: "Suzy"}
	must(fmt.Sscanf(admin(0, "Recovery code", "reset-password Suzy"), "Suzy is signed out everywhere.\nPassword: %s", &proof.Password))

	// The docs' backup, restored after everything else is lost.
	dump, restored := filepath.Join(t.TempDir(), "dump"), dbtest.PostgresURL(t)
	must(exec.Command(dbtest.Program(t, "pg_dump"), "--format=custom", "--file", dump, database).Output())
	command(t, 1, "the room store was used with another database", "--addr", "127.0.0.1:0", "--redis", redis.URL, "--database", dbtest.SQLiteURL(t))
	must(exec.Command(dbtest.Program(t, "pg_restore"), "--no-owner", "--dbname", restored, dump).Output())
	visitor := client.New(testkit.StartServer(t, "--redis", redistest.Start(t).URL, "--database", restored).URL, client.Options{})
	must(visitor.SignIn(t.Context(), proof))
	if totals := must(visitor.Profile(t.Context(), "Suzy")).Rated; totals != (proto.Totals{Losses: 1}) {
		t.Errorf("her totals are %+v", totals)
	}
	if game := must(visitor.Game(t.Context(), kept.Code, 1)); game.Seats[1].Name != "Suzy" || len(game.Moves) != 2 {
		t.Errorf("the game's link leads to %+v", game)
	}
}

func TestBackingUpARunningServer(t *testing.T) {
	t.Parallel()
	data, file := t.TempDir(), filepath.Join(t.TempDir(), "backup.zip")
	node := testkit.StartServer(t, "--data", data)
	susan, session := register(t, node, "Susan")
	owen, _ := register(t, node, "Owen")
	winRated(t, susan, owen)
	waiting := must(owen.Create(t.Context(), proto.DefaultSettings()))
	command(t, 1, "is not a backup", "backup", filepath.Join(data, "rooms.db"), "--data", data)
	command(t, 1, "give backup the server's --data", "backup", file, "--data", t.TempDir())
	command(t, 1, "is not a file that", "restore", filepath.Join(data, "rooms.db"), "--data", t.TempDir())
	for range 2 { // The second time the server has been killed.
		command(t, 0, "Copied the rooms and the database", "backup", file, "--data", data)
		command(t, 1, "overwrites nothing", "restore", file, "--data", data)
		node.Kill()
		folder := filepath.Join(t.TempDir(), "new")
		command(t, 0, "Restored", "restore", file, "--data", folder)
		back := client.New(testkit.StartServer(t, "--data", folder).URL, client.Options{Token: session.Token})
		must(back.Room(t.Context(), waiting.Code))
		if rating := must(back.Me(t.Context())).Rating; rating.Value != 1662 || rating.Games != 1 {
			t.Errorf("the restored rating is %+v", rating)
		}
	}
}
