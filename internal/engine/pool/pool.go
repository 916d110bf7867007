// Package pool shares a bounded amount of processor time and memory among a server's bots.
//
// Only the master level needs a worker. When more masters want to think than there are workers, each
// thinks for less, so that all of them still answer in about the time that they were given. The
// levels that look ahead take turns instead, since their work is fixed. The rest answer at once.
package pool

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/bot"
)

const (
	defaultMemory = 128 << 20
	// leastMemory is what a worker needs to be of use. A pool has no more workers than it can feed.
	leastMemory = 8 << 20
	// mostWaiting bounds the queue. Whoever finds it full gets the strong level's move.
	mostWaiting = 1024
)

// ErrGameOver is the answer to a request for a move in a finished game.
var ErrGameOver = errors.New("the game is over")

// Options bound a pool. The zero value is ready to use.
type Options struct {
	Workers int // masters that think at once; 0 means one for each processor but one
	Memory  int // bytes for all of them together, allocated on first use; 0 means 128 MiB
}

// Request asks for one move.
type Request struct {
	Game     *game.Game // must not change until Think returns
	Level    bot.Level
	Budget   time.Duration // the time to answer in, waiting included
	Attended bool          // people are seated
}

// Pool runs bots. It is safe for concurrent use, and has no goroutines of its own.
type Pool struct {
	workers      int
	lookingAhead chan struct{} // has a place for each worker

	mu       sync.Mutex
	idle     []*bot.Bot // a stack, so that a quiet server only ever allocates for one
	waiting  []*job     // attended ones first, and otherwise in order of arrival
	thinking []*job
}

// job is a request for a master's move, from its arrival to its answer.
type job struct {
	Request
	deadline time.Time
	granted  chan struct{} // closed once the fields below are set

	worker  *bot.Bot
	started time.Time
	allowed time.Duration // thinking time, from started
	alarm   *time.Timer   // calls interrupt if the time allowed is cut

	interrupt context.CancelFunc
}

func newJob(request Request, interrupt context.CancelFunc) *job {
	return &job{Request: request, deadline: time.Now().Add(request.Budget), granted: make(chan struct{}), interrupt: interrupt}
}

// New returns a pool.
func New(options Options) *Pool {
	memory := cmp.Or(max(options.Memory, 0), defaultMemory)
	workers := cmp.Or(max(options.Workers, 0), runtime.GOMAXPROCS(0)-1)
	p := &Pool{workers: max(1, min(workers, memory/leastMemory))}
	p.lookingAhead = make(chan struct{}, p.workers)
	for range p.workers {
		p.idle = append(p.idle, bot.New(bot.Master, bot.Options{Memory: memory / p.workers}))
	}
	return p
}

// Think returns a move for the seat on turn. If ctx ends first, it stops and returns ctx's error.
func (p *Pool) Think(ctx context.Context, request Request) (edge int, err error) {
	if request.Game.Over() {
		return game.None, ErrGameOver
	}
	switch level := request.Level.Number(); {
	case level == bot.Master.Number():
		edge = p.master(ctx, request)
	case level > bot.Strong.Number():
		edge = p.inTurn(ctx, request)
	default:
		edge = atOnce(ctx, request.Level, request.Game)
	}
	if err := ctx.Err(); err != nil {
		return game.None, err
	}
	return edge, nil
}

// Busy reports whether every worker is thinking.
func (p *Pool) Busy() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.idle) == 0
}

func atOnce(ctx context.Context, level bot.Level, g *game.Game) int {
	return bot.New(level, bot.Options{}).Choose(ctx, g, 0).Edge
}

// inTurn waits for a place, so that a busy server makes a level slower and never weaker.
func (p *Pool) inTurn(ctx context.Context, request Request) int {
	select {
	case p.lookingAhead <- struct{}{}:
		defer func() { <-p.lookingAhead }()
		return atOnce(ctx, request.Level, request.Game)
	case <-ctx.Done():
		return game.None
	}
}

// master thinks on a worker, or settles for the strong level's move if none comes free in time.
func (p *Pool) master(ctx context.Context, request Request) int {
	thinking, interrupt := context.WithCancel(ctx)
	defer interrupt()
	j := newJob(request, interrupt)
	if p.enter(j) {
		defer p.leave(j)
		if allowed, ok := p.await(ctx, j); ok {
			return j.worker.Choose(thinking, j.Game, allowed).Edge
		}
	}
	return atOnce(ctx, bot.Strong, request.Game)
}

// await waits until j has a worker, and returns for how long it may think.
func (p *Pool) await(ctx context.Context, j *job) (allowed time.Duration, ok bool) {
	select {
	case <-j.granted:
	case <-ctx.Done():
	case <-time.After(time.Until(j.deadline)):
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	return j.allowed, j.worker != nil
}

// enter queues j, unless the queue is full.
func (p *Pool) enter(j *job) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	place := len(p.waiting)
	if j.Attended {
		place = countAttended(p.waiting)
	}
	if place >= mostWaiting {
		return false
	}
	p.waiting = slices.Insert(p.waiting, place, j)
	p.schedule()
	return true
}

// leave takes j out of the pool, wherever it is, and passes its worker on.
func (p *Pool) leave(j *job) {
	p.mu.Lock()
	defer p.mu.Unlock()
	isJob := func(other *job) bool { return other == j }
	p.waiting, p.thinking = slices.DeleteFunc(p.waiting, isJob), slices.DeleteFunc(p.thinking, isJob)
	if j.worker != nil {
		j.alarm.Stop()
		p.idle, j.worker = append(p.idle, j.worker), nil
	}
	p.schedule()
}
