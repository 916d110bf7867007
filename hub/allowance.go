package hub

import "github.com/doublecross/doublecross/internal/roomapi"

// addressAllowance charges an address for what its requests and commands cost the service.
type addressAllowance struct {
	limits  *limits
	address string
}

func (h *Hub) allowance(address string) roomapi.Allowance { return addressAllowance{h.limits, address} }

func (a addressAllowance) Store(bytes int) error {
	return a.limits.storedBytes.takeMany(a.address, bytes)
}

func (a addressAllowance) BotGame() error { return a.limits.botGames.take(a.address) }

// quickAllowance also counts a new room, which is the only thing that quick play stores. So joining a
// room that waits is free, and so is asking again, as a player who seeks a rated game keeps doing.
type quickAllowance struct{ addressAllowance }

func (a quickAllowance) Store(bytes int) error {
	err := a.limits.rooms.check(a.address)
	if err == nil {
		err = a.addressAllowance.Store(bytes)
	}
	if err == nil {
		a.limits.rooms.charge(a.address, 1)
	}
	return err
}
