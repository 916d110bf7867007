// Package faults tests that no confirmed move is lost or doubled, and that play goes on, while real
// servers and their stores are killed, frozen and cut off. It has only tests. docs/guarantees.md has
// what they promise.
//
//	go test ./internal/test/faults                                          # every fault at least once; part of CI
//	go test ./internal/test/faults -v -run Faults -faults 1000 -timeout 1h  # more rounds, at three times the tables
//
// # Sites
//
// Seven sites run at once, and each with Redis has three nodes. At the standalone, Sentinel, Cluster
// and PostgreSQL sites a node gets kill -9, or SIGSTOP for up to 5 s, and there are rolling restarts.
// The first three also get a cut subscription and SCRIPT FLUSH. These are each site's own faults:
//
//   - Standalone, with appendfsync always: lost replies, replies delayed by up to 3 s, a silent
//     subscription, and Redis full, killed and restarted, or down for 10 s.
//   - A master and its replica behind one address: a failover from a dead master, and one from a
//     master that still takes writes.
//   - Sentinel, with a replica: both failovers, and the replica frozen for over 10 s.
//   - A Cluster of three masters with a replica each, and --redis-replicas 1: both failovers, one master
//     dead until the others' rooms have begun new games, a slot move, and all nodes down for 10 s.
//   - Sentinel without waiting (--redis-replicas 0): both failovers.
//   - PostgreSQL, with a standalone Redis: restarted, or killed or frozen until every room has begun a
//     new game, after which each result is delivered twice.
//   - One node on the embedded store: kill -9 as it waits for the disk, and down for 10 s.
//
// The test itself orders each failover, by REPLICAOF, SENTINEL FAILOVER or CLUSTER FAILOVER TAKEOVER,
// so it does not measure how long Redis takes to notice a dead master.
//
// # Play
//
// A seed fixes the order, targets and lengths of the faults. They come up to a second apart, so that
// their effects overlap. Meanwhile clients with a 2 s heartbeat play game after game, a move every
// 200 ms, in eight kinds of room: two people; two people with two devices each, which race different
// edges through different nodes; people with a clock; people and bots; a person and a stand-in; bots
// alone; and takebacks, between people and against a bot, after which the undone move is sent again.
// Each room has a spectator. With PostgreSQL, accounts play rated games, and a Swiss, a rated round
// robin and an arena are always under way.
//
// # Checks
//
// After each round of faults:
//
//   - Every game ended, played out by the rules, and its clocks stood still for at least 7 s of a 10 s outage.
//   - Every client holds the board that a newly started node reads from the store.
//   - No connection got a gap or a repeat.
//   - The history is linearizable, by porcupine, with each ply a register that is written once between
//     two takebacks. Every move and its reply, every event, every welcome and the stored games take
//     part. So a lost or doubled move, two winners of a race, a refused move that was stored, an undone
//     move drawn again and a stale welcome all fail. Only at the site that does not wait may a move made
//     during a failover be lost, and a client be corrected for 10 s afterward.
//   - Each takeback was asked for by everyone, and undid one turn of the asker's.
//   - Each game is in the archive once, and each account's totals and rating are those of its games.
//   - With the database down, the quickest first, last and other move of a game were each confirmed in
//     under a second, so none waits for it.
//   - Each tournament finished with every pairing that its players were given, no room beside them and
//     nobody paired twice in a round. Its results and standings are those of its rooms, and its club's
//     season is that of its standings.
//
// TestABrokenServerIsCaught builds the server without the head check in its Redis script, and without
// the wait for replicas. It passes only when the same model catches both.
package faults
