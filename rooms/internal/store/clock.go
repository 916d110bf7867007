package store

import (
	"hash/crc32"
	"math"
	"time"
)

// Time is a reading of a shard's clock, in milliseconds. The clock starts at the store's Unix time
// and runs with it, but stands still during an outage: of a gap between two pulses, by whichever
// nodes, only the first MaxGap counts. So no deadline passes while no server can take a move.
// Readings are positive, and do not go backward when the wall clock does.
type Time = int64

// Never is later than every reading.
const Never Time = math.MaxInt64

// The timing of pulses, which are the nodes' heartbeats.
const (
	PulseEvery = time.Second
	MaxGap     = 2 * time.Second
	// NodeTimeout is how long a node may go without a pulse and count as alive. It exceeds
	// PulseEvery plus MaxGap, so that an outage of the store makes no node look dead.
	NodeTimeout = 4 * time.Second
	NodeMemory  = 48 * time.Hour
	ClaimFor    = 3 * time.Second
)

// Pulse is the answer to a heartbeat.
type Pulse struct {
	Now   Time
	Nodes []string // those that are alive, sorted
	Due   []string // the rooms claimed
	Born  int64    // changes when the shard loses its data
}

// Shards is the number of groups that rooms fall into. Each has its own clock and indexes, so that
// a Redis Cluster can change a room and its indexes in one script. It is part of the stored format.
const Shards = 16

// ShardOf returns the shard of a room, player or name. It is part of the stored format.
func ShardOf(key string) int { return int(crc32.ChecksumIEEE([]byte(key)) % Shards) }
