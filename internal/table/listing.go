package table

import "github.com/doublecross/doublecross/proto"

// A listing changes at most once in listingStep while a game is on. So it can tell that a game has
// been idle for idleInList, without changing at every move.
const (
	listingStep = 20 * second
	idleInList  = minute
)

// Listed reports whether the room belongs in the public list.
func (s *State) Listed() bool { return s.Settings.Public && s.Status != proto.Finished && !s.Closed }

// Open reports whether a person is seated in the room, and waits for others to join.
func (s *State) Open() bool { return s.Status == proto.Waiting && s.Attended() && !s.full() }

// Listing returns what the public list keeps of the room, for [LoadListing]: nil if it is not listed.
func (s *State) Listing() []byte {
	if !s.Listed() {
		return nil
	}
	return encodeRoom(State{
		Created: s.Created, Settings: s.Settings, Reserved: s.Reserved, Game: s.Game, Seats: s.Seats,
		gameState: gameState{Status: s.Status, GameID: s.GameID, StartedAt: s.StartedAt, MovedAt: s.MovedAt},
	}, nil)
}

// Relists reports whether a change calls for a new listing of the room.
func (s *State) Relists(c *Change) bool {
	return (s.Listed() || c.Listed()) && (c.IsWholeRoom() || c.MovedAt/listingStep != s.MovedAt/listingStep)
}

// LoadListing reads a listing. The result is good only for [State.Summary].
func LoadListing(data []byte) (State, error) { return decodeJSON[State](kindRoom, data) }

// Summary returns the room as the public lists show it.
func (s *State) Summary(code string, w World, spectators int) proto.Summary {
	o := s.Settings.options()
	summary := proto.Summary{
		Code: code, Status: s.Status, Game: s.Game, GameID: s.gameID(code), Seats: s.seatViews(w), Spectators: spectators,
		Cols: o.Cols, Rows: o.Rows, Clock: o.Clock, Days: o.Days, Opening: o.Opening,
		Rated: s.rated(), StartedAt: date(s.StartedAt), EndedAt: s.endedAt(),
		Idle: s.Status == proto.Playing && s.MovedAt != 0 && w.Now-s.MovedAt > idleInList,
	}
	if s.inPublicTournament() {
		summary.Tournament = s.Tournament()
	}
	return summary
}
