// Command floor is the benchmark's baseline: the least that a server on
// Doublecross's libraries can spend on a move. It decodes the move, appends it
// to a log in Redis through a shared pipeline, encodes it once, and writes it to
// the room. It has no rules, identity, timers or limits, and any failure ends it.
//
// Usage: floor LISTEN_ADDR REDIS_ADDR
package main

import (
	"bufio"
	"context"
	"encoding/json"
	"log"
	"net"
	"net/http"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/redis/go-redis/v9"
)

// appendScript is the least that a compare-and-append can do.
const appendScript = `
if redis.call('LLEN', KEYS[1]) ~= tonumber(ARGV[1]) then return redis.error_reply('conflict') end
redis.call('RPUSH', KEYS[1], ARGV[2])
redis.call('EXPIRE', KEYS[1], '3600')
return redis.call('PUBLISH', KEYS[1], ARGV[2])`

type move struct {
	Type string `json:"type"`
	Game int    `json:"game"`
	Ply  int    `json:"ply"`
	Edge int    `json:"edge"`
}

// An entry is a move on its way to the log.
type entry struct {
	room  *room
	ply   int
	frame []byte
}

type relay struct {
	db      *redis.Client
	hints   *redis.PubSub
	rooms   sync.Map // by key
	entries chan entry
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: floor LISTEN_ADDR REDIS_ADDR")
	}
	ctx := context.Background()
	db := redis.NewClient(&redis.Options{Addr: os.Args[2]})
	r := &relay{db: db, hints: db.Subscribe(ctx, "unused"), entries: make(chan entry, 1024)}
	go r.discardHints()
	go r.commit(ctx)
	server := http.Server{Addr: os.Args[1], Handler: r, ReadHeaderTimeout: time.Minute}
	must(server.ListenAndServe())
}

// discardHints pays what any node must for hearing its own moves back.
func (r *relay) discardHints() {
	for range r.hints.Channel() {
		continue
	}
}

// ServeHTTP joins the room that the path names. It returns at once, which frees net/http's buffers.
func (r *relay) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	ctx := context.Background()
	key := strings.Clone(request.URL.Path)
	found, known := r.rooms.LoadOrStore(key, &room{key: key})
	if !known {
		must(r.hints.Subscribe(ctx, key))
	}
	if conn, err := websocket.Accept(smallBuffers{w}, request, nil); err == nil {
		go r.read(ctx, found.(*room), conn)
	}
}

func (r *relay) read(ctx context.Context, room *room, conn *websocket.Conn) {
	room.add(conn)
	defer room.remove(conn)
	for {
		_, frame, err := conn.Read(ctx)
		if err != nil {
			return
		}
		var m move
		must(json.Unmarshal(frame, &m))
		frame, err = json.Marshal(m)
		must(err)
		r.entries <- entry{room, m.Ply, frame}
	}
}

// commit keeps one pipeline in flight. Whatever queues meanwhile is the next.
func (r *relay) commit(ctx context.Context) {
	script, err := r.db.ScriptLoad(ctx, appendScript).Result()
	must(err)
	var batch []entry
	for first := range r.entries {
		runtime.Gosched() // Readers that are ready to run can still join this batch.
		batch = append(batch[:0], first)
		for len(r.entries) > 0 {
			batch = append(batch, <-r.entries)
		}
		pipeline := r.db.Pipeline()
		for _, e := range batch {
			pipeline.EvalSha(ctx, script, []string{e.room.key}, e.ply, e.frame)
		}
		_, err := pipeline.Exec(ctx)
		must(err)
		for _, e := range batch {
			e.room.broadcast(ctx, e.frame)
		}
	}
}

type room struct {
	key string

	mu      sync.Mutex
	members []*websocket.Conn
}

func (r *room) add(conn *websocket.Conn) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.members = append(r.members, conn)
}

func (r *room) remove(conn *websocket.Conn) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.members = slices.DeleteFunc(r.members, func(member *websocket.Conn) bool { return member == conn })
}

func (r *room) broadcast(ctx context.Context, frame []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, conn := range r.members {
		_ = conn.Write(ctx, websocket.MessageText, frame) // A dead member's reader removes it.
	}
}

// smallBuffers gives a socket 256-byte buffers in place of net/http's 4 KiB ones.
type smallBuffers struct{ http.ResponseWriter }

func (w smallBuffers) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(w.ResponseWriter).Hijack()
	if err == nil && buffers.Reader.Buffered() == 0 {
		buffers = bufio.NewReadWriter(bufio.NewReaderSize(conn, 256), bufio.NewWriterSize(conn, 256))
	}
	return conn, buffers, err
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
