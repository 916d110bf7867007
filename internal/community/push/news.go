package push

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/doublecross/doublecross/internal/community/tournaments"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

const (
	// A turn's warning comes when a quarter of its time is left, or this much if that is less.
	longestWarning = 12 * time.Hour
	// startWarning is how long before a tournament's start its entrants are told.
	startWarning = 10 * time.Minute

	mostNames = 3 // in a notification, so that it always fits a record
)

var kinds = []proto.PushKind{proto.PushTurn, proto.PushDeadline, proto.PushChallenge, proto.PushTournament, proto.PushAssignment}

// An item is one piece of news.
type item struct {
	kind    proto.PushKind
	key     string // the same until it is worth telling again
	title   string // in the catalogue
	names   []string
	page    string
	present bool      // they are looking at it: a page lets go of a slow game while it is hidden
	until   time.Time // when it is of no more use, if ever
	warning bool      // of what is to come, so it is worth sending to someone who has seen it
}

// news returns all that a person could be told now, the most pressing first, and when to look again.
func (s *Service) news(ctx context.Context, who table.Person, now time.Time) (items []item, next time.Time, err error) {
	needs, err := s.needs.List(ctx, who)
	if err != nil {
		return nil, next, err
	}
	next = now.Add(lookEvery)
	for _, need := range needs {
		one := item{key: need.Key, names: need.Names, page: "r/" + need.Room, present: need.Present, until: need.Deadline}
		switch need.Kind {
		case proto.NeedTurn:
			one.kind, one.title = proto.PushTurn, "app.yourTurn"
			if at := need.Deadline.Add(-min(time.Duration(need.Days)*24*time.Hour/4, longestWarning)); at.After(now) {
				next = earlier(next, at)
			} else if !need.Deadline.IsZero() {
				late := one
				late.kind, late.title, late.warning = proto.PushDeadline, "push.deadline", true
				items = append(items, late)
			}
		case proto.NeedChallenge:
			one.kind, one.title, one.page = proto.PushChallenge, "push.challenge", "challenges"
		case proto.NeedRematch:
			one.kind, one.title = proto.PushChallenge, "push.rematch"
		case proto.NeedPairing:
			one.kind, one.title = proto.PushTournament, "push.pairing"
		case proto.NeedAssignment:
			one.kind, one.title, one.page = proto.PushAssignment, "push.assignment", "g/"+need.Group
		default:
			continue
		}
		items = append(items, one)
	}
	starts, err := tournaments.Starting(ctx, s.db, who.Player, now, now.Add(startWarning))
	for _, start := range starts {
		items = append(items, item{
			kind: proto.PushTournament, key: fmt.Sprint(start.Code, start.At.Unix()), title: "push.starting",
			names: []string{start.Name}, page: "t/" + start.Code, until: start.At.Add(startWarning), warning: true,
		})
	}
	return items, next, err
}

// id names an item among those that a device has been told.
func (i item) id() string { return table.Digest(string(i.kind), i.key) }

func keysOf(items []item) string {
	keys := make([]string, len(items))
	for i, one := range items {
		keys[i] = one.id()
	}
	return strings.Join(keys, " ")
}

// notification makes one of all the items of a kind. It opens the first.
func (s *Service) notification(language string, items []item) proto.Notification {
	first, text := items[0], s.texts[language]
	title := first.title
	if first.kind == proto.PushTurn && len(items) > 1 {
		title = "push.turns"
	}
	var names []string
	for _, one := range items {
		if one.title == first.title {
			names = append(names, slices.DeleteFunc(slices.Clone(one.names), func(name string) bool { return slices.Contains(names, name) })...)
		}
	}
	if len(names) > mostNames {
		names = append(names[:mostNames], "…")
	}
	return proto.Notification{Kind: first.kind, Title: text(title), Body: strings.Join(names, " · "), Page: first.page, Language: language}
}
