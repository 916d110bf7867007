package hub

import (
	"cmp"
	"time"

	"github.com/doublecross/doublecross/internal/limit"
)

const (
	defaultMaxConnections = 50_000
	connectionsPerAddress = 1000
	ownSocketsPerPlayer   = 32
	myGamesWeight         = 5 // the requests that one listing of a player's games counts as
)

// limits are those of the hub's limits that several routes share. They sit above what a class of a
// hundred behind one address does. docs/limits.md lists them.
type limits struct {
	requests, wrongCodes, reviews, imports *limit.Rate // for each address
	commands, chat                         *limit.Rate // for each player

	nodeConnections, addressConnections, feeds *limit.Count
}

func newLimits(set *limit.Set, maxConnections int) *limits {
	return &limits{
		requests:   set.Rate("requests_per_address", 5000, time.Second/300, "limits.requests"),
		wrongCodes: set.Rate("wrong_codes_per_address", 300, time.Second, "limits.wrongCodes"),
		reviews:    set.Rate("reviews_per_address", 200, 3*time.Second, "limits.reviews"),
		imports:    set.Rate("imports_per_address", 200, 10*time.Second, "limits.imports"),
		commands:   set.Rate("commands_per_player", 200, 50*time.Millisecond, "limits.commands"),
		chat:       set.Rate("chat_per_player", 10, time.Second, "limits.chat"),

		nodeConnections:    set.Count("connections_per_node", cmp.Or(maxConnections, defaultMaxConnections), "limits.nodeConnections"),
		addressConnections: set.Count("connections_per_address", connectionsPerAddress, "limits.addressConnections"),
		feeds:              set.Count("own_sockets_per_player", ownSocketsPerPlayer, "challenges.tooManySockets"),
	}
}

// enterSocket counts a socket, or refuses it.
func (l *limits) enterSocket(address string) error {
	if err := l.nodeConnections.Enter(""); err != nil {
		return err
	}
	err := l.addressConnections.Enter(address)
	if err != nil {
		l.nodeConnections.Leave("")
	}
	return err
}

func (l *limits) leaveSocket(address string) {
	l.addressConnections.Leave(address)
	l.nodeConnections.Leave("")
}
