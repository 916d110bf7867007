package table

// Person is whoever makes a request, gives a command or is given a seat: a guest, an account or a
// program. It is the one type for that, from the hub down to the table.
type Person struct {
	Player  string // "" for a request with no token
	Name    string
	Program bool
	// Address is whom the limits charge for what the person asks, or "" for nobody. It is never stored.
	Address string

	// These are set only for a signed-in player.
	Handle      string
	Guest       string // the id that they had as a guest, whose seats and rooms pass to them as they join
	Rating      int
	Provisional bool
	Muted       bool
}

// Site is what a host has chosen for the whole service.
type Site struct {
	GeneratedNames bool // everyone goes by a made-up name, whatever they type
	ChatOff        bool // nobody may chat in any room
}
