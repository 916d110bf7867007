package rooms

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

const (
	lobbyFreshFor = time.Second
	lobbyReads    = 200 // rooms that the lobby considers from each of the store's lists
	lobbyLength   = 50  // of each of its own lists
)

// lobbyCache lets any number of people watch the lobby for one reading of the store a second.
type lobbyCache struct {
	mu    sync.Mutex
	lobby *proto.Lobby
	err   error
	read  time.Time
}

// Lobby returns the public rooms where something is going on, as of at most a second ago. The
// result is shared: do not change it.
func (s *Service) Lobby() (*proto.Lobby, error) {
	c := &s.lobby
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.read) >= lobbyFreshFor {
		c.lobby, c.err = s.readLobby()
		c.read = time.Now()
	}
	return c.lobby, s.refusal("", c.err)
}

func (s *Service) readLobby() (*proto.Lobby, error) {
	// Rooms in which someone waits, and those that are watched, have lists of their own in the store.
	// So no number of newer, empty rooms can hide them.
	newest, err := s.store.List(uncancelled, store.Cursor{}, lobbyReads)
	if err != nil {
		return nil, err
	}
	open, errOpen := s.store.ListOpen(uncancelled, store.Cursor{}, lobbyReads)
	watched, errWatched := s.store.MostWatched(uncancelled, lobbyLength)
	if err := cmp.Or(errOpen, errWatched); err != nil {
		return nil, err
	}
	listed := slices.Concat(newest, open, watched)
	slices.SortFunc(listed, func(a, b store.Listed) int { return cmp.Or(cmp.Compare(b.Order, a.Order), cmp.Compare(b.Room, a.Room)) })

	lobby := &proto.Lobby{Open: []proto.Summary{}, Playing: []proto.Summary{}}
	for _, one := range slices.CompactFunc(listed, func(a, b store.Listed) bool { return a.Room == b.Room }) {
		switch room, ok := s.summarise(one); {
		case ok && worthWatching(room):
			lobby.Playing = append(lobby.Playing, room)
		case ok && worthJoining(room):
			lobby.Open = append(lobby.Open, room)
		}
	}
	rank := map[bool]int{true: 1}
	slices.SortStableFunc(lobby.Playing, func(a, b proto.Summary) int {
		return cmp.Or(cmp.Compare(rank[a.Idle], rank[b.Idle]), cmp.Compare(b.Spectators, a.Spectators))
	})
	lobby.Open = lobby.Open[:min(len(lobby.Open), lobbyLength)]
	lobby.Playing = lobby.Playing[:min(len(lobby.Playing), lobbyLength)]
	if len(lobby.Playing) > 0 {
		lobby.TV = lobby.Playing[0].Code
	}
	return lobby, nil
}

func connected(s proto.Seat) bool { return s.Connected }

func inPlay(s proto.Seat) bool { return s.Player != "" && !s.Resigned }

// worthWatching reports whether a game is on, and a player is there or none is needed.
func worthWatching(room proto.Summary) bool {
	return room.Status == proto.Playing && (slices.ContainsFunc(room.Seats, connected) || !slices.ContainsFunc(room.Seats, inPlay))
}

// worthJoining reports whether a room has a seat, and someone in it. The offer of a slow game stands while its maker is away.
func worthJoining(room proto.Summary) bool {
	someoneWaits := room.Spectators > 0 || slices.ContainsFunc(room.Seats, connected) || room.Days > 0 && slices.ContainsFunc(room.Seats, inPlay)
	return room.Status == proto.Waiting && slices.ContainsFunc(room.Seats, proto.Seat.Empty) && someoneWaits
}
