package players

import (
	"bytes"
	"os"
	"testing"

	"github.com/doublecross/doublecross/internal/community/db/dbtest"
	"github.com/doublecross/doublecross/internal/table"
)

func TestADeletedHandleLeavesSQLitesFiles(t *testing.T) {
	t.Parallel()
	d := dbtest.Open(t, dbtest.SQLiteURL(t))
	n := newNode(t, d)
	onDisk := func() bool {
		var all []byte
		for _, path := range []string{d.Path(), d.Path() + "-wal"} {
			file, err := os.ReadFile(path)
			n.ok(err)
			all = append(all, file...)
		}
		return bytes.Contains(bytes.ToLower(all), []byte("zebediah"))
	}
	doJobs := func() error {
		n.pass(2 * jobLease)
		return n.DoJobs(t.Context(), func(table.News, []string) error { return nil })
	}
	_, account := n.signUp("Zebediah")
	backup, err := d.QueryContext(t.Context(), "SELECT id FROM players")
	n.ok(err)
	defer backup.Close()
	n.equal("a row to read", backup.Next(), true)
	n.ok(n.Delete(t.Context(), account, password, home))

	n.equal("the job is put off by a reader", doJobs() != nil, true)
	n.equal("the handle is on disk meanwhile", onDisk(), true)
	n.ok(backup.Err())
	n.ok(backup.Close())
	n.ok(doJobs())
	n.equal("the handle is on disk afterwards", onDisk(), false)
}
