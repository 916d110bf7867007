package table

import (
	"slices"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/proto"
)

// Origin is how a room comes to be.
type Origin struct {
	Settings proto.Settings // valid
	Host     string         // or ""
	Created  int64          // Unix microseconds
	Quick    bool
}

// Create returns the first entry of a room's log.
func Create(o Origin, w World) []byte {
	d := &draft{world: w}
	d.state = state{
		At: w.Now, Created: o.Created, Settings: settingsOf(o.Settings.Options), Quick: o.Quick, Creator: o.Host,
		Status: proto.Waiting, Game: 1, Seats: make([]seat, len(o.Settings.Seats)),
	}
	d.makeHost(o.Host)
	for i, kind := range o.Settings.Seats {
		if kind != proto.Open {
			d.seatBot(i, kind)
		}
	}
	if p := o.Settings.Position; p != nil {
		d.First, d.Drawn = p.First, p.Drawn
		d.setBoard(p.Moves...)
	} else {
		d.clearBoard()
	}
	if d.full() {
		d.begin()
	}
	return d.Snapshot()
}

// Import returns a game that was played elsewhere, for [Load] to read.
func Import(room *proto.Room) ([]byte, error) {
	board, err := room.Replay()
	if err != nil {
		return nil, proto.Errorf(proto.BadRequest, "%v", err)
	}
	t := Table{board: board, state: state{
		Settings: settingsOf(room.Options), Imported: true, Status: room.Status, Game: 1,
		First: room.First, Drawn: room.Drawn, Winners: room.Winners, Reason: room.Reason,
	}}
	for _, s := range room.Seats {
		t.Seats = append(t.Seats, seat{Name: proto.CleanName(s.Name), Bot: s.Bot, Resigned: s.Resigned})
	}
	return t.Snapshot(), nil
}

// clearBoard lays out the opening afresh.
func (d *draft) clearBoard() {
	drawn, err := d.Settings.Opening.Edges(d.Settings.size(), d.world.Perm)
	if err != nil {
		panic(err) // the settings were validated
	}
	d.Drawn = drawn
	d.First %= len(d.Seats)
	d.setBoard()
}

func (d *draft) setBoard(moves ...int) {
	d.board, d.ply = mustPlay(d.setup(), moves...), len(moves)
	d.windClocks()
}

func (d *draft) windClocks() {
	d.Clocks = nil
	if d.Settings.Initial > 0 {
		d.Clocks = slices.Repeat([]int{d.Settings.Initial * int(second)}, len(d.Seats))
	}
}

// begin starts the waiting game, with bots in any empty seats.
func (d *draft) begin() {
	for i, s := range d.Seats {
		if s.empty() {
			d.seatBot(i, d.Settings.FillWith)
		}
	}
	d.Status, d.FillAt = proto.Playing, 0
}

// nextGame follows a finished game with a waiting one, which the next seat will begin.
func (d *draft) nextGame() {
	last := d.original
	d.Previous = &previous{Seats: last.Seats, Moves: last.board.Moves(), Movers: movers(last.board)}
	d.emptyLeftSeats()
	for i, s := range d.Seats {
		s.Resigned, s.Rematch = false, false
		d.Seats[i] = s
	}
	d.Status, d.Winners, d.Reason = proto.Waiting, nil, ""
	d.Game++
	d.First++
	d.clearBoard()
}

func (d *draft) emptyLeftSeats() {
	for i, s := range d.Seats {
		if s.Left {
			d.Seats[i] = seat{}
		}
	}
}

func movers(board *game.Game) []int {
	seats := board.Moves()
	for ply, edge := range seats {
		seats[ply] = board.DrawnBy(edge)
	}
	return seats
}
