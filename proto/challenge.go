package proto

import "time"

// The topics of a player's own socket, /api/me/ws. It begins subscribed to the first two.
const (
	ChallengesTopic = "challenges" // a [ChallengesUpdate] at once, and after each change
	GamesTopic      = "games"      // a [GamesUpdate] at once, as a game begins or ends, and as a slow game changes turn
	WaitingTopic    = "waiting"    // no events: a program is listed as online while it is subscribed
)

// FirstMover says who begins a challenge's game.
type FirstMover string

// The first movers. A rated game's is always random.
const (
	RandomFirst    FirstMover = "random"
	MakerFirst     FirstMover = "maker"
	RecipientFirst FirstMover = "recipient"
)

// ChallengeRequest is the body of POST /api/challenges. Start Game from [DefaultSettings].
//
//wire:optional game
type ChallengeRequest struct {
	To    string     `json:"to"` // a handle
	Game  Settings   `json:"game"`
	First FirstMover `json:"first,omitempty"` // "" is RandomFirst
	Name  string     `json:"name,omitempty"`  // under which a guest is seated
	// Key is any text. A maker's requests with the same key are one challenge, even once it is accepted.
	Key string `json:"key,omitempty"`
}

// ChallengeStatus is where a challenge stands.
type ChallengeStatus string

// The statuses of a challenge.
const (
	ChallengePending   ChallengeStatus = "pending"
	ChallengeAccepted  ChallengeStatus = "accepted"
	ChallengeDeclined  ChallengeStatus = "declined"
	ChallengeWithdrawn ChallengeStatus = "withdrawn"
	ChallengeLapsed    ChallengeStatus = "lapsed" // its maker left, or nobody answered in time
)

// DeclineReason is why a challenge was declined. It is not free text, so it cannot carry abuse.
type DeclineReason string

// The reasons for declining. A person may also give none.
const (
	DeclineLater  DeclineReason = "later"  // not now: the player is busy
	DeclineSize   DeclineReason = "size"   // not on that board
	DeclineClock  DeclineReason = "clock"  // not with that clock, or lack of one
	DeclineRated  DeclineReason = "rated"  // not a rated game
	DeclineCasual DeclineReason = "casual" // not an unrated game
	DeclineTerms  DeclineReason = "terms"  // not with its other settings
)

// Decline is the body of POST /api/challenges/{id}/decline.
type Decline struct {
	Reason DeclineReason `json:"reason,omitempty"`
}

// Challenge is one player's offer of a game to another.
type Challenge struct {
	ID     string          `json:"id"`
	From   string          `json:"from"` // a handle, or "" for a guest, who may challenge only programs
	To     string          `json:"to"`
	Game   Settings        `json:"game"`
	First  FirstMover      `json:"first"`
	Status ChallengeStatus `json:"status"`

	Outgoing bool `json:"outgoing"` // whoever is reading this made it
	// These describe the other player, unless that is a guest.
	Rating      int  `json:"rating,omitempty"`
	Provisional bool `json:"provisional,omitempty"`
	Program     bool `json:"program,omitempty"`

	Room      string        `json:"room,omitempty"`   // once it is accepted
	Reason    DeclineReason `json:"reason,omitempty"` // once it is declined
	CreatedAt time.Time     `json:"createdAt"`
	ExpiresAt time.Time     `json:"expiresAt,omitzero"` // of a pending slow challenge; a live one lasts while its maker stays
	EndedAt   time.Time     `json:"endedAt,omitzero"`
}

// Challenges answers GET /api/me/challenges. Each list has the newest first.
type Challenges struct {
	In    []Challenge `json:"in"`    // pending, for this player to answer
	Out   []Challenge `json:"out"`   // pending, made by this player
	Ended []Challenge `json:"ended"` // of both kinds, which were lately answered or withdrawn, or lapsed
}

// ChallengesUpdate is the "challenges" event. It replaces the one before.
type ChallengesUpdate struct {
	Challenges
}

// GamesUpdate is the "games" event: a player's unfinished games. It replaces the one before.
type GamesUpdate struct {
	Games []Summary `json:"games"`
}

func (*ChallengesUpdate) eventType() string { return "challenges" }
func (*GamesUpdate) eventType() string      { return "games" }

// Challengers says who may challenge a player.
type Challengers string

// The choices of who may challenge.
const (
	AnyChallenger     Challengers = "anyone"
	PeopleOnly        Challengers = "people"    // not programs
	PastOpponentsOnly Challengers = "opponents" // those whom the player has played
	NoChallenger      Challengers = "nobody"
)

// ChallengeChoices is the body of PUT /api/me/challenges/choices.
//
//wire:optional
type ChallengeChoices struct {
	From  Challengers `json:"from"`
	Offer *Settings   `json:"offer,omitempty"` // a game that a program would accept, for its Play button
	// RatedOffer is a rated game that it would accept, which that button asks for when an account presses it.
	RatedOffer *Settings `json:"ratedOffer,omitempty"`
}

// ChallengePreferences answers GET /api/me/challenges/choices.
type ChallengePreferences struct {
	ChallengeChoices
	Blocked []string `json:"blocked"` // handles, and the ids of those who have none
}

// ProgramList answers GET /api/programs: those that are online and wait for challenges, strongest first.
type ProgramList struct {
	Programs []WaitingProgram `json:"programs"`
}

// WaitingProgram is a program that is online.
type WaitingProgram struct {
	Player     string    `json:"player"`
	Handle     string    `json:"handle"`
	Rating     Rating    `json:"rating"`
	Offer      *Settings `json:"offer,omitempty"`
	RatedOffer *Settings `json:"ratedOffer,omitempty"`
}
