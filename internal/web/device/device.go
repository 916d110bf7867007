// Package device answers the browser app on the player's own device, with the same bodies as the learning
// routes and the same commands and events as a room's socket. The command in ./wasm runs it in a worker.
//
// It keeps nothing itself. The page stores what it is told to, and hands that back with the next call.
package device

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net/url"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/doublecross/doublecross/game/bot"
	"github.com/doublecross/doublecross/internal/engine/solver"
	"github.com/doublecross/doublecross/internal/learn/coach"
	"github.com/doublecross/doublecross/internal/learn/lessons"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/internal/learn/puzzles"
	"github.com/doublecross/doublecross/internal/learn/review"
	"github.com/doublecross/doublecross/proto"
)

// Call is a request, or the opening of a room's socket.
type Call struct {
	Route string `json:"route"` // with its query, such as "api/puzzles/next?rating=900"
	Body  []byte `json:"body"`
	Name  string `json:"name"` // the player's, if it is not theirs to choose

	Log  []string    `json:"log"`  // of the room that the route names
	Game *proto.Room `json:"game"` // the game that the route names
}

// Reply is part of the answer to a call. It has one field set.
type Reply struct {
	Data  string       `json:"data,omitempty"` // more of the body, or one event
	Keep  *Kept        `json:"keep,omitempty"`
	Error *proto.Error `json:"error,omitempty"` // comes last
}

// Kept is what the page must store of a room, before it shows the events that follow.
type Kept struct {
	Log  []string    `json:"log"` // as a room store has it
	Game *proto.Room `json:"game"`
}

// Options set a device's pace.
type Options struct {
	BotDelay time.Duration // the least time that a bot takes over an edge
	BotTime  time.Duration // the most time that it thinks about one
}

// Device is safe for concurrent use.
type Device struct {
	options Options
	master  chan *bot.Bot // the one bot that needs much memory, while nobody uses it

	studying sync.Mutex // guards kit, and keeps to one analysis, exercise or review at a time
	kit      *coach.Kit
}

const (
	masterMemory, solverMemory = 16 << 20, 16 << 20

	// studyBudget is longer than a server's, since the processor is slower and nobody else waits for it.
	studyBudget = 12 * time.Second
)

// New returns a device that has yet to allocate its solvers' memory.
func New(options Options) *Device {
	d := &Device{options: options, master: make(chan *bot.Bot, 1), kit: coach.NewKit(solver.New(solverMemory))}
	d.master <- bot.New(bot.Master, bot.Options{Memory: masterMemory})
	return d
}

// pause lets other calls in. WebAssembly has one thread, which nothing takes from a search but a sleep.
func pause(context.Context) { time.Sleep(time.Millisecond) }

// Serve answers a call, and returns when the answer is whole or ctx ends. A room's socket reads commands until then.
func (d *Device) Serve(ctx context.Context, call Call, commands <-chan string, send func(Reply)) {
	err := d.route(ctx, call, commands, send)
	if err != nil && ctx.Err() == nil {
		send(Reply{Error: refusal(err)})
	}
}

func refusal(err error) *proto.Error {
	if refused, ok := errors.AsType[*proto.Error](err); ok {
		return refused
	}
	return proto.Refuse(proto.BadRequest, "offline.failed", "cause", err.Error())
}

func (d *Device) route(ctx context.Context, call Call, commands <-chan string, send replies) error {
	route, query, _ := strings.Cut(call.Route, "?")
	values, _ := url.ParseQuery(query) // as a server does, it takes what is well formed
	is := func(pattern string) bool {
		matches, _ := path.Match(pattern, route) // the patterns are valid
		return matches
	}
	switch {
	case is("api/rooms"):
		return d.create(call, send)
	case is("api/rooms/*/ws"):
		return d.play(ctx, path.Base(path.Dir(route)), call, commands, send)
	case is("api/rooms/*/games/*/review") && call.Game != nil:
		return d.review(ctx, call.Game, send)
	case is("api/rooms/*/games/*/record") && call.Game != nil:
		var text bytes.Buffer
		err := review.WriteRecord(&text, call.Game)
		send(Reply{Data: text.String()})
		return err
	case is("api/analysis"):
		return d.analyse(ctx, call, send)
	case is("api/exercise"):
		return d.judge(ctx, call, send)
	case is("api/positions"):
		return send.answer(review.ReadPosition(call.Body, values))
	case is("api/positions/start"):
		var variation proto.Variation
		if err := proto.Decode(call.Body, &variation); err != nil {
			return err
		}
		return send.answer(position.Start(variation))
	case is("api/lessons"):
		return send.answer(lessons.Course(), nil)
	case is("api/puzzles/daily"):
		return send.answer(puzzles.Daily(time.Now()), nil)
	case is("api/puzzles/next"):
		return send.answer(puzzles.Asked(values))
	case is("api/puzzles/*"):
		return send.answer(puzzles.ByID(path.Base(route)))
	}
	return proto.Refuse(proto.NotFound, "api.noRoute", "path", route)
}

type replies func(Reply)

// line sends a value as a line of JSON.
func (send replies) line(value any) {
	data, _ := json.Marshal(value) // the wire's types hold only numbers and text
	send(Reply{Data: string(data) + "\n"})
}

func (send replies) answer(value any, err error) error {
	if err == nil {
		send.line(value)
	}
	return err
}

func (d *Device) coach() *coach.Coach {
	return d.kit.Coach(coach.Limits{Budget: studyBudget, Pause: pause})
}

func (d *Device) analyse(ctx context.Context, call Call, send replies) error {
	var variation proto.Variation
	if err := proto.Decode(call.Body, &variation); err != nil {
		return err
	}
	g, err := position.Game(variation)
	if err != nil {
		return err
	}
	d.studying.Lock()
	defer d.studying.Unlock()
	return d.coach().Analyse(ctx, g, func(line proto.AnalysisLine) { send.line(line) })
}

func (d *Device) judge(ctx context.Context, call Call, send replies) error {
	var attempt proto.Attempt
	if err := proto.Decode(call.Body, &attempt); err != nil {
		return err
	}
	d.studying.Lock()
	defer d.studying.Unlock()
	return send.answer(d.coach().Judge(ctx, attempt))
}

func (d *Device) review(ctx context.Context, game *proto.Room, send replies) error {
	if game.Status != proto.Finished {
		return proto.Refuse(proto.StillPlaying, "review.stillPlaying")
	}
	rec, err := review.RecordOf(game)
	if err != nil {
		return err
	}
	d.studying.Lock()
	defer d.studying.Unlock()
	return review.RunWith(ctx, d.coach(), rec, func(line proto.ReviewLine) { send.line(line) })
}
