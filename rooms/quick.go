package rooms

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

const (
	quickFillAfter = 10 // seconds
	keepQuickCode  = time.Hour
	keepRequest    = 10 * time.Minute // longer than anyone takes to make a first move
	quickPatience  = 5 * store.Timeout
)

// errTakesNoPlayers means that a room which quick play points to has no seat to give.
var errTakesNoPlayers = proto.Refuse(proto.RoomFull, "rooms.takes_no_players")

// Quick seats a player in the room that is waiting for such a game, which it makes if need be. A
// player has one request at a time: asking again gives the same room until they have moved in it, and
// asking for other terms withdraws the earlier request.
func (s *Service) Quick(wish proto.Quick, by table.Person) (*proto.Room, error) {
	settings, err := s.quickSettings(wish, by)
	if err != nil {
		return nil, err
	}
	q := &quickRequest{Service: s, by: by.Called(wish.Name), settings: settings, terms: quickTerms(settings, by.Class)}
	q.by.Name = cmp.Or(q.by.Name, table.MadeUpName(by.Player))
	// Each attempt that fails has seated others, so many who ask at once need as many as they fill rooms.
	for giveUp := time.Now().Add(quickPatience); time.Now().Before(giveUp); {
		if view, err := q.attempt(); view != nil || err != nil {
			return view, s.refusal("", err)
		}
	}
	return nil, s.refusal("", errContended)
}

// quickRequest is one call of Quick.
type quickRequest struct {
	*Service
	by       table.Person
	settings proto.Settings
	terms    string // the name under which the store keeps who waits for such a game
	full     string // the code of a room that was found to take no more players
}

func (s *Service) quickSettings(wish proto.Quick, by table.Person) (proto.Settings, error) {
	settings := proto.DefaultSettings()
	settings.Cols, settings.Rows = cmp.Or(wish.Cols, settings.Cols), cmp.Or(wish.Rows, settings.Rows)
	settings.Clock, settings.Public, settings.FillAfter = wish.Clock, true, quickFillAfter
	seats := cmp.Or(wish.Seats, len(settings.Seats))
	if seats < game.MinSeats || seats > game.MaxSeats {
		return settings, proto.Refuse(proto.BadRequest, "rooms.quick_seats", "least", game.MinSeats, "most", game.MaxSeats)
	}
	settings.Seats = slices.Repeat([]string{proto.Open}, seats)
	if wish.Rated {
		settings.Rated, settings.FillAfter, settings.Clock = true, ratedFillAfter, cmp.Or(wish.Clock, &ratedClock)
		if s.config.BotFor != nil {
			settings.FillWith = s.config.BotFor(by.Rating)
			if by.Ratings.Bots.Games > 0 {
				settings.FillWith = s.config.BotFor(by.Ratings.Bots.Value)
			}
		}
	}
	return settings, s.checkNewRoom(settings, by)
}

// quickTerms is part of the stored format.
func quickTerms(settings proto.Settings, class string) string {
	terms := fmt.Sprintf("quick:%dx%d:%d", settings.Cols, settings.Rows, len(settings.Seats))
	if c := settings.Clock; c != nil {
		terms += fmt.Sprintf(":%d+%d", c.Initial, c.Increment)
	}
	if settings.Rated {
		terms += ":rated"
	}
	if class != "" {
		terms += ":" + class
	}
	return terms
}

// attempt returns the player's room, or nil if it lost a race and is to be made again.
//
// The store holds each player's latest request, as its terms and its room. That is written before
// they are seated, so two copies of a request try the same room.
func (q *quickRequest) attempt() (*proto.Room, error) {
	name := "request:" + q.by.Player
	latest, err := q.store.Value(uncancelled, name)
	if err != nil {
		return nil, err
	}
	var waiting *proto.Room
	switch terms, code, _ := strings.Cut(latest, " "); {
	case terms == q.terms && code != q.full:
		if waiting, err = q.sitIn(code); err != nil || waiting != nil && (!waiting.Rated || waiting.Status != proto.Waiting) {
			return waiting, err
		}
	case terms != q.terms && code != "":
		if _, err := q.withdrawFrom(code, true); err != nil {
			return nil, err
		}
	}

	code, err := q.findRoom(waiting)
	if code == "" || err != nil {
		return nil, err
	}
	if waiting != nil && code == waiting.Code {
		return waiting, nil
	}
	if waiting != nil {
		if begun, err := q.withdrawFrom(waiting.Code, false); begun || err != nil {
			return nil, err
		}
	}
	request := q.terms + " " + code
	if stored, err := q.store.Swap(uncancelled, name, latest, request, keepRequest); stored != request || err != nil {
		return nil, err
	}
	return q.sitIn(code)
}

// findRoom returns the code of the room to sit in, which need not exist yet, or "" after a lost race.
//
// For each kind of unrated game the store holds one code. Whoever finds no room under it makes the
// room, and whoever finds that room full swaps in a new code. So nodes that race agree, and leave no
// spare rooms behind.
func (q *quickRequest) findRoom(waiting *proto.Room) (string, error) {
	if q.settings.Rated {
		return q.findRatedRoom(waiting)
	}
	return q.store.Swap(uncancelled, q.terms, q.full, q.newCode(), keepQuickCode)
}

// sitIn returns the room with the player seated, or nil if it has no seat for them.
func (q *quickRequest) sitIn(code string) (view *proto.Room, err error) {
	err = q.withRoom(code, func(r *room, since arrival) error {
		r.caller = &q.by
		if err := r.readOrCreate(since, table.Origin{Settings: q.settings, Quick: true, Class: q.by.Class}); err != nil {
			return err
		}
		_, err := r.change(since, func(w table.World) (*table.Change, error) {
			if r.table.AnswersRequest(q.by.Player) {
				return nil, nil
			}
			if !r.table.TakesQuickPlayers() || r.table.Admit(q.by) != nil {
				return nil, errTakesNoPlayers
			}
			change, err := r.table.Decide(q.by, &proto.Command{Type: proto.CmdSit}, w)
			if change != nil && r.checkCompany(q.by, change) != nil {
				return nil, errTakesNoPlayers
			}
			return change, err
		})
		if err == nil {
			view = r.view(r.estimatedWorld())
		}
		return err
	})
	if errors.Is(err, errTakesNoPlayers) {
		q.full = code
		return nil, nil
	}
	return view, err
}

// withdrawFrom ends the player's request in a room, and reports whether they are in a game there all the same.
func (q *quickRequest) withdrawFrom(code string, evenIfBegun bool) (begun bool, err error) {
	err = q.withRoom(code, func(r *room, since arrival) error {
		_, err := r.change(since, func(w table.World) (*table.Change, error) {
			return r.table.Withdraw(q.by.Player, evenIfBegun, w), nil
		})
		begun = r.table.AnswersRequest(q.by.Player)
		return err
	})
	if errors.Is(err, store.ErrNotFound) {
		return false, nil
	}
	return begun, err
}
