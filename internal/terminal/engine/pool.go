package engine

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/proto"
)

// Pool gives each game under way a program of its own, which then goes on to another game.
type Pool struct {
	New func() *Program

	mu   sync.Mutex
	idle []*Program
}

// Use lends a program to a function.
func (p *Pool) Use(work func(*Program) error) error {
	p.mu.Lock()
	if len(p.idle) == 0 {
		p.idle = append(p.idle, p.New())
	}
	program := p.idle[len(p.idle)-1]
	p.idle = p.idle[:len(p.idle)-1]
	p.mu.Unlock()

	err := work(program)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, program)
	return err
}

// Close ends the programs. None may be in use.
func (p *Pool) Close() {
	for _, program := range p.idle {
		program.Close()
	}
}

// Check asks for the first move on a board, to find out whether the program works before a game depends on it.
func (p *Program) Check(ctx context.Context, size game.Size, budget time.Duration) error {
	const mostTime = 100 * time.Millisecond
	g, err := game.New(game.Setup{Size: size, Seats: game.MinSeats})
	if err != nil {
		return err
	}
	request := proto.NewEngineRequest(g, int(min(budget, mostTime).Milliseconds()))
	request.GameID = "check"
	if _, err := p.ChooseOrRestart(ctx, g, func() proto.EngineRequest { return request }); err != nil {
		return fmt.Errorf("the engine does not work: %w", err)
	}
	return nil
}
