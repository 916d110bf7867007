package screen

import (
	"context"
	"slices"

	"github.com/doublecross/doublecross/internal/terminal/address"
	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// inbox is what the player's own socket has said: who challenges them, and where they are needed.
type inbox struct {
	service    *online.Service // nil until the socket is wanted
	stop       context.CancelFunc
	challenges proto.Challenges
	needs      []proto.Need
	turns      []proto.Summary // the slow games in which the player is to move, the most pressing first
	recovery   string          // a new recovery code, until it has been written down
	reminded   bool            // of that code, on trying to quit
}

// follow opens the player's own socket at the server, unless it is open. Play does not depend on it.
func (a *app) follow() {
	if a.inbox.service != nil || a.Me == nil {
		return
	}
	service, err := a.Service(a.Server)
	if err != nil {
		return
	}
	ctx, stop := context.WithCancel(a.ctx)
	a.inbox.service, a.inbox.stop = service, stop
	a.workers.Go(func() {
		err := service.Follow(ctx, client.Following{
			Challenges: func(list proto.Challenges) { a.apply(ctx, func() { a.noteChallenges(list) }) },
			Games:      func(games []proto.Summary) { a.apply(ctx, func() { a.noteGames(games) }) },
			Needs:      func(needs []proto.Need) { a.apply(ctx, func() { a.noteNeeds(needs) }) },
		})
		if proto.IsRefusal(err, proto.SignedOut) {
			a.apply(ctx, func() { a.warn(service.Explain(err)) })
		}
	})
}

func (a *app) noteChallenges(list proto.Challenges) {
	before := a.inbox.challenges
	a.inbox.challenges = list
	isIn := func(all []proto.Challenge, c proto.Challenge) bool {
		return slices.ContainsFunc(all, func(other proto.Challenge) bool { return other.ID == c.ID })
	}
	for _, c := range list.Ended {
		if c.Game.Days > 0 && c.Status != proto.ChallengeWithdrawn && isIn(before.Out, c) {
			a.tell(describe.Answer(c) + ".")
		}
	}
	for _, c := range slices.Backward(list.In) {
		if !isIn(before.In, c) {
			a.tell("You have " + describe.Challenge(c) + ".")
		}
	}
}

func (a *app) noteGames(games []proto.Summary) {
	a.inbox.turns = slices.DeleteFunc(online.TurnsFirst(games), func(g proto.Summary) bool { return !g.YourTurn || g.Days == 0 })
}

// inboxItems leads to whatever waits for the player.
func (a *app) inboxItems() (items []item) {
	if a.inbox.recovery != "" {
		items = append(items, item{label: "Recovery code", value: "not kept yet", hint: "Write it down before you quit.", run: a.showRecoveryCode})
	}
	if turns := a.inbox.turns; len(turns) > 0 {
		listed := describe.Summary(turns[0], "")
		items = append(items, item{
			label: "Your turn", value: "in " + describe.Count(len(turns), "slow game"),
			hint: listed.Players + ": " + listed.Standing + ".", run: func() { a.revisit(turns[0]) },
		})
	}
	if offers := a.rematches(); len(offers) > 0 {
		items = append(items, item{
			label: "Rematch", value: describe.Count(len(offers), "offer"), hint: describe.Sentence(describe.Rematch(offers[0])),
			run: func() { a.goTo(address.Room{Server: a.Server, Code: offers[0].Room}, true) },
		})
	}
	if waiting := len(a.inbox.challenges.In); waiting > 0 {
		items = append(items, item{label: "Answer", value: describe.Count(waiting, "challenge"), run: a.openChallenges})
	}
	return items
}

// offerInbox adds the keys that lead from a game to another player, or to another game.
func (r *room) offerInbox(all *shortcuts) {
	next := slices.IndexFunc(r.inbox.turns, func(g proto.Summary) bool { return g.Code != r.Room.Code })
	all.offer(next >= 0 && r.Room.Days > 0 && !r.MyTurn(), "g", "next game", func() {
		r.close(r)
		r.revisit(r.inbox.turns[next])
	})
	all.offer(len(r.inbox.challenges.In) > 0, "a", "answer challenge", r.openChallenges)
}

// opponentsHandle returns the account that this player met in a finished game of two, or "".
func (r *room) opponentsHandle() string {
	if r.Room.Status != proto.Finished || len(r.Room.Seats) != 2 || len(r.Mine) != 1 || r.Server != r.Options.Server {
		return ""
	}
	return r.Room.Seats[1-r.Mine[0]].Handle
}

// request returns a function that makes a request in the background, and shows a refusal.
func (a *app) request(service *online.Service, send func(context.Context) error) func() {
	return func() {
		a.workers.Go(func() {
			err := service.Explain(send(a.ctx))
			a.apply(a.ctx, func() { a.warn(err) })
		})
	}
}
