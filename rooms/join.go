package rooms

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// Join answers a hello on conn with a welcome, and sends it the room's events from then on. by is
// whom the hello's token stands for, and the welcome repeats that token. The caller must call [Member.Leave].
func (s *Service) Join(code string, hello *proto.Command, by table.Person, conn Conn) (*Member, error) {
	m := &Member{conn: conn, person: by.Called(hello.Name), listener: by}
	m.person.Program = by.Program || hello.Program
	if err := s.admit(code, m, hello.Token); err != nil {
		return nil, err
	}
	return m, nil
}

// Observe sends conn a welcome and then a room's moves and changes, until stop is called. It is not
// counted as a spectator, and hears no chat. Whether conn may see the room is for the caller to check.
func (s *Service) Observe(code string, conn Conn) (stop func(), err error) {
	m := &Member{conn: conn, observer: true, person: table.Person{Visitor: true}}
	if err := s.admit(code, m, ""); err != nil {
		return nil, err
	}
	return sync.OnceFunc(m.Leave), nil
}

func (s *Service) admit(code string, m *Member, token string) error {
	if err := s.checkCapacity(code); err != nil {
		return err
	}
	m.room = s.acquire(code)
	err := m.enter(token)
	if errors.Is(err, store.ErrNotFound) {
		if err = s.restore(m.room); err == nil {
			err = m.enter(token)
		}
	}
	if err != nil {
		m.Leave()
	}
	return s.refusal(code, err)
}

// enter reads the room and welcomes the member. When many join at once, those who turn out not to be
// playing a game queue a second time, behind those who may be.
func (m *Member) enter(token string) error {
	r, since := m.room, m.room.arrive()
	ctx, cancel := context.WithTimeout(context.Background(), joinWait)
	defer cancel()
	welcomed := false
	welcome := func(since arrival) error {
		welcomed = true
		return r.welcome(since, m, token)
	}
	err := r.runInTurn(ctx, mayBePlaying, since, func(since arrival) error {
		if err := r.refresh(since); err != nil || r.table.Status != proto.Playing || r.table.SeatOf(m.person.Player) < 0 {
			return err
		}
		return welcome(since)
	})
	if err != nil || welcomed {
		return err
	}
	return r.runInTurn(ctx, notPlaying, since, welcome)
}

func (r *room) welcome(since arrival, m *Member, token string) error {
	if err := cmp.Or(r.catchUp(since), r.checkVisitor(m.person), r.table.Admit(m.person)); err != nil {
		return err
	}
	r.service.subscribe(r)
	m.person.Name = cmp.Or(m.person.Name, r.table.NameOf(m.person), table.MadeUpName(m.person.Player))
	r.audience.add(m, r.table.SeatOf(m.person.Player) >= 0)
	err := r.noteComingOrGoing(m, 0)
	if err == nil {
		// This also takes a seat back from its stand-in, so that the welcome already shows it.
		_, err = r.change(since, func(w table.World) (*table.Change, error) {
			change := r.table.Greet(m.person, w)
			if change != nil && r.table.Status == proto.Waiting && r.checkCompany(m.person, change) != nil {
				change = nil // someone whom they may not meet has sat down since they left
			}
			return change, nil
		})
	}
	if err := cmp.Or(unlessFull(err), r.table.Admit(m.person)); err != nil {
		return err
	}

	event := &proto.Welcome{Token: token, Player: r.table.ShownAs(m.person.Player), Name: m.person.Name, Chat: m.heardOf(r.chat)}
	event.Room = *table.ShownTo(r.view(r.estimatedWorld()), m.person.Player)
	if event.Room.Spectators != r.shown.spectators {
		r.shown.spectators = -1 // the members no longer agree
	}
	r.audience.welcome(m, event)
	return nil
}

// Leave ends the membership. The player keeps their seats.
func (m *Member) Leave() {
	r := m.room
	defer r.service.release(r)
	m.stopDelivery()
	if !r.audience.remove(m) {
		return
	}
	// Absence counts from the last sign of life, however long it takes to get a turn.
	lastHeard := time.Now().Add(-m.conn.Silence())
	_ = r.runInTurn(context.Background(), leaving, r.arrive(), func(since arrival) error { // the room tries again by itself
		err := r.noteComingOrGoing(m, time.Since(lastHeard))
		if err == nil && r.table.Loaded() && r.deadline == 0 {
			_, err = r.settle(since)
			r.noteFailure(err)
		}
		return err
	})
}

// noteComingOrGoing tells the other nodes that a connection has opened, or has closed after a silence.
func (r *room) noteComingOrGoing(m *Member, silence time.Duration) error {
	r.shown.watchersChanged = r.shown.watchersChanged || m.role() == toSpectators
	people := r.table.People()
	if r.presence.here.Connected(m.person.Player) { // announced for a change that the copy may not have
		people = append(people, m.person.Player)
	}
	if !slices.Contains(people, m.person.Player) {
		return nil
	}
	now, _ := r.clock().estimate()
	r.notePresent(people, now, now-millis(silence))
	err := r.storePresence(r.presence.announcedSpectators)
	r.noteFailure(err)
	return err
}
