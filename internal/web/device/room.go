package device

import (
	"cmp"
	"context"
	"math/rand/v2"
	"time"

	"github.com/doublecross/doublecross/game/bot"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// Player stands for everyone at the device, so that a game outlasts signing up or in.
const Player = proto.OfflinePlayer

// room is a table with one connection. Its clock runs only while that is open.
type room struct {
	device *Device
	send   replies
	code   string
	person table.Person
	table  table.Table
	log    []string

	openedAt table.Time
	opened   time.Time

	// The move that a bot has chosen, and shows once its delay has passed.
	botTurn table.BotTurn
	botEdge int
}

func (d *Device) newRoom(code string, send replies) *room {
	return &room{device: d, send: send, code: code, person: table.Person{Player: Player}, opened: time.Now()}
}

func (d *Device) create(call Call, send replies) error {
	settings := proto.DefaultSettings()
	if err := proto.Decode(call.Body, &settings); err != nil {
		return err
	}
	settings.Rated, settings.Public, settings.Chat = false, false, proto.ChatOff
	settings.Days, settings.AwayAfter, settings.FillAfter = 0, 0, 0
	if err := settings.Validate(); err != nil {
		return err
	}
	r := d.newRoom(proto.NewCode(), send)
	change, err := table.Create(table.Origin{Settings: settings, Owner: Player}, r.world())
	if err != nil {
		return err
	}
	_, view := r.store(change)
	return send.answer(view, nil)
}

// play serves a room's socket.
func (d *Device) play(ctx context.Context, code string, call Call, commands <-chan string, send replies) error {
	r := d.newRoom(code, send)
	if err := r.load(call.Log); err != nil {
		return err
	}
	r.person.Name = call.Name
	select {
	case hello := <-commands:
		r.answer(ctx, hello)
	case <-ctx.Done():
	}
	for {
		var due <-chan time.Time
		if at := r.next(ctx); at != table.Never {
			due = time.After(time.Duration(at-r.world().Now) * time.Millisecond)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case frame := <-commands:
			r.answer(ctx, frame)
		case <-due:
			if err := r.advance(); err != nil {
				return err
			}
		}
	}
}

// advance does what has fallen due.
func (r *room) advance() error {
	r.apply(r.table.Advance(r.world()))
	if _, ok := r.table.BotTurn(); !ok {
		return nil
	}
	change, err := r.table.BotMove(r.botTurn, r.botEdge, r.world())
	r.apply(change)
	return err
}

func (r *room) load(log []string) error {
	if len(log) == 0 {
		return proto.Refuse(proto.NotFound, "rooms.not_found", "code", r.code)
	}
	for _, entry := range log {
		change, err := r.table.Decode([]byte(entry))
		if err != nil {
			return err
		}
		r.table.Apply(change, table.World{})
	}
	r.log, r.openedAt = log, r.table.At
	return nil
}

func (r *room) world() table.World {
	return table.World{
		Now: r.openedAt + time.Since(r.opened).Milliseconds(), Wall: time.Now(),
		Presence: table.Presence{{Player: Player}}, Perm: rand.Perm, NewID: proto.NewToken,
	}
}

// next has a bot on turn choose its move, and returns when the room next changes by itself.
func (r *room) next(ctx context.Context) table.Time {
	turn, ok := r.table.BotTurn()
	if !ok {
		return r.table.TimeUp()
	}
	options := r.device.options
	if turn != r.botTurn {
		r.botTurn, r.botEdge = turn, r.choose(ctx, bot.Level(turn.Level), r.table.Paced(options.BotTime))
	}
	return min(r.table.TimeUp(), r.table.At+r.table.Paced(options.BotDelay).Milliseconds())
}

func (r *room) choose(ctx context.Context, level bot.Level, budget time.Duration) int {
	if level.Number() != bot.Master.Number() {
		return bot.New(level, bot.Options{}).Choose(ctx, r.table.Board(), budget).Edge
	}
	master := <-r.device.master
	defer func() { r.device.master <- master }()
	return master.Choose(ctx, r.table.Board(), budget).Edge
}

func (r *room) answer(ctx context.Context, frame string) {
	var cmd proto.Command
	err := proto.DecodeMessage([]byte(frame), &cmd)
	if err == nil {
		err = r.carryOut(ctx, &cmd)
	}
	if err != nil {
		refused := *refusal(err)
		refused.ID = cmd.ID
		r.emit(&refused)
	} else if cmd.ID != "" {
		r.emit(&proto.OK{ID: cmd.ID})
	}
}

func (r *room) carryOut(ctx context.Context, cmd *proto.Command) error {
	if err := cmd.Validate(); err != nil || cmd.Type == proto.CmdPing {
		return err
	}
	if cmd.Type == proto.CmdHello {
		r.person.Name = cmp.Or(r.person.Name, proto.CleanName(cmd.Name), table.MadeUpName(proto.PlayerID(cmd.Token)))
		r.emit(&proto.Welcome{Token: cmd.Token, Player: Player, Name: r.person.Name, Room: *r.view(), Chat: []proto.Chat{}})
		return nil
	}
	r.apply(r.table.Advance(r.world()))
	change, err := r.table.Decide(r.person, cmd, r.world())
	if err != nil {
		return err
	}
	r.apply(change)
	if cmd.Type == proto.CmdHint {
		r.emit(&proto.Hint{Game: *cmd.Game, Ply: *cmd.Ply, Edge: r.choose(ctx, bot.Master, r.device.options.BotTime)})
	}
	return nil
}

// apply makes a change, if there is one, and sends its events.
func (r *room) apply(change *table.Change) {
	if change == nil {
		return
	}
	move, view := r.store(change)
	if move != nil {
		r.emit(move)
	}
	if change.IsWholeRoom() {
		r.emit(&proto.Update{Room: *view})
	}
}

// store makes a change, and has the page keep it.
func (r *room) store(change *table.Change) (*proto.Move, *proto.Room) {
	if change.IsWholeRoom() {
		r.log = nil
	}
	r.log = append(r.log, string(change.Encode()))
	move := r.table.Apply(change, r.world())
	game := r.table.GameView(r.code, r.world(), 0)
	game.Offline = true
	r.send(Reply{Keep: &Kept{Log: r.log, Game: game}})
	return move, r.view()
}

func (r *room) view() *proto.Room {
	view := r.table.View(r.code, r.world(), 0)
	view.Offline = true
	return view
}

func (r *room) emit(event proto.Event) { r.send(Reply{Data: string(proto.EncodeEvent(event))}) }
