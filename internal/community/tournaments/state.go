package tournaments

import (
	"slices"
	"time"

	"github.com/doublecross/doublecross/internal/community/tournaments/pairing"
	"github.com/doublecross/doublecross/internal/community/tournaments/standings"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// The types of this file are stored as JSON, so a field's name and meaning are kept for good.

// A tournament that is left alone ends after these times.
const (
	maxWaiting = 30 * 24 * time.Hour
	maxPaused  = 7 * 24 * time.Hour
)

// tournament is what a tournament holds apart from its entrants and games. Its size is bounded.
type tournament struct {
	proto.TournamentSummary
	Version int    `json:"version"` // grows with each change that people can see
	Seed    uint64 `json:"seed"`
	Joined  int    `json:"joined"` // the number of the latest entrant
	Paired  int    `json:"paired"` // how many games it has had
	// Stamps is the sum of those of its entrants and games. It tells a copy whether it has all that changed.
	Stamps uint32 `json:"stamps,omitempty"`

	Request    string   `json:"request,omitempty"`    // a hash of who asked for it and how, to know a repeat by
	PassHashes []string `json:"passHashes,omitempty"` // of the passes that give control, oldest first

	// Of one that repeats another.
	FirstStart time.Time `json:"firstStart,omitzero"` // of its series
	Deserted   int       `json:"deserted,omitempty"`  // how many in a row before it nobody joined

	Erased         bool `json:"erased,omitempty"` // its class is gone, and it goes once its pupils have, and its rooms have followed
	StaleTieBreaks bool `json:"staleTieBreaks,omitempty"`

	// When some node must next do each thing. The zero time is never.
	StepAt  time.Time `json:"stepAt,omitzero"`  // see whether it can move on
	SyncAt  time.Time `json:"syncAt,omitzero"`  // make rooms follow the games that have changed
	CallAt  time.Time `json:"callAt,omitzero"`  // call the pupils of its class
	AuditAt time.Time `json:"auditAt,omitzero"` // check the rooms of all games under way
}

func (t *tournament) paused() bool { return !t.PausedAt.IsZero() }

func (t *tournament) rest() time.Duration { return time.Duration(t.Pause) * time.Second }

// endsBy returns when the tournament ends by itself, whatever is played.
func (t *tournament) endsBy() time.Time {
	switch {
	case t.Status == proto.Finished:
		return time.Time{}
	case t.Status == proto.Waiting && t.Repeat != "":
		return t.StartsAt.Add(callOffAfter)
	case t.Status == proto.Waiting && t.StartsAt.After(t.CreatedAt):
		return t.StartsAt.Add(maxWaiting)
	case t.Status == proto.Waiting:
		return t.CreatedAt.Add(maxWaiting)
	case t.paused():
		return t.PausedAt.Add(maxPaused)
	}
	return t.EndsAt
}

// due returns when some node must next advance the tournament.
func (t *tournament) due() time.Time {
	due := earliest(t.StepAt, t.SyncAt, t.CallAt, t.AuditAt, t.endsBy())
	if t.paused() {
		return due
	}
	return earliest(due, t.NextRoundAt)
}

// earliest takes the zero time to mean never, as reached does.
func earliest(times ...time.Time) (first time.Time) {
	for _, t := range times {
		if first.IsZero() || !t.IsZero() && t.Before(first) {
			first = t
		}
	}
	return first
}

func reached(t, now time.Time) bool { return !t.IsZero() && !t.After(now) }

// botNumber stands for the bot among the numbers of entrants, which count from 1.
const botNumber = 0

// entrant is one place in a tournament. Games name it by its number, so it can pass to another player.
type entrant struct {
	Number   int    `json:"number"`
	Player   string `json:"player"`
	Name     string `json:"name"`
	Handle   string `json:"handle,omitempty"`
	Program  bool   `json:"program,omitempty"`
	Renamed  bool   `json:"renamed,omitempty"`  // by the organiser, whose choice stands
	AliasFor string `json:"aliasFor,omitempty"` // the account that its alias is recorded to stand for

	standings.Score
	pairing.Sides
	Games    int       `json:"games,omitempty"`  // how often it has been paired
	Recent   []int     `json:"recent,omitempty"` // its latest opponents, oldest first
	OddOut   int       `json:"oddOut,omitempty"` // how often it has had a bye or the bot
	ByeRound int       `json:"byeRound,omitempty"`
	Room     string    `json:"room,omitempty"` // of its game under way, unless it is in a league
	ReadyAt  time.Time `json:"readyAt,omitzero"`

	Missed    int  `json:"missed,omitempty"` // first moves, since it last joined
	Withdrawn bool `json:"withdrawn,omitempty"`
	Removed   bool `json:"removed,omitempty"`

	PassHash  string    `json:"passHash,omitempty"`
	PassUntil time.Time `json:"passUntil,omitzero"` // zero once it has been used

	Stamp uint32 `json:"stamp,omitempty"` // drawn anew each time that it is saved

	counted bool // it was listed when it was last loaded or saved
}

func (e *entrant) active() bool { return !e.Withdrawn && !e.Removed }

func (e *entrant) playing() bool { return e.active() && e.Room != "" }

// listed reports whether the entrant is in the standings.
func (e *entrant) listed() bool { return !e.Removed && (!e.Withdrawn || e.Games+e.OddOut > 0) }

// game is a pairing. It is committed before its room is made.
type game struct {
	standings.Game
	Room      string       `json:"room"`
	Round     int          `json:"round"`
	Board     int          `json:"board"` // its place in the round
	Reason    proto.Reason `json:"reason,omitempty"`
	Corrected bool         `json:"corrected,omitempty"`
	Abort     bool         `json:"abort,omitempty"`   // its room must stop
	Quitter   int          `json:"quitter,omitempty"` // the entrant for whom its room must resign
	// Late is how it ended, if that was after the tournament. Its Outcome is then void.
	Late standings.Outcome `json:"late,omitempty"`

	Revision int `json:"revision"` // grows with each change that its room must follow
	Synced   int `json:"synced"`   // the revision that its room last followed; 0 until the room exists

	Stamp uint32 `json:"stamp,omitempty"` // like an entrant's, but 0 unless it is pending
}

func (g *game) open() bool { return g.Outcome == "" }

func (g *game) has(e *entrant) bool { return g.Players[0] == e.Number || g.Players[1] == e.Number }

// verdict returns the ending that the tournament gives the game, or the zero Verdict if that is up to its room.
func (g *game) verdict() table.Verdict {
	switch {
	case g.Corrected:
		return table.Verdict{Reason: proto.Decided, Winners: g.Outcome.Winners()}
	case g.Abort:
		return table.Verdict{Reason: proto.Aborted}
	case g.Quitter != 0:
		return table.Verdict{Reason: proto.Resigned, Winners: []int{1 - slices.Index(g.Players[:], g.Quitter)}}
	}
	return table.Verdict{}
}

func (g *game) unsynced() bool { return g.Synced != g.Revision }

func (g *game) pending() bool { return g.open() || g.unsynced() }

func (g *game) againstBot() bool { return g.Players[0] == botNumber || g.Players[1] == botNumber }

// missedBy reports whether a side did not come to the game.
func (g *game) missedBy(side int) bool {
	return g.Reason == proto.NoShow && g.Outcome.Halves(side) == 0
}
