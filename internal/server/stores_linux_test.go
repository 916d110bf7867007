package server_test

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/internal/test/testkit/redistest"
)

func TestARedisThatCanLoseRoomsIsAWrongSetting(t *testing.T) {
	t.Parallel()
	redis := redistest.Start(t, "--appendonly", "no")
	command(t, 2, "CONFIG SET appendonly yes", "--addr", "127.0.0.1:0", "--redis", redis.URL)
	testkit.StartServer(t, "--redis", redis.URL, "--redis-volatile")
}

// A limit on the size of its files refuses a server's writes as a full disk does.
func TestAServerWithAFullDiskIsBackedUpAndRestoredForItsUser(t *testing.T) {
	t.Parallel()
	data, file, volume := t.TempDir(), filepath.Join(t.TempDir(), "backup.zip"), t.TempDir()
	node := testkit.StartServer(t, "--data", data)
	must(0, unix.Prlimit(node.PID(), unix.RLIMIT_FSIZE, &unix.Rlimit{Max: unix.RLIM_INFINITY}, nil))
	command(t, 0, "Copied the rooms and the database", "backup", file, "--data", data)

	owner := os.Geteuid()
	if owner == 0 {
		owner = 65534
		must(0, os.Chown(volume, owner, owner))
	}
	command(t, 0, "Restored", "restore", file, "--data", filepath.Join(volume, "new"))
	for _, name := range []string{"new", "new/rooms.db", "new/community.db"} {
		if got := must(os.Stat(filepath.Join(volume, name))).Sys().(*syscall.Stat_t).Uid; int(got) != owner {
			t.Errorf("%s belongs to user %d, want %d", name, got, owner)
		}
	}
}
