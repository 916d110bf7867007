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
