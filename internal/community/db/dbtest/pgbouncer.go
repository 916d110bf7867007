package dbtest

import (
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/internal/test/testkit"
)

// PgBouncerURL returns the URL of a new, empty database behind a PgBouncer in transaction mode. That
// has two connections for all its clients, and wipes each after every transaction.
func PgBouncerURL(tb testing.TB) string {
	tb.Helper()
	program := testkit.Need(tb, "pgbouncer", "/usr/sbin/pgbouncer")
	address, err := url.Parse(PostgresURL(tb))
	if err != nil {
		tb.Fatal(err)
	}
	dir, err := os.MkdirTemp("", "doublecross-pgbouncer-") //nolint:usetesting // Another user must reach it.
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = os.RemoveAll(dir) })
	port, config := testkit.FreePort(tb), filepath.Join(dir, "pgbouncer.ini")
	settings := fmt.Sprintf(`[databases]
* = host=127.0.0.1 port=%s user=postgres
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %d
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 2
server_reset_query_always = 1
`, address.Port(), port)
	if err := os.WriteFile(config, []byte(settings), 0o644); err != nil {
		tb.Fatal(err)
	}
	if err := giveToServer(dir); err != nil {
		tb.Fatal(err)
	}
	cmd := exec.Command(program, config)
	runAsServer(cmd)
	bouncer := testkit.Start(tb, cmd)
	testkit.Eventually(tb, "PgBouncer to listen", func() bool { return strings.Contains(bouncer.Output(), "process up") })
	address.Host = fmt.Sprint("127.0.0.1:", port)
	return address.String()
}
