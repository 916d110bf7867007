package redisstore

import (
	"fmt"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/test/testkit/redistest"
	"github.com/doublecross/doublecross/rooms/internal/store"
)

// gauge returns a function that tells how much the sum of some fields of INFO has grown.
func gauge(b *testing.B, server *redistest.Server, names ...string) func() float64 {
	read := func() (sum float64) {
		fields := info(b.Context(), server.Client)
		for _, name := range names {
			value, err := strconv.ParseFloat(fields[name], 64)
			check(b, err)
			sum += value
		}
		return sum
	}
	before := read()
	return func() float64 { return read() - before }
}

func reportRedisCPU(b *testing.B, server *redistest.Server) func() {
	seconds := gauge(b, server, "used_cpu_sys", "used_cpu_user")
	b.ResetTimer()
	return func() { b.ReportMetric(seconds()*1e6/float64(b.N), "redis-µs/op") }
}

// playRooms makes the rooms at once, and appends that many moves of 15 bytes to each.
func playRooms(b *testing.B, s *Store, rooms, moves int) (codes []string) {
	var playing sync.WaitGroup
	for range rooms {
		a := store.Append{Room: fmt.Sprintf("%08d", len(codes)), ID: 1, Data: make([]byte, 15), Keep: time.Hour}
		codes = append(codes, a.Room)
		playing.Go(func() {
			for range moves {
				if err := s.Append(b.Context(), &a); err != nil {
					b.Error(err)
					return
				}
				a.Parent, a.Keep = a.Head(), 0
			}
		})
	}
	playing.Wait()
	return codes
}

func BenchmarkAppend(b *testing.B) {
	for _, rooms := range []int{1, 200} {
		b.Run(fmt.Sprint("rooms=", rooms), func(b *testing.B) {
			server := redistest.Start(b, "--appendonly", "no")
			s, notices := open(b, server.URL)
			for i := range rooms {
				s.Subscribe(fmt.Sprintf("%08d", i))
				<-notices
			}
			defer reportRedisCPU(b, server)()
			playRooms(b, s, rooms, b.N/rooms)
		})
	}
}

// BenchmarkReplicas measures what the wait for a replica costs: one move's delay, and throughput.
func BenchmarkReplicas(b *testing.B) {
	for _, replicas := range []int{0, store.AllReplicas} {
		master := redistest.Start(b, "--appendonly", "no")
		redistest.Start(b, "--appendonly", "no").Follow(master)
		b.Run(fmt.Sprintf("wait=%t/to another node", replicas != 0), func(b *testing.B) {
			master.Do("FLUSHALL")
			writer, _ := openReplicated(b, master.URL, replicas)
			listener, notices := openReplicated(b, master.URL, replicas)
			listener.Subscribe(room)
			<-notices
			a := store.Append{Room: room, ID: 1, Data: make([]byte, 15), Keep: time.Hour}
			for b.Loop() {
				check(b, writer.Append(b.Context(), &a))
				if (<-notices).Entry.Seq == 0 {
					_, err := listener.Read(b.Context(), room, store.Mark{Head: a.Parent})
					check(b, err)
				}
				a.Parent, a.Keep = a.Head(), 0
			}
		})
		b.Run(fmt.Sprintf("wait=%t/200 rooms", replicas != 0), func(b *testing.B) {
			master.Do("FLUSHALL")
			s, _ := openReplicated(b, master.URL, replicas)
			defer reportRedisCPU(b, master)()
			playRooms(b, s, 200, b.N/200)
		})
	}
}

func BenchmarkMarksOf5000Rooms(b *testing.B) {
	server := redistest.Start(b, "--appendonly", "no")
	s, _ := open(b, server.URL)
	memory := gauge(b, server, "used_memory")
	codes := playRooms(b, s, 5000, 60)
	perRoom := memory() / float64(len(codes))
	defer reportRedisCPU(b, server)()
	for range b.N {
		_, err := s.Marks(b.Context(), codes)
		check(b, err)
	}
	b.ReportMetric(perRoom, "redis-B/room")
}

func BenchmarkPulseOfAllShards(b *testing.B) {
	server := redistest.Start(b, "--appendonly", "no")
	s, _ := open(b, server.URL)
	defer reportRedisCPU(b, server)()
	for range b.N {
		var pulsing sync.WaitGroup
		for shard := range store.Shards {
			pulsing.Go(func() {
				if _, err := s.Pulse(b.Context(), shard, 9); err != nil {
					b.Error(err)
				}
			})
		}
		pulsing.Wait()
	}
}
