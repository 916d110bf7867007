package rooms

import (
	"cmp"
	"errors"
	"slices"
	"sync"

	"github.com/doublecross/doublecross/internal/metrics"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// Conn is a member's connection. Its methods must not block, nor call into this package.
type Conn interface {
	// Send writes frames in order. It may keep the frames, but not the list, and must change neither.
	Send(frames [][]byte)
	// Dismiss tells the client why it cannot stay, and closes the connection.
	Dismiss(why *proto.Error)
}

// Member is one connection to a room. Do, Refuse and Leave are to be called one at a time.
type Member struct {
	room  *room
	conn  Conn
	actor table.Actor // its name is guarded by room.mu; the rest does not change

	mu sync.Mutex
	at *frame // the next frame to deliver; nil before the welcome and after the end
}

// Join answers a hello on conn with a welcome, and sends it the room's events from then on. The
// caller must call [Member.Leave].
func (s *Service) Join(code string, hello *proto.Command, conn Conn) (*Member, error) {
	if err := s.checkRoomFor(code); err != nil {
		return nil, err
	}
	door := s.doors[store.ShardOf(code)]
	if err := door.enter(); err != nil {
		return nil, err
	}
	token := hello.Token
	if token == "" {
		token = proto.NewToken()
	}
	r := s.acquire(code)
	m := &Member{room: r, conn: conn, actor: table.Actor{
		Player: proto.PlayerID(token), Name: proto.CleanName(hello.Name), Program: hello.Program,
	}}
	arrival := r.reads.Load()
	r.mu.Lock()
	err := r.admit(arrival, m, token)
	r.unlock()
	door.passed()
	if err != nil {
		m.Leave()
		return nil, s.refusal(code, err)
	}
	return m, nil
}

func (r *room) admit(arrival uint64, m *Member, token string) error {
	if err := r.catchUp(arrival); err != nil {
		r.noteFailure(err)
		return err
	}
	player := m.actor.Player
	if err := r.table.Admit(player); err != nil {
		return err
	}
	r.service.subscribe(r)
	m.actor.Name = cmp.Or(m.actor.Name, r.table.NameOf(m.actor), madeUpName(player))
	r.audience.add(m, r.table.SeatOf(player) >= 0)
	if err := r.cameOrWent(player); err != nil {
		return err
	}
	// This takes a seat back from its stand-in, so that the welcome already shows it.
	if _, err := r.settle(arrival); err != nil {
		r.noteFailure(err)
		return err
	}
	if err := r.table.Admit(player); err != nil {
		return err
	}

	welcome := &proto.Welcome{Token: token, Player: player, Name: m.actor.Name, Room: *r.view(r.roughWorld()), Chat: []proto.Chat{}}
	for _, line := range r.chat {
		welcome.Chat = append(welcome.Chat, *line.event())
	}
	if welcome.Room.Spectators != r.shown.spectators {
		r.shown.spectators = -1 // the members no longer agree
	}
	r.audience.welcome(m, welcome)
	return nil
}

// cameOrWent announces a connection's start or end, if the player matters to the room.
func (r *room) cameOrWent(player string) error {
	people := r.table.People()
	if !slices.Contains(people, player) {
		return nil
	}
	now, _ := r.clock().estimate()
	r.sight(people, now)
	err := r.announce(r.presence.announcedWatchers)
	r.noteFailure(err)
	return err
}

// Leave ends the membership. The player keeps their seats.
func (m *Member) Leave() {
	r := m.room
	defer r.service.release(r)
	m.end()
	door := r.service.doors[r.shard]
	door.exit()
	defer door.passed()
	r.audience.remove(m)
	r.mu.Lock()
	defer r.unlock()
	if r.cameOrWent(m.actor.Player) == nil && r.table.Loaded() {
		r.showPresence(r.roughWorld())
	}
}

// Player returns the member's public id.
func (m *Member) Player() string { return m.actor.Player }

// Do carries out a command and answers it on the member's connection. It reports whether the
// command added to the room's log.
func (m *Member) Do(cmd *proto.Command) (stored bool) {
	err := cmd.Validate()
	if cmd.Type == proto.CmdPing || cmd.Type == proto.CmdHello || err != nil {
		m.deliver(m.reply(cmd.ID, err)) // a second hello is one sent again
		return false
	}
	r := m.room
	arrival := r.reads.Load()
	r.mu.Lock()
	if cmd.Type == proto.CmdChat {
		err = r.say(arrival, m.actor, cmd)
		r.noteFailure(err)
	} else {
		stored, err = r.change(arrival, func(w table.World) ([]byte, error) { return r.table.Decide(m.actor, cmd, w) })
	}
	if err == nil && cmd.Type == proto.CmdName && cmd.Seat == nil {
		m.actor.Name = proto.CleanName(cmd.Name)
	}
	r.unlockAndReply(m, m.reply(cmd.ID, err))
	return stored
}

// Refuse answers a command that was not carried out, in order with the room's events.
func (m *Member) Refuse(id string, why *proto.Error) { m.deliver(m.reply(id, why)) }

func (m *Member) reply(id string, err error) []byte {
	if refused, ok := errors.AsType[*proto.Error](m.room.service.refusal(m.room.code, err)); ok {
		metrics.Refusals.WithLabelValues(string(refused.Code)).Inc()
		return proto.EncodeEvent(&proto.Error{ID: id, Code: refused.Code, Message: refused.Message})
	}
	if id == "" {
		return nil
	}
	return proto.EncodeEvent(&proto.OK{ID: id})
}

func (m *Member) begin(welcome []byte, at *frame) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.conn.Send([][]byte{welcome})
	m.at = at
}

// end stops delivery, and reports whether it was under way.
func (m *Member) end() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	begun := m.at != nil
	m.at = nil
	return begun
}

func (m *Member) dismiss(why error) {
	m.deliver(nil)
	if refused, ok := errors.AsType[*proto.Error](why); ok && m.end() {
		m.conn.Dismiss(refused)
	}
}

var frameLists = sync.Pool{New: func() any { return new([][]byte) }}

// deliver sends the frames that the member has not had, and then a reply, if any.
func (m *Member) deliver(reply []byte) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.at == nil || reply == nil && m.at.next.Load() == nil {
		return
	}
	list, _ := frameLists.Get().(*[][]byte)
	for next := m.at.next.Load(); next != nil; next = next.next.Load() {
		*list, m.at = append(*list, m.at.data), next
	}
	if reply != nil {
		*list = append(*list, reply)
	}
	m.conn.Send(*list)
	clear(*list)
	*list = (*list)[:0]
	frameLists.Put(list)
}
