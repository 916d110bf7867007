package hub

import (
	"context"
	"errors"
	"net/http"

	"github.com/doublecross/doublecross/internal/community/needs"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// listNeeds also reports whether the list is whole: a database that is down must not hide a game.
func (h *Hub) listNeeds(ctx context.Context, by table.Person) (_ *proto.NeedsUpdate, whole bool, err error) {
	list, err := h.Needs.List(ctx, by)
	if errors.Is(err, needs.ErrPartial) {
		return &proto.NeedsUpdate{Needs: list}, false, nil
	}
	return &proto.NeedsUpdate{Needs: list}, true, err
}

func (h *Hub) myNeeds(w http.ResponseWriter, r *http.Request, by table.Person) error {
	h.limits.requests.Charge(h.address(r), myGamesWeight-1)
	list, _, err := h.listNeeds(r.Context(), by)
	return answer(w, list, err)
}

func (t *topicHandler) openNeeds(string) (func(), error) {
	return t.openFeed(proto.NeedsTopic,
		func(changed func()) func() { return t.hub.Needs.Watch(t.by, changed) },
		func(ctx context.Context) (proto.Event, bool, error) {
			list, whole, err := t.hub.listNeeds(ctx, t.by)
			return list, whole && len(list.Needs) == 0, err
		})
}
