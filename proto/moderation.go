package proto

import "time"

// Limits on what is written for a moderator or by one, in characters.
const (
	MaxReportLength = 1000
	MaxReasonLength = 300
)

// ReportReason is what a report is about.
type ReportReason string

// The reasons.
const (
	ReportAbuse    ReportReason = "abuse"
	ReportCheating ReportReason = "cheating"
	ReportName     ReportReason = "name"
	ReportOther    ReportReason = "other"
)

// ReportReasons returns every reason.
func ReportReasons() []ReportReason {
	return []ReportReason{ReportAbuse, ReportCheating, ReportName, ReportOther}
}

// ReportStatus is where a report stands.
type ReportStatus string

// The statuses.
const (
	ReportOpen      ReportStatus = "open"
	ReportActedOn   ReportStatus = "resolved" // a moderator acted on it
	ReportDismissed ReportStatus = "dismissed"
)

// Scene is where something happened, or what a moderator acts on. At most one of its codes is set.
type Scene struct {
	Room       string `json:"room,omitempty"`
	Game       int    `json:"game,omitempty"` // of Room; its latest if left out
	Tournament string `json:"tournament,omitempty"`
	Group      string `json:"group,omitempty"`
}

// ReportRequest is the body of POST /api/reports.
type ReportRequest struct {
	// Player is an id or a handle. With a tournament or a group it may be left out, for whoever runs that.
	Player string `json:"player,omitempty"`
	Scene
	Reason ReportReason `json:"reason"`
	Text   string       `json:"text,omitempty"`
}

// Receipt answers POST /api/reports.
type Receipt struct {
	ID string `json:"id"`
}

// Report is a report as moderators see it.
type Report struct {
	ID     string `json:"id"`
	Player string `json:"player"`
	Name   string `json:"name"` // their handle, or what they were called there
	Scene
	Reason   ReportReason `json:"reason"`
	Text     string       `json:"text"`
	Status   ReportStatus `json:"status"`
	Chat     []Chat       `json:"chat"` // the room's lines as they stood when the report was made
	At       time.Time    `json:"at"`
	By       string       `json:"by"`
	ByName   string       `json:"byName"`
	Reported int          `json:"reported"` // how many reports there are of this player, this one included
	Punished int          `json:"punished"` // how often they have been muted, banned or renamed
}

// ReportList answers GET /api/mod/reports: the open ones first.
type ReportList struct {
	Reports []Report `json:"reports"`
	Open    int      `json:"open"` // on all pages
	Next    string   `json:"next"` // the cursor of the next page, or "" after the last
}

// ActionKind is something that a moderator or the operator does.
type ActionKind string

// The actions.
const (
	ActMute    ActionKind = "mute"
	ActUnmute  ActionKind = "unmute"
	ActBan     ActionKind = "ban"
	ActUnban   ActionKind = "unban"
	ActRename  ActionKind = "rename"  // a player, a tournament or a group
	ActClose   ActionKind = "close"   // a room
	ActDelist  ActionKind = "delist"  // a tournament
	ActVoid    ActionKind = "void"    // a game of a room, or all of a player's
	ActResolve ActionKind = "resolve" // a report, as dealt with
	ActDismiss ActionKind = "dismiss" // a report, as needing nothing
	ActUndo    ActionKind = "undo"    // an earlier action

	// Only the operator does these.
	ActGrant         ActionKind = "grant"
	ActRevoke        ActionKind = "revoke"
	ActResetPassword ActionKind = "reset-password"
	ActExport        ActionKind = "export"
	ActDelete        ActionKind = "delete"
)

// ActionRequest is the body of POST /api/mod/actions.
type ActionRequest struct {
	Action ActionKind `json:"action"`
	Player string     `json:"player,omitempty"` // an id or a handle
	Scene
	Hours  float64 `json:"hours,omitempty"`  // how long a mute, a ban or a player's new name lasts; for good if left out
	Reason string  `json:"reason,omitempty"` // the player is shown it
	Name   string  `json:"name,omitempty"`   // the new one; a made-up one if left out
	Report string  `json:"report,omitempty"` // the id of a report that this deals with
	Undoes string  `json:"undoes,omitempty"` // the id of an action
}

// Action is an entry of the moderators' log.
type Action struct {
	ID     string     `json:"id"`
	Action ActionKind `json:"action"`
	Player string     `json:"player"`
	Handle string     `json:"handle,omitempty"` // the player's, today
	Scene
	By       string    `json:"by"` // a moderator's id, or "operator"
	ByHandle string    `json:"byHandle,omitempty"`
	Reason   string    `json:"reason"`
	At       time.Time `json:"at"`
	Until    time.Time `json:"until,omitzero"`
	Name     string    `json:"name,omitempty"`
	Report   string    `json:"report,omitempty"`
	Undoes   string    `json:"undoes,omitempty"`
	Undone   bool      `json:"undone,omitempty"`
	Final    bool      `json:"final,omitempty"` // it cannot be undone
}

// ActionList answers GET /api/mod/log, newest first.
type ActionList struct {
	Actions []Action `json:"actions"`
	Next    string   `json:"next"` // the cursor of the next page, or "" after the last
}

// Sanction is a mute, a ban or a name that a player is under.
type Sanction struct {
	Action ActionKind `json:"action"`
	Reason string     `json:"reason"`
	Until  time.Time  `json:"until,omitzero"`
	Name   string     `json:"name,omitempty"`
}

// Notice is something that a player has yet to read: a sanction, or what came of a report of theirs.
type Notice struct {
	ID      string  `json:"id"`
	Message string  `json:"message"`
	Phrase  *Phrase `json:"phrase"`
}

// Notices answers GET /api/me/notices.
type Notices struct {
	Notices   []Notice `json:"notices"`
	Moderator bool     `json:"moderator,omitempty"`
}

// PlayerFile answers GET /api/mod/players/{who}: a guest's or an account's history. Its lists have the latest of each.
type PlayerFile struct {
	Player    string     `json:"player"`
	Name      string     `json:"name"`
	Profile   *Profile   `json:"profile,omitempty"` // an account's
	Sanctions []Sanction `json:"sanctions"`
	Reports   []Report   `json:"reports"`
	Actions   []Action   `json:"actions"`
	Games     []Summary  `json:"games"`
}

// Match is something that a moderator's search found: a player, or a place.
type Match struct {
	Name   string `json:"name"`
	Player string `json:"player,omitempty"` // the player, or whoever runs the tournament or group
	Guest  bool   `json:"guest,omitempty"`
	Scene
	Seats []Seat `json:"seats,omitempty"` // of a room
	Chat  []Chat `json:"chat,omitempty"`  // of a room
}

// Matches answers GET /api/mod/search.
type Matches struct {
	Matches []Match `json:"matches"`
}

// untilForm names its zone, since the server does not know the reader's.
const untilForm = "2006-01-02 15:04 UTC"

// Refusal tells the person who is under a sanction what it is, why, and for how long.
func (s Sanction) Refusal() *Error {
	switch until := s.Until.UTC().Format(untilForm); {
	case s.Action == ActRename:
		return Refuse(NotAllowed, "moderation.renamed", "name", s.Name, "reason", s.Reason)
	case s.Action == ActMute && s.Until.IsZero():
		return Refuse(ChatClosed, "moderation.muted", "reason", s.Reason)
	case s.Action == ActMute:
		return Refuse(ChatClosed, "moderation.mutedUntil", "until", until, "reason", s.Reason)
	case s.Until.IsZero():
		return Refuse(NotAllowed, "moderation.banned", "reason", s.Reason)
	default:
		return Refuse(NotAllowed, "moderation.bannedUntil", "until", until, "reason", s.Reason)
	}
}
