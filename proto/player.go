package proto

import (
	"strings"
	"time"
)

// Limits on accounts, in characters.
const (
	MinHandleLength   = 3
	MaxHandleLength   = 20
	MinPasswordLength = 8
	MaxPasswordLength = 256
)

// SessionPlayer returns the player that a session token names, and false for any other token.
// It checks only the token's form: the server alone knows whether the session is real.
func SessionPlayer(token string) (player string, ok bool) {
	player, secret, _ := strings.Cut(token, ".")
	if ValidateToken(player) != nil || ValidateToken(secret) != nil {
		return "", false
	}
	return player, true
}

// SignUp is the body of POST /api/players.
type SignUp struct {
	Handle   string `json:"handle"`
	Password string `json:"password"`
	Program  bool   `json:"program,omitempty"` // the account is a bot's
	Shared   bool   `json:"shared,omitempty"`  // as in [SignIn]
}

// SignIn is the body of POST /api/sessions. It has a handle and password, or a device code alone,
// or a handle, its recovery code and a new password.
type SignIn struct {
	Handle   string `json:"handle,omitempty"`
	Password string `json:"password,omitempty"`
	Code     string `json:"code,omitempty"`
	Card     string `json:"card,omitempty"` // a pupil's, alone
	Recovery string `json:"recovery,omitempty"`
	Shared   bool   `json:"shared,omitempty"` // others use this device, so the session ends within 12 hours
}

// Session answers signing up and signing in. Its token is used wherever a guest's is.
type Session struct {
	Token    string `json:"token"`
	Player   string `json:"player"`
	Handle   string `json:"handle"`
	Class    string `json:"class,omitempty"`    // the code of the class whose pupil they are
	Recovery string `json:"recovery,omitempty"` // a new recovery code, which the server cannot show again
}

// Device is one of a player's sessions, as GET /api/sessions lists them.
type Device struct {
	ID        string    `json:"id"`
	Name      string    `json:"name"` // such as "Firefox, Android", or "" if unknown
	CreatedAt time.Time `json:"createdAt"`
	SeenAt    time.Time `json:"seenAt"` // to within an hour
	Current   bool      `json:"current,omitempty"`
}

// DeviceCode answers POST /api/me/codes. It signs in one other device.
type DeviceCode struct {
	Code      string `json:"code"`
	ExpiresIn int    `json:"expiresIn"` // seconds
	// QR is a QR code of PAGE#CODE, if the request named a sign-in page: rows of modules, with 1 for dark.
	QR []string `json:"qr,omitempty"`
}

// Rating is a Glicko-2 rating, rounded.
type Rating struct {
	Value       int  `json:"value"`
	Deviation   int  `json:"deviation"`
	Games       int  `json:"games"` // rated ones
	Provisional bool `json:"provisional"`
	Opponents   int  `json:"opponents"` // how many different ones those games were against
}

// Totals count the results of games. A shared first place is a draw.
type Totals struct {
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
}

// Profile answers GET /api/players/{handle} and GET /api/me.
type Profile struct {
	Player    string    `json:"player"`
	Handle    string    `json:"handle"`
	Program   bool      `json:"program,omitempty"`
	Closed    bool      `json:"closed,omitempty"` // by the operator
	CreatedAt time.Time `json:"createdAt"`

	Rating    Rating                       `json:"rating"`  // the live one of a person, and a program's against bots
	History   []RatingPoint                `json:"history"` // that rating after each of its latest games, oldest first
	Ratings   Ratings                      `json:"ratings"`
	Histories map[RatingKind][]RatingPoint `json:"histories"` // the same as History, for each of Ratings
	Rated     Totals                       `json:"rated"`
	Casual    *Totals                      `json:"casual,omitempty"` // only for the player themself

	// Rivals are the most frequent opponents in the latest two-seat games that the caller may see.
	Rivals []Rival `json:"rivals"`
	// HeadToHead counts all this player's results against the caller, if that is another account.
	HeadToHead *Totals `json:"headToHead,omitempty"`
}

// RatingPoint is a rating at a time.
type RatingPoint struct {
	At    time.Time `json:"at"`
	Value int       `json:"value"`
}

// Rival is an account or a built-in level, with a player's results against it.
type Rival struct {
	Handle string `json:"handle,omitempty"`
	Bot    string `json:"bot,omitempty"`
	Totals
}

// GameFilter is the query of GET /api/players/{handle}/games. The zero value asks for the first page of all games.
type GameFilter struct {
	Limit  int    // up to MaxPageSize; 0 leaves it to the server
	Cursor string // the Next of the page before

	Kind     string // "rated" or "casual"
	Result   string // "win", "draw" or "loss"
	Opponent string // a handle, or "bot:" and a level
	Size     string // such as "5x5"
}

// GameList answers GET /api/players/{handle}/games: finished games, newest first.
type GameList struct {
	Games []Summary `json:"games"`
	Next  string    `json:"next"` // the cursor of the next page, or "" after the last
}

// Leaderboard answers GET /api/leaderboard: active accounts with established ratings, best first.
// Its players are ranked by the kind of rating that was asked for, and its programs by [RatingBots].
type Leaderboard struct {
	Players  []Leader `json:"players"`
	Programs []Leader `json:"programs"`
}

// Leader is a line of the leaderboard.
type Leader struct {
	Rank   int    `json:"rank"`
	Player string `json:"player"`
	Handle string `json:"handle"`
	Rating Rating `json:"rating"`
}
