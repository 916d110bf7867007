package rooms

import (
	"slices"
	"strings"
	"sync"
)

// topicPrefix keeps the names of topics apart from room codes, among the store's subscriptions.
const topicPrefix = "topic:"

// topics is who on this node watches each topic.
type topics struct {
	mu       sync.Mutex
	watchers map[string][]*func()

	ofPlayers sync.Map // the functions given to WatchPlayers, by their address
}

// PlayerTopic is notified whenever a player's needs may have changed: as a game begins or ends, for one.
func PlayerTopic(player string) string { return playerTopic + player }

const playerTopic = "player:"

// Notify tells those who watch a topic, on every node, that it has changed. Word can be lost, so
// watchers also look from time to time. It is all lost on a nil Service, which stands for a store
// that this program cannot open.
func (s *Service) Notify(topic string) {
	if s == nil {
		return
	}
	s.topics.changed(topicPrefix + topic)
	if player, ok := strings.CutPrefix(topic, playerTopic); ok {
		for _, watcher := range s.topics.ofPlayers.Range {
			watcher.(func(string))(player)
		}
	}
	s.spawn(func() { _ = s.store.Notify(uncancelled, topicPrefix+topic) }) // watchers do not rely on it
}

func (s *Service) notifyPlayers(players []string) {
	for _, player := range players {
		s.Notify(PlayerTopic(player))
	}
}

// Watch calls changed, which must not block, after each Notify of a topic and whenever one may have
// been missed, until stop is called.
func (s *Service) Watch(topic string, changed func()) (stop func()) {
	t, name := &s.topics, topicPrefix+topic
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.watchers == nil {
		t.watchers = map[string][]*func(){}
	}
	if len(t.watchers[name]) == 0 {
		s.store.Subscribe(name)
	}
	t.watchers[name] = append(slices.Clip(t.watchers[name]), &changed)

	return sync.OnceFunc(func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.watchers[name] = slices.DeleteFunc(slices.Clone(t.watchers[name]), func(f *func()) bool { return f == &changed })
		if len(t.watchers[name]) == 0 {
			delete(t.watchers, name)
			s.store.Unsubscribe(name)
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
