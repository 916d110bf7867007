package hub

import (
	"context"

	"github.com/doublecross/doublecross/proto"
)

// followOwnTopics begins a player's own socket. Slow games need no database, so it serves without one.
func (t *topicHandler) followOwnTopics() error {
	if t.hub.Community != nil {
		if err := t.follow(proto.ChallengesTopic, func() (func(), error) { return t.openChallenges("") }); err != nil {
			return err
		}
	}
	if err := t.follow(proto.GamesTopic, func() (func(), error) { return t.openGames("") }); err != nil {
		return err
	}
	return t.follow(proto.NeedsTopic, func() (func(), error) { return t.openNeeds("") })
}

func errNoDatabase() error { return proto.Refuse(proto.NoDatabase, "accounts.noDatabase") }

func (t *topicHandler) openChallenges(string) (func(), error) {
	if t.hub.Community == nil {
		return nil, errNoDatabase()
	}
	service, player := t.hub.Community.Challenges, t.by.Player
	return t.openFeed(proto.ChallengesTopic,
		func(changed func()) func() {
			// Whoever would hear of a challenge is online.
			unwatch, leave := service.Watch(player, changed), t.hub.Community.Groups.Arrive(t.by)
			return func() { unwatch(); leave() }
		},
		func(ctx context.Context) (proto.Event, bool, error) {
			list, err := service.List(ctx, player)
			if err != nil {
				return nil, false, err
			}
			return &proto.ChallengesUpdate{Challenges: *list}, len(list.In)+len(list.Out)+len(list.Ended) == 0, nil
		})
}

func (t *topicHandler) openGames(string) (func(), error) {
	return t.openFeed(proto.GamesTopic,
		func(changed func()) func() { return t.hub.Rooms.WatchPerson(t.by, changed) },
		func(context.Context) (proto.Event, bool, error) {
			games, err := t.hub.Rooms.Unfinished(t.by)
			return &proto.GamesUpdate{Games: games}, len(games) == 0, err
		})
}

func (t *topicHandler) openWaiting(string) (func(), error) {
	if t.hub.Community == nil {
		return nil, errNoDatabase()
	}
	return t.hub.Community.Challenges.Wait(t.by)
}
