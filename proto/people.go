package proto

// Block is someone whom a player will neither play nor hear.
type Block struct {
	Player string `json:"player"`
	Handle string `json:"handle,omitempty"` // absent for a guest, and for someone known only by a made-up name
}

// BlockList answers GET /api/me/blocks.
type BlockList struct {
	Blocks []Block `json:"blocks"`
}

// GuestToken is the body of POST /api/me/guest, which gives an account all that a guest has.
type GuestToken struct {
	Token string `json:"token"`
}
