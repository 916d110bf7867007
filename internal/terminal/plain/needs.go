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

// listener hears, during a game, where else the person is needed.
type listener struct {
	needs   online.Latest[[]proto.Need] // nil until it listens
	latest  []proto.Need
	told    map[string]bool // by the need's key
	warned  string          // the command that was last held back
	running sync.WaitGroup
}

// listen opens the player's own socket until ctx ends, unless it is open or no person is typing.
func (p *player) listen(ctx context.Context) {
	if p.needs != nil || !p.typed || p.Service == nil {
		return
	}
	p.needs, p.told = online.NewLatest[[]proto.Need](), map[string]bool{}
	if service, err := p.Service(cmp.Or(p.state.Server, p.Server)); err == nil {
		p.running.Go(func() { _ = service.Follow(ctx, client.Following{Needs: p.needs.Put}) }) // play does not depend on it
	}
}

func (p *player) sayCalls(needs []proto.Need) {
	p.latest = needs
	for _, call := range describe.Calls(needs, p.state.Room.Code) {
		if !p.told[call.Key] {
			p.told[call.Key] = true
			p.Warn("\a%s: type /quit, and then use join %s", describe.Call(call, time.Now()), proto.CleanName(call.Room))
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

// costElsewhere returns what the player's other games would come to if a command began one here.
func (p *player) costElsewhere(command proto.Command) proto.IdleAction {
	if !p.state.Begins(command) {
		return ""
	}
	return describe.AtStake(p.latest, p.state.Room.Code).IfAway
}
