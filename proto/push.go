package proto

// PushKind is a kind of notification, which a device may turn off.
type PushKind string

// The kinds of notification.
const (
	PushTurn       PushKind = "turn"       // it has become one's turn in a slow game
	PushDeadline   PushKind = "deadline"   // that turn is nearly over
	PushChallenge  PushKind = "challenge"  // someone has sent one a challenge
	PushTournament PushKind = "tournament" // one's tournament is about to begin, or one's game in it has
	PushAssignment PushKind = "assignment" // one's group has been set some work
)

// PushKey answers GET /api/push.
type PushKey struct {
	Key string `json:"key"` // the public VAPID key, in base64url: a browser's applicationServerKey
}

// PushSubscription is the body of PUT /api/me/push: a browser's PushSubscription, and what its person wants.
type PushSubscription struct {
	Endpoint       string   `json:"endpoint"`
	Keys           PushKeys `json:"keys"`
	ExpirationTime *float64 `json:"expirationTime,omitempty" wire:"nullable"` // ignored

	Language string     `json:"language,omitempty"` // such as "de"; without it, the request's Accept-Language decides
	Off      []PushKind `json:"off,omitempty"`      // the kinds that this device does not want
}

// PushKeys are what a device's notifications are encrypted for, in base64url.
type PushKeys struct {
	P256dh string `json:"p256dh"`
	Auth   string `json:"auth"`
}

// PushEndpoint is the body of DELETE /api/me/push.
type PushEndpoint struct {
	Endpoint string `json:"endpoint"`
}

// Notification is what a push holds, once it is decrypted.
type Notification struct {
	Kind     PushKind `json:"kind"` // a notification replaces the last one of its kind
	Title    string   `json:"title"`
	Body     string   `json:"body"`
	Page     string   `json:"page"` // what it opens, from the site's root, such as "r/K7QM2X4P"
	Language string   `json:"language"`
}
