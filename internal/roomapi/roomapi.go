// Package roomapi is what passes between package rooms and the rest of the server. It is apart from
// that package because whatever rooms exports is kept for good, and this may change.
package roomapi

import (
	"context"
	"io"
	"time"

	"github.com/doublecross/doublecross/proto"
)

// Options are the settings of a rooms.Service that only this module's server gives.
type Options struct {
	// Archive keeps finished games. Without one there is no outbox of results, and no rated game.
	Archive Archive
	// BotFor returns the built-in level that suits a rating. It fills a rated quick game.
	BotFor func(rating int) string
	// BotRating returns a built-in level's fixed rating, which a rated room shows.
	BotRating func(level string) int

	ChatOff        bool // nobody may chat in any room
	GeneratedNames bool // guests go by made-up names, whatever they type
}

// Caller is whoever makes a request, as the hub has identified them.
type Caller struct {
	Player string // "" for a request with no token

	// These are set only for a signed-in player.
	Handle      string
	Guest       string // the id that they had as a guest, whose seats and rooms pass to them as they join
	Rating      int
	Provisional bool
	Program     bool
	Muted       bool

	Allowance Allowance // nil is no limit
}

// Allowance limits what one source of requests may cost. A method that returns a refusal charges nothing.
type Allowance interface {
	// Store charges for a new game or a larger board: the bytes that the store may come to keep for it.
	Store(bytes int) error
	// BotGame charges for a game that bots alone are about to play, or to play on.
	BotGame() error
}

// About how many bytes the store may come to keep for a game: for the room, and for each edge.
const (
	BytesPerGame = 4 << 10
	BytesPerEdge = 48
)

// Conn is a member's connection: a rooms.Conn that also knows when its link fell silent.
type Conn interface {
	Send(frames [][]byte)
	Dismiss(why *proto.Error)
	// Silence is called as the member leaves. It returns how long ago the last sign of life came, if
	// the link was lost, and 0 if it was closed.
	Silence() time.Duration
}

// Member is one connection to a room: a *rooms.Member.
type Member interface {
	Player() string
	Do(cmd *proto.Command) (stored bool)
	Refuse(id string, why *proto.Error)
	Leave()
}

// Rooms is the part of a rooms.Service that the server uses beyond its exported methods. Every error
// is a *proto.Error, and every call may be made again.
type Rooms interface {
	Create(settings proto.Settings, by Caller) (*proto.Room, error)
	Quick(wish proto.Quick, by Caller) (*proto.Room, error)
	// Join is given the caller that hello's token stands for. The welcome repeats that token. A caller
	// with no Player is the guest who holds that token, or a new guest if hello has none.
	Join(code string, hello *proto.Command, by Caller, conn Conn) (Member, error)
	// MyGames includes the games that the caller played as a guest.
	MyGames(by Caller) (*proto.MyGames, error)
	// Unfinished returns only the games that the caller is playing, and costs less.
	Unfinished(by Caller) ([]proto.Summary, error)

	// Reserve makes a room whose seats are taken and whose game has begun, unless that room exists
	// or is in the archive. It returns the room as it is now.
	Reserve(reservation Reservation) (*proto.Room, error)
	// Pause stops a reserved room's game and clocks, or lets them go on.
	Pause(code string, paused bool) error
	// Abort ends a reserved room's game with no result, unless it is over.
	Abort(code string) error
	// Reseat gives a player's seat in a reserved room to an occupant, who may be that player under
	// another name. It does nothing if the player has no seat there, or the game is over.
	Reseat(code, player string, to Occupant) error

	// Observe sends conn a welcome and then a room's moves and changes, until stop is called. It is
	// not counted as a spectator, and hears no chat.
	Observe(code string, conn Conn) (stop func(), err error)

	// Notify tells those who watch a topic, on every node, that it has changed. Word can be lost, so
	// watchers also look from time to time.
	Notify(topic string)
	// Watch calls changed, which must not block, after each Notify of a topic and whenever one may
	// have been missed, until stop is called.
	Watch(topic string, changed func()) (stop func())

	// ServiceID stores an id for good, unless the store has one, and returns the one that it holds.
	// With "" it only reads.
	ServiceID(proposed string) (string, error)
	// Backup writes a consistent copy of the embedded file. With Redis it is errors.ErrUnsupported.
	Backup(w io.Writer) error
}

// PlayerTopic is notified when a slow game of a player's begins, ends or changes turn.
func PlayerTopic(player string) string { return "player:" + player }

// Reservation is a game between known players: a tournament's pairing, or an accepted challenge.
type Reservation struct {
	Code     string
	Settings proto.Settings // Seats is ignored
	Seats    []Occupant     // the first mover first

	Tournament string        // its code, or ""
	FirstMove  time.Duration // how long each player has for their first move; 0 means 30 s
	FixedNames bool          // the players cannot rename themselves
	Paused     bool
}

// Occupant is who a reserved seat is for: a bot if Bot names a level, and otherwise a player.
type Occupant struct {
	Bot string

	Player      string
	Name        string
	Handle      string
	Rating      int
	Provisional bool
	Program     bool
}

// Archive keeps finished games for good. No move waits for it.
type Archive interface {
	// Keep stores finished games, and counts each towards ratings and standings once, however often
	// it is given. A game is known by its Code and Game as well as by its GameID. Keep returns the
	// games in the same order, with each seat's Rating and RatingChange filled in if it was rated.
	Keep(ctx context.Context, games []*proto.Room) ([]*proto.Room, error)
	// Game returns one of a room's games, or with the number 0 its latest. It is nil if there is none.
	Game(ctx context.Context, code string, number int) (*proto.Room, error)
	// Recent returns a player's latest games, private ones included, newest first.
	Recent(ctx context.Context, player string, limit int) ([]proto.Summary, error)
}
