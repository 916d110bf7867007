package plain

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// listener hears, during a game or a puzzle, where else the person is needed.
type listener struct {
	needs   online.Latest[[]proto.Need] // nil until it listens
	latest  []proto.Need
	told    map[string]bool // by the need's key
	warned  string          // the command that was last held back
	stop    context.CancelFunc
	running sync.WaitGroup
}

// listen opens the player's own socket at a server, or else at the usual one, unless it is open or no person is typing.
func (c *Console) listen(ctx context.Context, server string) {
	if c.needs != nil || !c.typed || c.Service == nil {
		return
	}
	ctx, c.stop = context.WithCancel(ctx)
	c.needs, c.told = online.NewLatest[[]proto.Need](), map[string]bool{}
	if service, err := c.Service(cmp.Or(server, c.Server)); err == nil {
		c.running.Go(func() { _ = service.Follow(ctx, client.Following{Needs: c.needs.Put}) }) // play does not depend on it
	}
}

func (c *Console) stopListening() {
	if c.stop != nil {
		c.stop()
	}
	c.running.Wait()
	c.listener = listener{}
}

// sayCalls tells of each game, outside the room that is open, that newly needs the player.
func (c *Console) sayCalls(needs []proto.Need, open string) {
	c.latest = needs
	for _, call := range describe.Calls(needs, open) {
		if !c.told[call.Key] {
			c.told[call.Key] = true
			c.Warn("\a%s: type /quit, and then use join %s", describe.Call(call, time.Now()), proto.CleanName(call.Room))
		}
	}
}

// holdsBack warns a person of a command that would cost them a game, and lets it through if it is the next one too.
func (p *player) holdsBack(name string, cost proto.IdleAction) bool {
	again := p.warned == name
	if p.warned = ""; cost == "" || again || !p.typed {
		return false
	}
	p.warned = name
	p.Warn("%s Type that again to go on.", describe.LeavingWarning(cost))
	return true
}

// sayWayBack tells a person whom ctrl-c or ctrl-d takes out of a game what is at stake, and how to return.
func (p *player) sayWayBack() {
	if warning := describe.LeavingWarning(p.state.IfAway()); warning != "" && p.typed {
		p.Warn("%s To go back, use join %s", warning, proto.CleanName(p.state.Room.Code))
	}
}

// costElsewhere returns what the player's other games would come to if a command began one here.
func (p *player) costElsewhere(command proto.Command) proto.IdleAction {
	if !p.state.Begins(command) {
		return ""
	}
	return describe.AtStake(p.latest, p.state.Room.Code).IfAway
}
