package redisstore

import (
	"embed"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/doublecross/doublecross/rooms/internal/store"
)

const (
	// shardKeep is how long a shard's clock and indexes outlive its last pulse: longer than any room.
	shardKeep = 60 * 24 * time.Hour
	// tidyEvery is how often a pulse also renews the indexes and looks for expired listings.
	tidyEvery = time.Minute
)

//go:embed lua/*.lua
var luaFiles embed.FS

var (
	// Most appends need few keys and arguments, and each one costs Redis time, so there are three.
	appendPlainScript = newPublishingScript(lua("push") + "return outcome")
	appendDueScript   = newPublishingScript(lua("clock", "due", "push", "append_due"))
	appendScript      = newPublishingScript(lua("clock", "due", "side", "push", "append"))
	// This does the work of several calls of the first two.
	appendMovesScript = newScript(lua("publish", "clock", "due") + "local function push(KEYS, ARGV)\n" + lua("push") + "return outcome\nend\n" + lua("append_moves"))

	readScript          = newScript(lua("clock", "side", "read"))
	marksScript         = newScript(lua("marks"))
	rescheduleScript    = newScript(lua("clock", "due", "reschedule"))
	pulseScript         = newScript(lua("clock", "format", "pulse"))
	pruneScript         = newScript(lua("prune"))
	sayScript           = newPublishingScript(lua("revise", "say"))
	amendScript         = newPublishingScript(lua("revise", "amend"))
	announceScript      = newPublishingScript(lua("clock", "side", "revise", "announce"))
	topScript           = newScript(lua("top"))
	describeScript      = newScript(lua("clock", "side", "describe"))
	swapScript          = newScript(lua("swap"))
	putBlobScript       = newScript(lua("put_blob"))
	blobScript          = newScript(lua("blob"))
	rememberScript      = newScript(lua("remember"))
	recallScript        = newScript(lua("recall"))
	forgetScript        = newScript(lua("forget"))
	valueScript         = newScript(lua("value"))
	notifyScript        = newPublishingScript(lua("notify"))
	claimResultsScript  = newScript(lua("clock", "claim_results"))
	removeResultsScript = newScript(lua("remove_results"))
	moveResultsScript   = newScript(lua("clock", "move_results"))
	retainedScript      = newScript(lua("retained"))
	formatScript        = newScript(lua("format") + "return markFormat(KEYS[1])")
	beatScript          = newScript(lua("beat"))

	// These are sent whole, so that they run even when the script cache is empty.
	fenceSource         = lua("fence")
	countReplicasSource = lua("count_replicas")
)

var luaConstants = strings.NewReplacer(
	"FORMAT_VERSION", strconv.Itoa(format),
	"REPLICA_GRACE", millis(replicaGrace),
	"MAX_GAP", millis(store.MaxGap),
	"NODE_TIMEOUT", millis(store.NodeTimeout),
	"NODE_MEMORY", millis(store.NodeMemory),
	"CLAIM_FOR", millis(store.ClaimFor),
	"SHARD_KEEP", strconv.Quote(millis(shardKeep)),
	"TIDY_EVERY", millis(tidyEvery),
	"CHAT_LINES", strconv.Itoa(store.ChatLines),
	"HISTORY_LENGTH", strconv.Itoa(store.HistoryLength),
)

type script struct {
	source, digest any     // as commands take them, which saves an allocation for each call
	sharded        *script // what runs in its place on a Cluster
}

func newScript(source string) *script {
	return &script{source: source, digest: redis.NewScript(source).Hash()}
}

// newPublishingScript is newScript for a source that calls publish.
func newPublishingScript(source string) *script {
	s := newScript(lua("publish") + source)
	s.sharded = newScript(lua("publish_sharded") + source)
	return s
}

// lua joins the named files and fills in the constants.
func lua(names ...string) string {
	var source strings.Builder
	for _, name := range names {
		text, err := luaFiles.ReadFile("lua/" + name + ".lua")
		if err != nil {
			panic(fmt.Sprintf("redisstore: %v", err))
		}
		source.Write(text)
	}
	return luaConstants.Replace(source.String())
}

// millis formats a duration for Redis, which refuses an expiry below one millisecond.
func millis(d time.Duration) string { return strconv.FormatInt(max(d.Milliseconds(), 1), 10) }
