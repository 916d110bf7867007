package workshop

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/doublecross/doublecross/internal/learn/coach"
)

// heartbeat is the longest that a follower hears nothing.
const heartbeat = 15 * time.Second

// ErrClosed ends the following of a job that was cut short by [Jobs.Close].
var ErrClosed = errors.New("the workshop is closed")

// Jobs does each piece of work once, for all who ask meanwhile. A job is named by a K, and its answer
// is a series of L. It is safe for concurrent use.
type Jobs[K comparable, L any] struct {
	shop    *Workshop
	closing context.Context
	stop    context.CancelFunc
	running sync.WaitGroup

	mu   sync.Mutex // guards jobs, and the changing fields of each
	jobs map[K]*job[L]
}

type job[L any] struct {
	abandon context.CancelFunc
	ended   chan struct{} // closed once lines is complete, and err is set

	lines     []L           // only ever appended to
	changed   chan struct{} // closed, and replaced, when lines changes
	err       error
	kept      bool // it is seen through even if everyone leaves
	followers int
}

// Request is one asker's wish for a job.
type Request[L any] struct {
	Address string
	// Admit is called if the job has to be begun, and may refuse that.
	Admit func() error
	// Work does the job, and gives add each line. It returns only the error of ctx.
	Work func(ctx context.Context, c *coach.Coach, add func(L)) error
	// SeeThrough lets Work go on when everyone has left. Otherwise it stops.
	SeeThrough bool
	// Send gets the lines that are new. It is called with none at first, and as a heartbeat.
	Send func([]L) error
}

// NewJobs returns jobs that run in a workshop.
func NewJobs[K comparable, L any](shop *Workshop) *Jobs[K, L] {
	s := &Jobs[K, L]{shop: shop, jobs: map[K]*job[L]{}}
	s.closing, s.stop = context.WithCancel(context.Background()) //nolint:gosec // Close calls stop.
	return s
}

// Close cuts every job short, and waits for them.
func (s *Jobs[K, L]) Close() {
	s.locked(s.stop)
	s.running.Wait()
}

// Follow sends a job's lines as they come, and begins the job if nobody else has. Before any line it
// may return [fair.ErrCrowded], or the error of Admit.
func (s *Jobs[K, L]) Follow(ctx context.Context, key K, r Request[L]) error {
	j, err := s.join(key, r)
	if err != nil {
		return err
	}
	defer s.leave(key, j)
	for sent, ended := 0, false; ; {
		var fresh []L
		var changed chan struct{}
		s.locked(func() { fresh, changed = j.lines[sent:], j.changed })
		if sent += len(fresh); len(fresh) > 0 || !ended {
			if err := r.Send(fresh); err != nil {
				return err
			}
		}
		if ended {
			return j.err
		}
		select {
		case <-changed:
		case <-j.ended:
			ended = true
		case <-time.After(heartbeat):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (s *Jobs[K, L]) locked(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
}

func (s *Jobs[K, L]) join(key K, r Request[L]) (*job[L], error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if j := s.jobs[key]; j != nil {
		j.followers++
		return j, nil
	}
	if s.closing.Err() != nil {
		return nil, ErrClosed
	}
	ticket, err := s.shop.queue.Join(r.Address)
	if err != nil {
		return nil, err
	}
	if err := r.Admit(); err != nil {
		ticket.Leave()
		return nil, err
	}
	wanted, abandon := context.WithCancel(s.closing)
	j := &job[L]{abandon: abandon, ended: make(chan struct{}), changed: make(chan struct{}), followers: 1}
	s.jobs[key] = j
	s.running.Go(func() {
		defer abandon()
		err := s.shop.work(wanted, ticket, func(c *coach.Coach) error {
			s.locked(func() { j.kept = r.SeeThrough })
			return r.Work(wanted, c, func(line L) { s.locked(func() { j.add(line) }) })
		})
		if err != nil {
			j.err = ErrClosed // or else it was abandoned, and nobody hears
		}
		s.locked(func() { s.forget(key, j) })
		close(j.ended)
	})
	return j, nil
}

// leave stops a job when its last follower goes, and waits for that, unless the job is seen through.
func (s *Jobs[K, L]) leave(key K, j *job[L]) {
	var last bool
	s.locked(func() {
		j.followers--
		if last = j.followers == 0 && !j.kept; last {
			s.forget(key, j)
			j.abandon()
		}
	})
	if last {
		<-j.ended
	}
}

func (s *Jobs[K, L]) forget(key K, j *job[L]) {
	if s.jobs[key] == j {
		delete(s.jobs, key)
	}
}

func (j *job[L]) add(line L) {
	j.lines = append(j.lines, line)
	close(j.changed)
	j.changed = make(chan struct{})
}
