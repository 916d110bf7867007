package dbtest

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/doublecross/doublecross/internal/test/testkit"
)

// Program returns the path of one of PostgreSQL's programs, such as pg_dump, or skips the test.
// Debian keeps them off the PATH.
func Program(tb testing.TB, name string) string {
	tb.Helper()
	if found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/" + name); len(found) > 0 {
		return found[len(found)-1]
	}
	return testkit.Need(tb, name)
}

// cluster is a PostgreSQL data folder, and the port to serve it on.
type cluster struct {
	dir  string
	port int
}

func newCluster(tb testing.TB) cluster {
	tb.Helper()
	initdb := Program(tb, "initdb")
	dir, err := os.MkdirTemp("", "doublecross-postgres-") //nolint:usetesting // Another user must reach it, and it may outlive the test.
	if err != nil {
		tb.Fatal(err)
	}
	if err := giveToServer(dir); err != nil {
		tb.Fatal(err)
	}
	c := cluster{dir: dir, port: testkit.FreePort(tb)}
	output, err := c.command(initdb, "-D", dir, "--no-sync", "--auth=trust", "--username=postgres", "--encoding=UTF8", "--locale=C").CombinedOutput()
	if err != nil {
		_ = os.RemoveAll(dir)
		tb.Fatalf("initdb: %v\n%s", err, output)
	}
	return c
}

func (c cluster) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = c.dir
	runAsServer(cmd)
	return cmd
}

// args are the server's arguments. Memory that is mapped from the folder is not leaked by a kill.
func (c cluster) args(settings ...string) []string {
	args := []string{"-D", c.dir, "-h", "127.0.0.1", "-p", strconv.Itoa(c.port), "-k", ""}
	for _, setting := range append([]string{"dynamic_shared_memory_type=mmap", "fsync=off", "max_connections=200"}, settings...) {
		args = append(args, "-c", setting)
	}
	return args
}

func (c cluster) url(database string) string {
	return fmt.Sprintf("postgres://postgres@127.0.0.1:%d/%s?sslmode=disable", c.port, database)
}

func (c cluster) exec(statement string) error {
	ctx, cancel := context.WithTimeout(context.Background(), testkit.Patience)
	defer cancel()
	conn, err := pgx.Connect(ctx, c.url("postgres"))
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, statement)
	return err
}

func (c cluster) answers() bool { return c.exec("SELECT 1") == nil }

var shared struct {
	sync.Mutex
	cluster
	input io.Closer // of the shell that runs the server; it must not be collected
}

// untilInputEnds runs a server until the test binary exits, however it does, and then removes its folder.
const untilInputEnds = `trap '' INT; "$@" & read -r _; kill -QUIT $!; wait; rm -rf "$0"`

// PostgresURL returns the URL of a new, empty database, on a server that the whole test binary shares.
func PostgresURL(tb testing.TB) string {
	tb.Helper()
	shared.Lock()
	defer shared.Unlock()
	if shared.input == nil {
		c := newCluster(tb)
		shell := c.command("sh", append([]string{"-c", untilInputEnds, c.dir, Program(tb, "postgres")}, c.args()...)...)
		input, err := shell.StdinPipe()
		if err == nil {
			err = shell.Start()
		}
		if err != nil {
			tb.Fatalf("start PostgreSQL: %v", err)
		}
		shared.cluster, shared.input = c, input
		testkit.Eventually(tb, "PostgreSQL to answer", c.answers)
	}
	name := "test_" + strings.ToLower(rand.Text())
	if err := shared.exec("CREATE DATABASE " + name); err != nil {
		tb.Fatal(err)
	}
	return shared.url(name)
}

// Postgres is a server of one test's own, which it may kill and freeze. Its methods must not run concurrently.
type Postgres struct {
	URL string // of an empty database

	cluster
	tb       testing.TB
	settings []string
	process  *testkit.Process
}

// StartPostgres runs a server with settings such as "fsync=on", and returns once it answers.
func StartPostgres(tb testing.TB, settings ...string) *Postgres {
	tb.Helper()
	p := &Postgres{cluster: newCluster(tb), tb: tb, settings: settings}
	p.URL = p.url("postgres")
	tb.Cleanup(func() { _ = os.RemoveAll(p.dir) })
	p.Restart()
	return p
}

// Restart kills the server if it is running, starts it on the same port and data, and returns once it answers.
func (p *Postgres) Restart() {
	p.tb.Helper()
	p.Kill()
	testkit.Eventually(p.tb, "PostgreSQL to answer", func() bool {
		// A server refuses to start until the last process of the one before has gone.
		if p.process == nil || p.process.Exited() {
			p.process = testkit.Start(p.tb, p.command(Program(p.tb, "postgres"), p.args(p.settings...)...))
			p.tb.Cleanup(p.Kill)
		}
		return p.answers()
	})
}

// Kill ends all the server's processes at once, like kill -9.
func (p *Postgres) Kill() {
	if p.running() {
		signalServer(p.process.PID(), kill)
		p.process.Kill()
	}
}

// Freeze stops all the server's processes: connections stay open, and nothing answers until Thaw.
func (p *Postgres) Freeze() {
	if p.running() {
		signalServer(p.process.PID(), freeze)
	}
}

// Thaw lets a frozen server go on.
func (p *Postgres) Thaw() {
	if p.running() {
		signalServer(p.process.PID(), thaw)
	}
}

func (p *Postgres) running() bool { return p.process != nil && !p.process.Exited() }

// Snapshot copies the server's data as a crash would leave it, and returns what takes the server back to
// that. To its clients it is then a replica that was behind, and has taken over.
func (p *Postgres) Snapshot() (goBack func()) {
	p.tb.Helper()
	copied := filepath.Join(p.tb.TempDir(), "data")
	shell := func(script string) {
		if output, err := exec.Command("sh", "-c", script, p.dir, copied).CombinedOutput(); err != nil {
			p.tb.Fatalf("%s: %v\n%s", script, err, output)
		}
	}
	p.Freeze()
	shell(`cp -pR "$0" "$1"`)
	p.Thaw()
	return func() {
		p.Kill()
		shell(`rm -r "$0" && mv "$1" "$0"`)
		p.Restart()
	}
}
