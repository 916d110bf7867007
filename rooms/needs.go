package rooms

import (
	"slices"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// Needs returns what rooms need of a person now, in no order. The result is never nil.
func (s *Service) Needs(who table.Person) ([]proto.Need, error) {
	needs := []proto.Need{}
	for _, player := range idsOf(who) {
		refs, err := s.store.Recall(uncancelled, unfinishedOf(player))
		found := make([]proto.Need, len(refs))
		if err == nil {
			err = s.inspectGames(refs, func(i int, code string, t *table.Table, w table.World, _ int) {
				found[i], _ = t.Need(player, code, w)
			})
		}
		if err != nil {
			return nil, s.refusal("", err)
		}
		needs = append(needs, slices.DeleteFunc(found, func(need proto.Need) bool { return need.Key == "" })...)
	}
	return needs, nil
}

// idsOf returns the ids under which a person may hold a seat: it is the guest's until the account has opened its room.
func idsOf(who table.Person) []string {
	return slices.DeleteFunc([]string{who.Player, who.Guest}, func(id string) bool { return id == "" })
}

// WatchPerson is Watch for the [PlayerTopic] of each of a person's ids.
func (s *Service) WatchPerson(who table.Person, changed func()) (stop func()) {
	var stops []func()
	for _, player := range idsOf(who) {
		stops = append(stops, s.Watch(PlayerTopic(player), changed))
	}
	return func() {
		for _, stop := range stops {
			stop()
		}
	}
}

// WatchPlayers calls changed, which must not block, each time that this node notifies any [PlayerTopic].
func (s *Service) WatchPlayers(changed func(player string)) (stop func()) {
	s.topics.ofPlayers.Store(&changed, changed)
	return func() { s.topics.ofPlayers.Delete(&changed) }
}
