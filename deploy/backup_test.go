package deploy

import (
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/doublecross/doublecross/internal/community/db/dbtest"
	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/internal/test/testkit/redistest"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// This follows docs/operating.md, from a running service to a new Redis and a new database.
func TestRedisAndPostgreSQLAreRestoredFromTheirBackups(t *testing.T) {
	t.Parallel()
	ctx, dir := t.Context(), t.TempDir()
	run := func(program string, args ...string) {
		if output, err := exec.CommandContext(ctx, program, args...).CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", program, err, output)
		}
	}
	redis, database := redistest.Start(t), dbtest.PostgresURL(t)
	node := testkit.StartServer(t, "--redis", redis.URL, "--database", database)
	session, err := client.New(node.URL, client.Options{}).SignUp(ctx, proto.SignUp{Handle: "susan", Password: proto.NewToken()})
	check(t, err)
	join := func(node *testkit.Server, code string) *client.Conn {
		conn, err := client.New(node.URL, client.Options{Token: session.Token}).Join(ctx, code, client.Hooks{})
		check(t, err)
		t.Cleanup(conn.Close)
		return conn
	}
	draw := func(conn *client.Conn, edge int) { check(t, conn.Do(ctx, client.Move(new(conn.Room()), edge))) }

	room, err := client.New(node.URL, client.Options{Token: session.Token}).Create(ctx, proto.DefaultSettings())
	check(t, err)
	conn := join(node, room.Code)
	for seat := range 2 {
		check(t, conn.Do(ctx, proto.Command{Type: proto.CmdSit, Seat: &seat}))
	}
	draw(conn, 3)

	run(testkit.Need(t, "redis-cli"), "-p", redis.Port, "--rdb", filepath.Join(dir, "dump.rdb"))
	dump := filepath.Join(dir, "doublecross.dump")
	run(dbtest.Program(t, "pg_dump"), "--format=custom", "--file", dump, database)
	draw(conn, 4)
	node.Kill()

	database = dbtest.PostgresURL(t)
	run(dbtest.Program(t, "pg_restore"), "--no-owner", "--dbname", database, dump)
	redis = redistest.Start(t, "--dir", dir, "--appendonly", "no")
	redis.Do("CONFIG", "SET", "appendonly", "yes")
	conn = join(testkit.StartServer(t, "--redis", redis.URL, "--database", database), room.Code)
	draw(conn, 5)
	if restored := conn.Room(); !slices.Equal(restored.Moves, []int{3, 5}) || restored.Seats[0].Handle != "susan" {
		t.Errorf("got %+v, want Susan's game as it was backed up, and one more move", restored)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
