package proto

import "time"

// GroupKind says what a group is for.
type GroupKind string

// The kinds of group.
const (
	Class GroupKind = "class" // its leaders make its pupils' accounts, and nobody outside it can see it
	Club  GroupKind = "club"  // accounts join it by its code
)

// Role is what a player is to a group.
type Role string

// The roles.
const (
	RoleLeader    Role = "leader"
	RoleMember    Role = "member"    // in a class, a pupil
	RoleApplicant Role = "applicant" // has asked to join a club, and waits for a leader
	RoleInvited   Role = "invited"   // has been asked to teach a class, and accepts by joining it
	RoleRemoved   Role = "removed"   // cannot join the club again until a leader allows it
)

// Limits of groups.
const (
	MaxGroups      = 100 // that one account has made or joined
	MaxPupils      = 200
	MaxMembers     = 10_000 // of a club, with those who wait or were removed
	MaxLeaders     = 20
	MaxAssignments = 100 // of a class
	MaxPuzzleCount = 50  // of one assignment
	MaxGroupName   = 60  // characters
	MaxPupilName   = 80  // characters
	MaxHolidayDays = 30  // in any 365

	GroupPageMembers     = 250 // in one answer, as are the lines of a season
	GroupPageTournaments = 50
)

// GroupSettings is the body of POST /api/groups, and of PATCH /api/groups/{code}.
//
//wire:optional
type GroupSettings struct {
	Name     string    `json:"name"`
	Kind     GroupKind `json:"kind"`               // it never changes
	Approval bool      `json:"approval,omitempty"` // a club's leaders approve whoever joins

	// The season counts the tournaments that began from the first of these until the second. The
	// zero time sets no bound.
	SeasonFrom  time.Time `json:"seasonFrom,omitzero"`
	SeasonUntil time.Time `json:"seasonUntil,omitzero"`
}

// GroupSummary is a group without its lists.
type GroupSummary struct {
	Code string `json:"code"`
	GroupSettings
	Role      Role      `json:"role,omitempty"` // the caller's, if they have one
	CreatedAt time.Time `json:"createdAt"`
}

// GroupList answers GET /api/groups with the caller's groups.
type GroupList struct {
	Groups []GroupSummary `json:"groups"`
}

// Group answers GET /api/groups/{code}. Its lists are empty for someone who has yet to be let in.
type Group struct {
	GroupSummary
	Size        int                 `json:"size"`        // how many leaders and members it has
	Members     []Member            `json:"members"`     // the first page of a [MemberList]
	Tournaments []TournamentSummary `json:"tournaments"` // the first page of a [GroupTournaments]
	Season      []SeasonLine        `json:"season"`      // the best first; the CSV has them all
}

// Member is a player in a group.
type Member struct {
	Player  string `json:"player"`
	Handle  string `json:"handle"`
	Role    Role   `json:"role"`
	Program bool   `json:"program,omitempty"`
	Online  bool   `json:"online,omitempty"` // shown only within the group

	// Only the leaders of a class get these, of its pupils.
	Name     string `json:"name,omitempty"`
	Released bool   `json:"released,omitempty"` // the pupil may take the account out of the class
}

// MemberList answers GET /api/groups/{code}/members: the leaders, those who wait, those who are
// online, and then the rest. Only leaders see those who wait or were removed.
type MemberList struct {
	Members []Member `json:"members"`
}

// MemberChange is the body of PATCH /api/groups/{code}/members/{who}. What is left out stays.
type MemberChange struct {
	Role     Role   `json:"role,omitempty"` // leader or member
	Name     string `json:"name,omitempty"` // a pupil's
	Released *bool  `json:"released,omitempty"`
}

// GroupTournaments answers GET /api/groups/{code}/tournaments: the unfinished first, and then the newest.
type GroupTournaments struct {
	Tournaments []TournamentSummary `json:"tournaments"`
}

// SeasonLine is what one member has earned in the season.
type SeasonLine struct {
	Player      string  `json:"player"`
	Handle      string  `json:"handle"`
	Rank        int     `json:"rank"` // shared by equal points
	Points      float64 `json:"points"`
	Tournaments int     `json:"tournaments"`
}

// Register is the body of POST /api/groups/{code}/pupils. A name that stands in it twice is two pupils.
type Register struct {
	Names []string `json:"names"`          // each a line of a list, or a row of a spreadsheet
	Page  string   `json:"page,omitempty"` // the address of the page /card, to get QR codes
}

// CardOrder is the body of POST /api/groups/{code}/cards.
type CardOrder struct {
	// Replace names a pupil whose cards and sessions are to end, and who alone gets a new card.
	// Without it every pupil gets one more.
	Replace string `json:"replace,omitempty"`
	Page    string `json:"page,omitempty"` // as in [Register]
}

// Pupil is a pupil with a new card, which the server cannot show again.
type Pupil struct {
	Player string   `json:"player"`
	Name   string   `json:"name"`
	Handle string   `json:"handle"`
	Card   string   `json:"card"`
	QR     []string `json:"qr,omitempty"` // of PAGE#CARD, as in [DeviceCode]
}

// PupilList answers a [Register] or a [CardOrder].
type PupilList struct {
	Pupils []Pupil `json:"pupils"`
}

// TaskKind says what an assignment asks for.
type TaskKind string

// The kinds of task.
const (
	TaskLesson  TaskKind = "lesson"  // every exercise of a lesson, whenever it was solved
	TaskPuzzles TaskKind = "puzzles" // a number of puzzles on a theme, first solved after the task was set
	TaskLevel   TaskKind = "level"   // a win with no help against a level or a higher one, after the task was set
)

// Task is the body of POST /api/groups/{code}/assignments.
type Task struct {
	Kind    TaskKind  `json:"kind"`
	Subject string    `json:"subject"`         // a lesson's id, a theme or "" for any, or a level
	Count   int       `json:"count,omitempty"` // of puzzles; in answers, the steps of any kind of task
	Due     time.Time `json:"due"`
}

// Assignment is a task that a class has been set.
type Assignment struct {
	ID string `json:"id"`
	Task
	Title     *Phrase   `json:"title,omitempty"` // of the lesson or the theme
	CreatedAt time.Time `json:"createdAt"`
}

// ClassProgress answers GET /api/groups/{code}/progress, for the leaders of a class.
type ClassProgress struct {
	Assignments []Assignment    `json:"assignments"` // the soonest due first
	Pupils      []PupilProgress `json:"pupils"`      // by name
}

// PupilProgress is one pupil's row of the grid.
type PupilProgress struct {
	Member
	Done []int `json:"done"` // for each assignment, how many of its steps
}

// ClassMistakes answers GET /api/groups/{code}/mistakes, over each pupil's last 50 games.
type ClassMistakes struct {
	Mistakes []MistakeKind `json:"mistakes"` // the commonest first
}

// Homework answers GET /api/me/class, for a pupil.
type Homework struct {
	Class       GroupSummary `json:"class"`
	Assignments []Assignment `json:"assignments"`        // the soonest due first
	Done        []int        `json:"done"`               // as in [PupilProgress]
	Released    bool         `json:"released,omitempty"` // as in [Member]
}

// Takeover is the body of POST /api/me/class/leave, by which a pupil who has been released makes the
// account an ordinary one.
type Takeover struct {
	Password string `json:"password"`
}

// HolidayRequest is the body of PUT /api/me/holiday.
type HolidayRequest struct {
	Days int `json:"days"` // from now, or from the start of the holiday that is under way
}

// Holiday answers the routes at /api/me/holiday.
type Holiday struct {
	Until    time.Time `json:"until,omitzero"` // set while the account's slow clocks stand still
	DaysLeft int       `json:"daysLeft"`       // of [MaxHolidayDays]
}
