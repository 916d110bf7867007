package hub

import (
	"cmp"
	"context"
	"time"
)

const (
	defaultMaxConnections = 50_000
	connectionsPerAddress = 1000
	ownSocketsPerPlayer   = 32
	myGamesWeight         = 5 // the requests that one listing of a player's games counts as
	storedBytesPerDay     = 128 << 20

	pruneEvery = 10 * time.Second
)

// limits are the hub's limits on rates and counts, each for this node alone. They sit above what a
// class of a hundred behind one address does. docs/operating.md lists them. With NoRateLimits they
// are all nil, and a nil limit allows everything.
type limits struct {
	// For each address.
	requests    *limit
	rooms       *limit
	botGames    *limit
	storedBytes *limit
	wrongCodes  *limit
	reviews     *limit
	imports     *limit

	// For each player.
	commands *limit
	chat     *limit

	// On what is open at once.
	nodeConnections    *counter
	addressConnections *counter
	feeds              *counter

	lifted bool
	all    []*limit
}

func newLimits(options Options) *limits {
	l := &limits{lifted: options.NoRateLimits}
	l.requests = l.add("requests_per_address", 5000, time.Second/300, "limits.requests")
	l.rooms = l.add("rooms_per_address", 500, time.Second/2, "limits.rooms")
	l.botGames = l.add("bot_rooms_per_address", 120, 30*time.Second, "limits.botGames")
	l.storedBytes = l.add("stored_bytes_per_address", storedBytesPerDay, 24*time.Hour/storedBytesPerDay, "limits.storedBytes")
	l.wrongCodes = l.add("wrong_codes_per_address", 300, time.Second, "limits.wrongCodes")
	l.reviews = l.add("reviews_per_address", 200, 3*time.Second, "limits.reviews")
	l.imports = l.add("imports_per_address", 200, 10*time.Second, "limits.imports")
	l.commands = l.add("commands_per_player", 200, 50*time.Millisecond, "limits.commands")
	l.chat = l.add("chat_per_player", 10, time.Second, "limits.chat")
	if !l.lifted {
		l.nodeConnections = newCounter("connections_per_node", cmp.Or(options.MaxConnections, defaultMaxConnections), "limits.nodeConnections")
		l.addressConnections = newCounter("connections_per_address", connectionsPerAddress, "limits.addressConnections")
		l.feeds = newCounter("own_sockets_per_player", ownSocketsPerPlayer, "challenges.tooManySockets")
	}
	return l
}

// add makes a limit that allows a burst at once, and then one more for each interval. Its name is
// the label of its metric, and text is the key of its refusal. Only New, and so route, may call it.
func (l *limits) add(name string, burst int, interval time.Duration, text string) *limit {
	if l.lifted {
		return nil
	}
	one := newLimit(name, burst, interval, text)
	l.all = append(l.all, one)
	return one
}

// enterSocket counts a socket, or refuses it.
func (l *limits) enterSocket(address string) error {
	if err := l.nodeConnections.enter(""); err != nil {
		return err
	}
	err := l.addressConnections.enter(address)
	if err != nil {
		l.nodeConnections.leave("")
	}
	return err
}

func (l *limits) leaveSocket(address string) {
	l.addressConnections.leave(address)
	l.nodeConnections.leave("")
}

func (l *limits) pruneLoop(ctx context.Context) {
	ticker := time.NewTicker(pruneEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			for _, one := range l.all {
				one.prune()
			}
		}
	}
}
