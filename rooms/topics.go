package rooms

import (
	"slices"
	"sync"

	"github.com/doublecross/doublecross/internal/roomapi"
)

// topicPrefix keeps the names of topics apart from room codes, among the store's subscriptions.
const topicPrefix = "topic:"

// topics is who on this node watches each topic.
type topics struct {
	mu       sync.Mutex
	watchers map[string][]*func()
}

func (a internalAPI) Notify(topic string) { a.s.notify(topic) }

func (s *Service) notify(topic string) {
	s.topics.changed(topicPrefix + topic)
	s.spawn(func() { _ = s.store.Notify(uncancelled, topicPrefix+topic) }) // watchers do not rely on it
}

func (s *Service) notifyPlayers(players []string) {
	for _, player := range players {
		s.notify(roomapi.PlayerTopic(player))
	}
}

func (a internalAPI) Watch(topic string, changed func()) (stop func()) {
	t, name := &a.s.topics, topicPrefix+topic
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.watchers == nil {
		t.watchers = map[string][]*func(){}
	}
	if len(t.watchers[name]) == 0 {
		a.s.store.Subscribe(name)
	}
	t.watchers[name] = append(slices.Clip(t.watchers[name]), &changed)

	return sync.OnceFunc(func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.watchers[name] = slices.DeleteFunc(slices.Clone(t.watchers[name]), func(f *func()) bool { return f == &changed })
		if len(t.watchers[name]) == 0 {
			delete(t.watchers, name)
			a.s.store.Unsubscribe(name)
		}
	})
}

func (t *topics) changed(name string) {
	t.mu.Lock()
	watchers := t.watchers[name] // the list is replaced, never changed
	t.mu.Unlock()
	for _, changed := range watchers {
		(*changed)()
	}
}
