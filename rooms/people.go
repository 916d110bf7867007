package rooms

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// People returns some players as they are today, guests included.
type People func(ctx context.Context, ids []string) (map[string]table.Person, error)

const (
	// databasePatience bounds the wait for people and for codes. Both are asked for only between games, so no move waits.
	databasePatience = time.Second
	// databaseRest follows a failure, so that during an outage nobody waits at all.
	databaseRest = 5 * time.Second
)

// askDatabase runs a query that rooms can do without, and reports whether it was answered.
func (s *Service) askDatabase(query func(context.Context) error) bool {
	if time.Since(time.UnixMilli(s.databaseFailed.Load())) < databaseRest {
		return false
	}
	ctx, cancel := context.WithTimeout(s.ctx, databasePatience)
	defer cancel()
	err := query(ctx)
	if err != nil {
		s.databaseFailed.Store(time.Now().UnixMilli())
	}
	return err == nil
}

// lookUp returns who some players are. While that cannot be found out they are known by their ids alone,
// so that games go on.
func (s *Service) lookUp(ids []string) (people map[string]table.Person) {
	query := func(ctx context.Context) (err error) {
		people, err = s.config.People(ctx, ids)
		return err
	}
	if s.config.People != nil && len(ids) > 0 && s.askDatabase(query) {
		return people
	}
	people = map[string]table.Person{}
	for _, id := range ids {
		people[id] = table.Person{Player: id}
	}
	return people
}

// checkVisitor refuses someone for whom the room does not exist. It asks no database, so pupils play on without one.
func (r *room) checkVisitor(by table.Person) error {
	if table.ClassOnly(r.table.Tournament(), r.table.Class, by) && !by.Visitor {
		return NotFound(r.code)
	}
	return nil
}

// checkCompany refuses a change that would have someone play people whom they may not meet.
func (r *room) checkCompany(by table.Person, next *table.Change) error {
	others, joins := r.table.Company(next, by.Player)
	if !joins {
		return nil
	}
	if err := r.table.CheckClass(by); err != nil {
		return err
	}
	for _, other := range r.service.lookUp(others) {
		other.Class = r.table.Class // which holds if they could not be looked up
		if err := table.Allow(table.Meet, by, other); err != nil {
			return err
		}
	}
	return table.Allow(table.Meet, by, table.Person{})
}

// Follow brings up to date every room that holds a copy of a person, and some more that are named. One
// room that fails holds up no other.
func (s *Service) Follow(news table.News, codes []string) error {
	codes = slices.Clone(codes)
	for _, history := range []string{unfinishedOf(news.Player), namedIn(news.Player), news.Player} {
		refs, err := s.store.Recall(uncancelled, history)
		if err != nil {
			return err
		}
		for _, ref := range refs {
			code, _ := parseGameRef(ref)
			codes = append(codes, code)
		}
	}
	slices.Sort(codes)
	codes = slices.Compact(codes)
	marks, err := s.store.Marks(uncancelled, codes)
	if err != nil {
		return err
	}
	for i, code := range codes {
		if marks[i] == (store.Mark{}) {
			continue
		}
		failure := s.withRoom(code, func(r *room, since arrival) error { return r.followNews(since, news) })
		if !errors.Is(failure, store.ErrNotFound) && !errors.Is(failure, errUnreadable) {
			err = errors.Join(err, failure)
		}
	}
	return err
}

func (r *room) followNews(since arrival, news table.News) error {
	if err := r.catchUp(since); err != nil {
		return err
	}
	for _, step := range []func(*table.Table, table.News, table.World) *table.Change{(*table.Table).Leave, (*table.Table).Follow} {
		if _, err := r.change(since, func(w table.World) (*table.Change, error) { return step(&r.table, news, w), nil }); err != nil {
			return err
		}
	}
	return r.amendChat(func(line table.Line) (table.Line, bool) { return r.table.FollowLine(line, news) })
}
