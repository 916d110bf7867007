package table

import (
	"cmp"
	"time"

	"github.com/doublecross/doublecross/proto"
)

// Person is whoever makes a request, gives a command or is given a seat: a guest, an account or a
// program. It is the one type for that, from the hub down to the table.
type Person struct {
	Player  string // "" for a request with no token
	Name    string
	Program bool
	// Address is whom the limits charge for what the person asks, or "" for nobody. It is never stored.
	Address string
	// GeneratedName means that they go by a made-up name whatever they type, and may name nobody else.
	GeneratedName bool

	// GivenName is what a moderator has called a guest. GeneratedName is then set too.
	GivenName string

	// Alias is the id that others see in a reserved seat, if that is not Player.
	Alias string

	// Visitor means that they may watch although the room is [ClassOnly].
	Visitor bool

	// What [Allow] asks about, for guests and accounts alike.
	Muted, Closed       bool
	WhyMuted, WhyClosed *proto.Error // what they are told, with the reason
	Blocks              []string     // the players whom they have blocked

	// These are set only for a signed-in player.
	Handle      string
	Guest       string // the id that they had as a guest, whose seats and rooms pass to them as they join
	Rating      int
	Provisional bool
	Ratings     proto.Ratings // Rating stands for the person, and a rated room shows the one of these that it moves
	Class       string        // the code of the class whose pupil they are, or ""
	Holiday     time.Time     // when their latest holiday from slow games ends
}

// Called returns the person under the name that they ask for, where they may choose one.
func (p Person) Called(name string) Person {
	if p.GeneratedName || Offensive(name) {
		name = ""
	}
	p.Name = cmp.Or(p.Handle, p.GivenName, proto.CleanName(name))
	return p
}
