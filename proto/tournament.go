package proto

import "time"

// TournamentFormat is how a tournament pairs its players.
type TournamentFormat string

// The formats.
const (
	Swiss      TournamentFormat = "swiss"       // a set number of rounds, between players of like score
	RoundRobin TournamentFormat = "round-robin" // everyone meets everyone once
	Arena      TournamentFormat = "arena"       // players are paired as they come free, until time is up
)

// Repeat is how often a tournament comes again.
type Repeat string

// The ways to repeat.
const (
	Daily  Repeat = "daily"
	Weekly Repeat = "weekly"
)

// Limits of a tournament.
const (
	MaxEntrants           = 2000
	MaxRoundRobinEntrants = 64
	MaxRounds             = 30      // of a Swiss
	MaxArenaMinutes       = 12 * 60 // of an arena
	MaxTournamentName     = 60      // characters
)

// TournamentBot stands in [Pairing.Players] for the bot that plays an odd player out.
const TournamentBot = "bot"

// TournamentSettings is the body of POST /api/tournaments. Start from [DefaultTournament] or
// [ClassTournament]: the zero value is not valid.
//
//wire:optional
type TournamentSettings struct {
	Name    string           `json:"name"`
	Format  TournamentFormat `json:"format"`
	Rounds  int              `json:"rounds,omitempty"`  // of a Swiss; in a round robin the field decides
	Minutes int              `json:"minutes,omitempty"` // of an arena
	Pause   int              `json:"pause"`             // seconds between rounds, or between a player's arena games
	Game    Settings         `json:"game"`              // of every game; Game.Rated makes the tournament rated

	Public         bool      `json:"public"`                   // it is listed
	StartsAt       time.Time `json:"startsAt,omitzero"`        // without it, the organiser starts it
	FirstMove      int       `json:"firstMove,omitempty"`      // seconds for each player's first move; 0 means 30
	Bot            string    `json:"bot,omitempty"`            // the level that an odd player out meets, in place of a bye
	GeneratedNames bool      `json:"generatedNames,omitempty"` // players go by made-up names, whatever they type

	Group    string `json:"group,omitempty"`    // the code of the class or club whose members alone may join
	Repeat   Repeat `json:"repeat,omitempty"`   // it comes again at the hour of StartsAt
	TimeZone string `json:"timeZone,omitempty"` // in which that hour is kept, such as "Europe/Paris"
}

// League reports whether all the tournament's games run at once, as those of a slow round robin do.
func (t TournamentSettings) League() bool { return t.Format == RoundRobin && t.Game.Days > 0 }

// DefaultTournament returns what an empty request asks for.
func DefaultTournament() TournamentSettings {
	game := DefaultSettings()
	game.AwayAfter = 0
	return TournamentSettings{Name: "Tournament", Format: Swiss, Rounds: 5, Minutes: 20, Pause: 15, Game: game}
}

// ClassTournament returns settings that fit a lesson of 40 minutes, with no chat and made-up names.
func ClassTournament() TournamentSettings {
	s := DefaultTournament()
	s.Name, s.Pause, s.FirstMove, s.Bot, s.GeneratedNames = "Class tournament", 20, 60, Easy, true
	s.Game.Cols, s.Game.Rows, s.Game.Clock, s.Game.Chat = 4, 4, &Clock{Initial: 120, Increment: 2}, ChatOff
	return s
}

// TournamentSummary is a tournament without its standings and games.
type TournamentSummary struct {
	Code string `json:"code"`
	TournamentSettings
	Status   Status `json:"status"`
	Round    int    `json:"round"`    // 0 before the start; in an arena, how many times it has paired
	Entrants int    `json:"entrants"` // how many players it has
	Playing  int    `json:"playing"`  // how many games are under way

	Class  bool   `json:"class,omitempty"`  // its group is a class
	Next   string `json:"next,omitempty"`   // the code of the one that repeats it, made as this one begins
	Winner string `json:"winner,omitempty"` // the name at the top of its final standings; only in a group's lists

	CreatedAt   time.Time `json:"createdAt"`
	StartedAt   time.Time `json:"startedAt,omitzero"`
	NextRoundAt time.Time `json:"nextRoundAt,omitzero"` // set between rounds
	EndsAt      time.Time `json:"endsAt,omitzero"`      // of an arena under way
	PausedAt    time.Time `json:"pausedAt,omitzero"`    // while it is set, NextRoundAt and EndsAt come no nearer
	EndedAt     time.Time `json:"endedAt,omitzero"`
}

// Tournament answers GET /api/tournaments/{code}. Its lists are never null.
type Tournament struct {
	TournamentSummary
	Version   int        `json:"version"`   // grows with every change
	TieBreaks []TieBreak `json:"tieBreaks"` // the rules that order equal points, the first rule first
	Standings []Standing `json:"standings"`
	Games     []Pairing  `json:"games"` // this round's, and any others that are under way
	Byes      []string   `json:"byes"`  // the players who sit out this round
}

// TieBreak is a rule that orders players with equal points. Those still level stand in the order in
// which they joined.
type TieBreak string

// The tie-breaks. Each is also a field of [Standing].
const (
	Buchholz        TieBreak = "buchholz"        // the points of all one's opponents
	SonnebornBerger TieBreak = "sonnebornBerger" // the points of those one beat, and half of those one drew with
	MostWins        TieBreak = "wins"
	MostBoxes       TieBreak = "boxes" // the boxes that one took; a winner also gets those that were left
)

// Standing is one player's line in the standings.
type Standing struct {
	Player string  `json:"player"`
	Name   string  `json:"name"` // differs from every other in the tournament
	Rank   int     `json:"rank"` // counts from 1, and is never shared
	Points float64 `json:"points"`

	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
	Byes   int `json:"byes"`
	Boxes  int `json:"boxes"`
	// These two are brought up to date as each round ends.
	Buchholz        float64 `json:"buchholz"`
	SonnebornBerger float64 `json:"sonnebornBerger"`

	Handle    string `json:"handle,omitempty"`
	Program   bool   `json:"program,omitempty"`
	Room      string `json:"room,omitempty"`      // of the game that they are playing now
	Withdrawn bool   `json:"withdrawn,omitempty"` // is not paired until they join again
}

// Pairing is one game of a tournament.
type Pairing struct {
	Round   int      `json:"round"`
	Room    string   `json:"room"`
	Players []string `json:"players"` // two ids, the first mover first
	Names   []string `json:"names"`
	Status  Status   `json:"status"`  // Playing or Finished
	Winners []string `json:"winners"` // both players after a draw; nobody if the game does not count

	Reason    Reason `json:"reason,omitempty"`
	Corrected bool   `json:"corrected,omitempty"` // the organiser set the result
	Late      bool   `json:"late,omitempty"`      // it ended after the tournament, and earns no points
}

// PairingList answers GET /api/tournaments/{code}/games.
type PairingList struct {
	Games []Pairing `json:"games"`
}

// Place is what a tournament holds for one player. It answers GET /api/tournaments/{code}/me.
type Place struct {
	Player    string    `json:"player"`
	Status    Status    `json:"status"` // the tournament's
	Organiser bool      `json:"organiser"`
	Standing  *Standing `json:"standing,omitempty"` // nil unless they have joined
	Game      *Pairing  `json:"game,omitempty"`     // the one that they are to play now; in a league, the first
	Bye       bool      `json:"bye,omitempty"`      // they sit out this round
	Missed    bool      `json:"missed,omitempty"`   // they were withdrawn for missing two games
	Removed   bool      `json:"removed,omitempty"`
}

// TournamentList answers GET /api/tournaments. In each list, unfinished tournaments come first.
type TournamentList struct {
	Tournaments []TournamentSummary           `json:"tournaments"` // the listed ones
	Mine        []TournamentSummary           `json:"mine"`        // those that the caller organises or has joined
	Presets     map[string]TournamentSettings `json:"presets"`     // "default" and "class"
}

// Entry is the body of POST /api/tournaments/{code}/join.
type Entry struct {
	Name    string `json:"name,omitempty"`
	Program bool   `json:"program,omitempty"`
}

// TournamentAction is the last part of the route of an [Order].
type TournamentAction string

// The organiser's actions, with the fields of [Order] that each uses. Brackets mark optional ones.
const (
	StartTournament  TournamentAction = "start"
	PauseTournament  TournamentAction = "pause"
	ResumeTournament TournamentAction = "resume"
	NextRound        TournamentAction = "next" // [Round]; with it, an order sent again begins no further round
	EndTournament    TournamentAction = "end"
	RenameEntrant    TournamentAction = "rename"  // Player Name
	RemoveEntrant    TournamentAction = "remove"  // Player
	CorrectResult    TournamentAction = "correct" // Room Winners
)

// Order is the body of an organiser's action.
type Order struct {
	Round   int      `json:"round,omitempty"`
	Player  string   `json:"player,omitempty"`
	Name    string   `json:"name,omitempty"`
	Room    string   `json:"room,omitempty"`
	Winners []string `json:"winners,omitzero"` // as in [Pairing]
	Page    string   `json:"page,omitempty"`   // for a pass: the tournament's page, for [IssuedPass.QR]
}

// Pass is a secret that gives whoever claims it a guest's place, or control of the tournament.
type Pass struct {
	Pass string `json:"pass"`
}

// IssuedPass answers the request for a pass.
type IssuedPass struct {
	Pass
	QR []string `json:"qr,omitempty"` // encodes PAGE#pass=PASS, as [DeviceCode.QR] does its link
}
