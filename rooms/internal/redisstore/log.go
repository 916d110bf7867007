package redisstore

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/doublecross/doublecross/rooms/internal/store"
)

// marksPerCall keeps one script from holding Redis for much more than a millisecond.
const marksPerCall = 256

// outcomeConflict is what lua/push.lua answers if the log's head is not the entry's parent.
const outcomeConflict = 0

// Append implements [store.Log].
func (s *Store) Append(ctx context.Context, a *store.Append) error {
	if err := a.Validate(); err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	outcome, err := s.startAppend(a).wait(ctx)
	if err == nil && outcome.int() == outcomeConflict {
		return store.ErrConflict
	}
	return err
}

func (s *Store) startAppend(a *store.Append) *call {
	h := s.shardOf(a.Room)
	log, notice := h.log(a.Room), encodeNotice(s.sender, a)
	subscribed := 0 // a notice that only this node would hear is not sent
	if h.subscriber.isConfirmed(log) {
		subscribed = 1
	}
	switch {
	case a.TrimBefore != 0 || a.Keep != 0 || a.Listing != nil || a.Blob != nil || a.Result != nil:
		return h.startFullAppend(a, notice, subscribed)
	case a.Due != 0:
		return h.pipeline.start(appendDueScript, 2, log, h.due, notice, subscribed, a.Room, encodeDue(a.Due))
	}
	return h.pipeline.start(appendPlainScript, 1, log, notice, subscribed)
}

func (h *shard) startFullAppend(a *store.Append, notice []byte, subscribed int) *call {
	keys := []any{h.log(a.Room), h.side(a.Room), h.chat(a.Room), h.clock, h.nodes, h.due, h.listed, h.open, h.watched, h.outbox, h.results}
	var retain, keep, order, summary, open, blob, blobKeep, resultID, result string
	if a.TrimBefore > 0 {
		retain = strconv.FormatInt(max(a.Head().Seq-a.TrimBefore+1, 1), 10)
	}
	if a.Keep > 0 {
		keep = millis(a.Keep)
	}
	if a.Listing != nil {
		order, summary = strconv.FormatInt(a.Listing.Order, 10), string(a.Listing.Summary)
		open = strconv.FormatBool(a.Listing.Open)
	}
	if a.Blob != nil {
		keys = append(keys, h.blob(a.Room, a.Blob.Name))
		blob, blobKeep = string(a.Blob.Data), millis(a.Blob.Keep)
	}
	if a.Result != nil {
		resultID, result = a.Result.ID, string(a.Result.Data)
	}
	args := []any{notice, subscribed, a.Room, retain, keep, encodeDue(a.Due), order, summary, open, blob, blobKeep, resultID, result}
	return h.pipeline.start(appendScript, len(keys), slices.Concat(keys, args)...)
}

// Read implements [store.Log].
func (s *Store) Read(ctx context.Context, room string, known store.Mark) (store.View, error) {
	h := s.shardOf(room)
	r, err := h.pipeline.run(ctx, readScript, 5, h.log(room), h.side(room), h.chat(room), h.clock, h.nodes,
		appendHead(nil, known.Head), known.Revision)
	if err != nil {
		return store.View{}, err
	}
	view := store.View{Mark: store.Mark{Head: known.Head, Revision: r.at(2).int()}, Whole: r.at(0).int() == 1}
	for _, raw := range r.at(1).texts() {
		entry, ok := parseEntry(raw)
		if !ok {
			return store.View{}, errDamaged
		}
		view.Entries, view.Head = append(view.Entries, entry), entry.Head
	}
	if view.Revision != known.Revision {
		view.Side = &store.Side{Presence: parsePresence(r.at(4))}
		for _, raw := range r.at(3).texts() {
			id, data, _ := strings.Cut(raw, " ")
			view.Side.Chat = append(view.Side.Chat, store.Line{ID: id, Data: []byte(data)})
		}
	}
	return view, nil
}

// Marks implements [store.Log].
func (s *Store) Marks(ctx context.Context, rooms []string) ([]store.Mark, error) {
	var byShard [store.Shards][]int
	for i, room := range rooms {
		n := store.ShardOf(room)
		byShard[n] = append(byShard[n], i)
	}
	calls := map[*call][]int{}
	for n, h := range s.shards {
		for places := range slices.Chunk(byShard[n], marksPerCall) {
			keys := make([]any, 0, 2*len(places))
			for _, i := range places {
				keys = append(keys, h.log(rooms[i]), h.side(rooms[i]))
			}
			calls[h.pipeline.start(marksScript, len(keys), keys...)] = places
		}
	}
	marks := make([]store.Mark, len(rooms))
	for c, places := range calls {
		r, err := c.wait(ctx)
		if err != nil {
			return nil, err
		}
		for j, i := range places {
			last, _ := parseEntry(r.at(2 * j).text())
			marks[i] = store.Mark{Head: last.Head, Revision: r.at(2*j + 1).int()}
		}
	}
	return marks, nil
}

// Reschedule implements [store.Log].
func (s *Store) Reschedule(ctx context.Context, room string, head store.Head, due store.Time) error {
	h := s.shardOf(room)
	_, err := h.pipeline.run(ctx, rescheduleScript, 2, h.log(room), h.due, room, appendHead(nil, head), encodeDue(due))
	return err
}

// Subscribe implements [store.Log].
func (s *Store) Subscribe(room string) {
	h := s.shardOf(room)
	h.subscriber.subscribe(h.log(room), room)
}

// Unsubscribe implements [store.Log].
func (s *Store) Unsubscribe(room string) {
	h := s.shardOf(room)
	h.subscriber.unsubscribe(h.log(room))
}

// Notify implements [store.Log].
func (s *Store) Notify(ctx context.Context, name string) error {
	h := s.shardOf(name)
	_, err := h.pipeline.run(ctx, notifyScript, 1, h.log(name), s.sender)
	return err
}
