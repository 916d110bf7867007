package redisstore

import (
	"fmt"

	"github.com/doublecross/doublecross/rooms/internal/store"
)

// format is the version of the layout that docs/storage.md describes. Servers refuse a later one, so
// it is raised only by a change that they would misread, and not by new keys.
const format = 1

// formatShard is the one shard that has the key of that version.
const formatShard = 0

// shard names the keys of one shard, which share a hash tag and so a Cluster slot. Except on a
// Cluster, all shards have the same pipeline and subscriber.
type shard struct {
	pipeline   *pipeline
	subscriber *subscriber

	stem                                     string
	clock, nodes, due, listed, open, watched string
	outbox, results, retained, receipts      string
	fence, replicas                          string
}

func newShard(prefix string, n int) *shard {
	stem := fmt.Sprintf("%s:{%x}:", prefix, n)
	return &shard{
		stem:  stem,
		clock: stem + "clock", nodes: stem + "nodes",
		due: stem + "due", listed: stem + "listed", open: stem + "open", watched: stem + "watched",
		outbox: stem + "outbox", results: stem + "results", retained: stem + "retained", receipts: stem + "receipts",
		fence: stem + "fence", replicas: stem + "replicas",
	}
}

// log names both a room's log and the channel of its notices.
func (h *shard) log(room string) string        { return h.stem + "log:" + room }
func (h *shard) side(room string) string       { return h.stem + "side:" + room }
func (h *shard) chat(room string) string       { return h.stem + "chat:" + room }
func (h *shard) blob(room, name string) string { return h.stem + "blob:" + room + ":" + name }
func (h *shard) value(name string) string      { return h.stem + "value:" + name }
func (h *shard) format() string                { return h.stem + "format" }
func (h *shard) history(player string) string  { return h.stem + "history:" + player }

func (s *Store) shardOf(key string) *shard { return s.shards[store.ShardOf(key)] }
