package proto

import "time"

// NeedsTopic sends a [NeedsUpdate] at once, and after each change. A player's own socket begins subscribed to it.
const NeedsTopic = "needs"

// NeedKind is why a person is needed.
type NeedKind string

// The kinds of need.
const (
	NeedPairing    NeedKind = "pairing"    // a live game of a tournament
	NeedGame       NeedKind = "game"       // another live game, which is rated or timed, or in which someone waits
	NeedTable      NeedKind = "table"      // a game that begins as soon as they are back
	NeedTournament NeedKind = "tournament" // a tournament that expects them
	NeedChallenge  NeedKind = "challenge"  // a challenge for them to answer
	NeedAssignment NeedKind = "assignment" // work that their group has been set
	NeedTurn       NeedKind = "turn"       // their turn in a slow game
	NeedRematch    NeedKind = "rematch"    // the offer of a rematch of a slow game, for them to answer
)

// Need is one place where a person is needed now.
type Need struct {
	Key  string   `json:"key"` // changes only when the person is worth telling again
	Kind NeedKind `json:"kind"`

	Room       string   `json:"room,omitempty"`
	Tournament string   `json:"tournament,omitempty"`
	Challenge  string   `json:"challenge,omitempty"` // its id
	Group      string   `json:"group,omitempty"`     // its code
	Names      []string `json:"names"`               // of the other players, or of the tournament that expects them
	Rated      bool     `json:"rated,omitempty"`
	Days       int      `json:"days,omitempty"`
	Paused     bool     `json:"paused,omitempty"`
	Present    bool     `json:"present,omitempty"` // they are connected to the room, on some device

	IfAway IdleAction `json:"ifAway,omitempty"` // as in [Room], or "" once a bot stands in

	// A live game leaves these out while the person is present and has moved, so that no move changes a need.
	YourTurn  bool       `json:"yourTurn,omitempty"`
	Deadline  time.Time  `json:"deadline,omitzero"`   // by when they must come, move or answer
	Otherwise IdleAction `json:"otherwise,omitempty"` // what happens to a game at Deadline
}

// NeedsUpdate is the "needs" event, which replaces the one before. It also answers GET /api/me/needs.
type NeedsUpdate struct {
	Needs []Need `json:"needs"` // the most pressing first
}

func (*NeedsUpdate) eventType() string { return "needs" }
