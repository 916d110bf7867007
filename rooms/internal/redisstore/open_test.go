package redisstore

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/internal/test/testkit/redistest"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

func TestDescribeShowsNoSecret(t *testing.T) {
	const invalid = "an invalid Redis URL"
	for url, want := range map[string]string{
		"REDIS://localhost:6379/2\r\n":                                  "redis://localhost:6379/2",
		"rediss://susan:hunter2@db:6380":                                "rediss://db:6380",
		"redis://hunter2@db":                                            "redis://db",
		"redis://:hun@ter2@db":                                          "redis://db",
		"redis+cluster://:hunter2@a:1?addr=b:2":                         "redis+cluster://a:1",
		"rediss+sentinel://:hunter2@a:1?password=hunter2&master_name=m": "rediss+sentinel://a:1?master_name=m",
		"redis+sentinel://a:1?master_name=m&password=password=":         "redis+sentinel://a:1?master_name=m",
		"redis://db,password=hunter2":                                   invalid,
		"redis://:123/hunter2@db":                                       invalid,
		"redis://:123?hunter2@db":                                       invalid,
		"redis://:123#hunter2@db":                                       invalid,
	} {
		if got := Describe(url); got != want {
			t.Errorf("Describe(%q) = %q, want %q", url, got, want)
		}
	}
}

func TestOpenNamesCauseAndRemedy(t *testing.T) {
	t.Parallel()
	var (
		nowhere  = fmt.Sprint("127.0.0.1:", testkit.FreePort(t))
		plain    = redistest.Start(t)
		guarded  = redistest.Start(t, "--requirepass", "right")
		secure   = redistest.StartTLS(t)
		watched  = redistest.StartSentinel(t, "right")
		node     = redistest.Start(t, "--cluster-enabled", "yes", "--cluster-port", fmt.Sprint(testkit.FreePort(t)))
		sentinel = "redis+sentinel://" + watched.Watcher.Addr
	)
	plain.Do("SET", "newer:{0}:format", "2")
	guarded.Do("ACL", "SETUSER", "mute", "on", ">hunter2", "~*", "resetchannels", "+@all")
	guarded.Do("ACL", "SETUSER", "hasty", "on", ">hunter2", "~*", "&*", "+@all", "-wait")
	guarded.Do("ACL", "SETUSER", "fenced", "on", ">hunter2", "~other:*", "&*", "+@all")

	for _, c := range []struct{ url, prefix, want string }{
		{"localhost:6379", "", "write it as redis://"},
		{"redis://:hun/ter2@" + plain.Addr, "", "percent-encoded"},
		{"redis://:hunter2%@" + plain.Addr, "", "percent-encoded"},
		{"http://:hunter2@" + plain.Addr, "", "unknown scheme"},
		{plain.URL + "?tymeout=1", "", "unexpected option: tymeout"},
		{sentinel + "?master_name=m&password=a&hunter2", "", "percent-encode"},
		{sentinel + "?master_name=rooms?password=hunter2", "", "begin each further option with &"},
		{sentinel + "/0&password=hunter2?master_name=rooms", "", "begin each further option with &"},
		{plain.URL + "/0&password=hunter2", "", "begin each further option with &"},
		{"rediss://" + secure.Addr + "?tls_ca=ca.pem,Password=hunter2", "", "begin each further option with &"},
		{plain.URL + "/99", "", "no such database"},
		{plain.URL, "a{b}", "use up to 64 letters"},
		{plain.URL, "newer", "are in format 2, and this server reads format 1: upgrade"},
		{"redis://:hunter2@" + nowhere, "", "cannot reach redis://" + nowhere},
		{"redis+cluster://:hunter2@" + nowhere, "", "cannot reach"},
		{guarded.URL, "", "refused the login"},
		{"redis://:hunter2@" + guarded.Addr, "", "refused the login"},
		{"redis://mute:hunter2@" + guarded.Addr, "", "grant it ~doublecross:* &doublecross:*"},
		{"redis://fenced:hunter2@" + guarded.Addr, "games", "grant it ~games:*"},
		{"redis://hasty:hunter2@" + guarded.Addr, "", "--redis-replicas 0"},
		{node.URL, "", "begin the URL with redis+cluster://"},
		{"redis+cluster://" + plain.Addr, "", "take +cluster out"},
		{"redis+cluster://" + plain.Addr + "/3", "", "no database numbers"},
		{watched.Watcher.URL, "", "begin the URL with redis+sentinel://"},
		{"redis://:right@" + watched.Replica.Addr, "", "give the address of its master"},
		{sentinel, "", "add ?master_name="},
		{sentinel + "?master_name=wrong&password=hunter2", "", "named a master"},
		{sentinel + "?master_name=rooms&password=hunter2", "", "&password=PASSWORD"},
		{"redis://" + secure.Addr, "", "whether it expects TLS"},
		{"rediss://" + secure.Addr, "", "?tls_ca=FILE"},
		{secure.URL + "&tls_server_name=other.example", "", "cannot trust"},
		{"rediss://" + secure.Addr + "?tls_ca=missing.pem", "", "cannot read the Redis URL's tls_ca"},
		{"rediss://" + secure.Addr + "?tls_ca=store.go", "", "holds no certificate"},
		{"rediss://" + secure.Addr + "?tls_cert=store.go", "", "name both"},
		{plain.URL + "?tls_ca=ca.pem", "", "begin it with rediss"},
	} {
		s, err := Open(t.Context(), c.url, c.prefix, store.Options{Node: "n", Replicas: store.AllReplicas}, nil)
		if err == nil {
			check(t, s.Close())
		}
		if text := fmt.Sprint(err); !strings.Contains(text, c.want) || strings.Contains(text, "ter2") || strings.Contains(text, "\n") {
			t.Errorf("opening %s: got %q, want %q and no password", c.url, text, c.want)
		}
	}
}

func TestARedisThatCanLoseRoomsIsRefusedUntilItIsMended(t *testing.T) {
	t.Parallel()
	tryOpen := func(url string, volatile bool) error {
		s, err := Open(t.Context(), url, "", store.Options{Node: "n", Volatile: volatile}, nil)
		if err == nil {
			check(t, s.Close())
		}
		return err
	}
	for args, commands := range map[string]int{
		"--maxmemory-policy allkeys-lru":                                 0, // it is never full
		"--maxmemory-policy volatile-lru --maxmemory 1gb":                1,
		"--appendonly no --save 60 1":                                    1,
		"--appendonly no --maxmemory-policy allkeys-lru --maxmemory 1gb": 2,
	} {
		server := redistest.Start(t, strings.Fields(args)...)
		check(t, tryOpen(server.URL, true))
		err := tryOpen(server.URL, false)
		mends := regexp.MustCompile(`CONFIG SET (\S+) (\S+)`).FindAllStringSubmatch(fmt.Sprint(err), -1)
		if len(mends) != commands || errors.Is(err, store.ErrVolatile) != (commands > 0) {
			t.Errorf("with %s: got %v, want %d commands", args, err, commands)
		}
		for _, mend := range mends {
			server.Do("CONFIG", "SET", mend[1], mend[2])
		}
		check(t, tryOpen(server.URL, false))
	}

	secretive := redistest.Start(t, strings.Fields("--user default on nopass ~* &* +@all -info")...)
	cluster := redistest.StartCluster(t)
	cluster.Masters[2].Do("CONFIG", "SET", "appendonly", "no")
	for url, want := range map[string]string{secretive.URL: "+info", cluster.URL: cluster.Masters[2].Addr} {
		if err := tryOpen(url, false); !errors.Is(err, store.ErrVolatile) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a refusal that names %s", err, want)
		}
	}
	replicated := redistest.Start(t, "--appendonly", "no")
	redistest.Start(t).Follow(replicated)
	check(t, tryOpen(replicated.URL, false))
}
