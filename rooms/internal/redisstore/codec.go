package redisstore

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/doublecross/doublecross/rooms/internal/store"
)

// An entry is its head and then its data. A notice is its sender, and then for an append the parent's
// head and the entry. The scripts rely on these sizes.
const (
	senderSize   = 8
	databaseSize = 2 // the start of the sender
	headSize     = 12
)

// encodeSender names the database as well as the node, because all databases share their channels.
func encodeSender(database int, node string) string {
	digest := sha256.Sum256([]byte(node))
	return string(binary.BigEndian.AppendUint16(nil, uint16(database))) + string(digest[:senderSize-databaseSize])
}

// fromPeer reports whether a notice comes from another node on the same database.
func fromPeer(notice, self string) bool {
	return strings.HasPrefix(notice, self[:databaseSize]) && !strings.HasPrefix(notice, self)
}

var errDamaged = errors.New("a room's log in Redis holds something that is not an entry")

func appendHead(b []byte, h store.Head) []byte {
	b = binary.BigEndian.AppendUint32(b, uint32(h.Seq)) // no log grows to 2^32 entries
	return binary.BigEndian.AppendUint64(b, h.ID)
}

// parseEntry reports false, and returns the zero entry, if raw is too short to be one.
func parseEntry(raw string) (store.Entry, bool) {
	if len(raw) < headSize {
		return store.Entry{}, false
	}
	b := []byte(raw)
	head := store.Head{Seq: int64(binary.BigEndian.Uint32(b)), ID: binary.BigEndian.Uint64(b[4:])}
	return store.Entry{Head: head, Data: b[headSize:]}, true
}

func encodeNotice(sender string, a *store.Append) []byte {
	b := make([]byte, 0, senderSize+2*headSize+len(a.Data))
	b = append(b, sender...)
	b = appendHead(appendHead(b, a.Parent), a.Head())
	return append(b, a.Data...)
}

func parseNotice(room, raw string) store.Notice {
	if len(raw) < senderSize+2*headSize {
		return store.Notice{Room: room}
	}
	parent, _ := parseEntry(raw[senderSize : senderSize+headSize])
	entry, _ := parseEntry(raw[senderSize+headSize:])
	return store.Notice{Room: room, Parent: parent.Head, Entry: entry}
}

func encodeDue(due store.Time) string {
	switch due {
	case 0:
		return ""
	case store.Never:
		return "never"
	}
	return strconv.FormatInt(due, 10)
}

func parsePresence(r reply) []store.Presence {
	var all []store.Presence
	for i := range r.len() {
		p := r.at(i)
		count, data, _ := strings.Cut(p.at(1).text(), " ")
		spectators, _ := strconv.Atoi(count)
		all = append(all, store.Presence{
			Node: p.at(0).text(), Data: []byte(data), Spectators: spectators, Died: p.at(2).int(),
		})
	}
	slices.SortFunc(all, func(a, b store.Presence) int { return cmp.Compare(a.Node, b.Node) })
	return all
}

// reply is what a script returned. Asking for a part that it lacks gives a zero value.
type reply struct{ value any }

func (r reply) len() int {
	items, _ := r.value.([]any)
	return len(items)
}

func (r reply) at(i int) reply {
	if items, _ := r.value.([]any); i < len(items) {
		return reply{items[i]}
	}
	return reply{}
}

func (r reply) int() int64 {
	n, _ := r.value.(int64)
	return n
}

func (r reply) text() string {
	s, _ := r.value.(string)
	return s
}

func (r reply) texts() []string {
	var all []string
	for i := range r.len() {
		all = append(all, r.at(i).text())
	}
	return all
}
