package review

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/learn/fair"
	"github.com/doublecross/doublecross/proto"
)

const (
	leastBudget = 3 * time.Second // for a review that others are waiting behind
	heartbeat   = 15 * time.Second
)

func errClosing() *proto.Error { return proto.Refuse(proto.Unavailable, "review.closing") }

// Games keeps a note on each game, and knows when live games need the processor.
type Games interface {
	Note(code string, n int) ([]byte, error) // empty if there is none
	KeepNote(code string, n int, data []byte) error
	Busy() bool
}

// Service reviews each game once, for all who ask meanwhile, and keeps the result.
type Service struct {
	games Games
	log   *slog.Logger
	queue *fair.Queue

	closing context.Context
	stop    context.CancelFunc
	running sync.WaitGroup

	mu   sync.Mutex // guards jobs, and the changing fields of each
	jobs map[gameKey]*job
}

type gameKey struct {
	code string
	n    int
}

// job is a review that is waiting or running.
type job struct {
	gameKey
	record  record.Record
	ticket  *fair.Ticket
	abandon context.CancelFunc // ends its wait for a worker

	lines     []byte        // only ever appended to
	begun     bool          // it has a worker, and will be seen through even if everyone leaves
	ended     bool          // lines is complete
	changed   chan struct{} // closed, and replaced, when lines or ended changes
	followers int
}

// Asker is whoever wants a review.
type Asker struct {
	Address string                   // addresses take turns at the workers
	Admit   func() error             // may refuse a review that has never been worked out
	Send    func(lines []byte) error // gets whole lines of JSON
}

// NewService returns a service that runs [fair.Workers] reviews at once.
func NewService(games Games, log *slog.Logger) *Service {
	s := &Service{games: games, log: log, jobs: map[gameKey]*job{}, queue: fair.NewQueue(fair.Workers())}
	s.closing, s.stop = context.WithCancel(context.Background())
	return s
}

// Close cuts every review short, and waits for them.
func (s *Service) Close() {
	s.locked(s.stop)
	s.running.Wait()
}

// Stream sends a game's review as it becomes known. Any refusal comes before the first line.
func (s *Service) Stream(ctx context.Context, room *proto.Room, asker Asker) error {
	if room.Status != proto.Finished && !room.Imported {
		return proto.Refuse(proto.StillPlaying, "review.stillPlaying")
	}
	rec, err := RecordOf(room)
	if err != nil {
		return err
	}
	key := gameKey{room.Code, room.Game}
	note, err := s.games.Note(key.code, key.n)
	if err != nil {
		return err
	}
	if lines, err := decodeNote(rec.Game, note); err == nil {
		if !outdated(rec.Game, lines) {
			return asker.Send(lines)
		}
		asker.Admit = func() error { return nil } // to whoever asks, it is a kept review
	}
	j, err := s.join(key, rec, asker)
	if err != nil {
		return err
	}
	defer s.leave(j)
	return s.follow(ctx, j, asker.Send)
}

func (s *Service) locked(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
}

// join makes the asker a follower of a game's job, which it starts if there is none.
func (s *Service) join(key gameKey, rec record.Record, asker Asker) (*job, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if j := s.jobs[key]; j != nil {
		j.followers++
		return j, nil
	}
	if s.closing.Err() != nil {
		return nil, errClosing()
	}
	ticket, err := s.queue.Join(asker.Address)
	if err != nil {
		return nil, proto.Refuse(proto.RateLimited, "review.crowded")
	}
	if err := asker.Admit(); err != nil {
		ticket.Leave()
		return nil, err
	}
	wanted, abandon := context.WithCancel(s.closing)
	j := &job{gameKey: key, record: rec, ticket: ticket, abandon: abandon, changed: make(chan struct{}), followers: 1}
	s.jobs[key] = j
	s.running.Go(func() {
		defer abandon()
		s.work(wanted, j)
	})
	return j, nil
}

// leave drops a job that has not begun when its last follower goes.
func (s *Service) leave(j *job) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if j.followers--; j.followers == 0 && !j.begun && !j.ended {
		delete(s.jobs, j.gameKey)
		j.abandon()
	}
}

func (s *Service) follow(ctx context.Context, j *job, send func([]byte) error) error {
	for sent, ended := 0, false; ; {
		var fresh []byte
		var changed chan struct{}
		s.locked(func() { fresh, ended, changed = j.lines[sent:], j.ended, j.changed })
		if sent += len(fresh); len(fresh) == 0 {
			fresh = encodeLine(proto.ReviewLine{})
		}
		if err := send(fresh); err != nil || ended {
			return err
		}
		select {
		case <-changed:
		case <-time.After(heartbeat):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// work waits for a worker for as long as the job is wanted, and then sees it through.
func (s *Service) work(wanted context.Context, j *job) {
	defer j.ticket.Leave()
	_ = j.ticket.Wait(wanted) // wanted is read again below, under the lock that leave holds
	var begun bool
	s.locked(func() { begun = wanted.Err() == nil; j.begun = begun })

	last := encodeLine(proto.ReviewLine{Error: errClosing()})
	if begun {
		waiting, _ := s.queue.Waiting()
		last = s.produce(j, max(DefaultBudget/time.Duration(1+waiting), leastBudget))
	}
	s.locked(func() {
		if s.jobs[j.gameKey] == j {
			delete(s.jobs, j.gameKey)
		}
		j.ended = true
		j.add(last)
	})
}

// produce reviews a game and keeps the result. It returns the lines that it has not yet added to j,
// so that whoever hears the last of them finds the review kept.
func (s *Service) produce(j *job, budget time.Duration) (last []byte) {
	g, options := j.record.Game, Options{Budget: budget, Busy: s.games.Busy}
	// Another server, or an earlier job, may have kept the review while this one waited.
	note, _ := s.games.Note(j.code, j.n)
	kept, noteErr := decodeNote(g, note)
	if noteErr == nil {
		if !outdated(g, kept) {
			return kept
		}
		options.earlier = readLines(g, kept)
	}
	err := RunRecord(s.closing, j.record, options, func(line proto.ReviewLine) {
		if last = encodeLine(line); !line.Done {
			s.locked(func() { j.add(last) })
		}
	})
	if err != nil {
		return encodeLine(proto.ReviewLine{Error: errClosing()})
	}
	if !errors.Is(noteErr, errNewerFormat) {
		s.keep(j, last)
	}
	return last
}

func (s *Service) keep(j *job, last []byte) {
	lines := slices.Concat(j.lines, last) // only this goroutine writes j.lines
	if err := s.games.KeepNote(j.code, j.n, encodeNote(j.record.Game, lines)); err != nil {
		s.log.Warn("a review was not kept, and will be worked out again", "game", j.n, "error", err)
	}
}

func (j *job) add(lines []byte) {
	j.lines = append(j.lines, lines...)
	close(j.changed)
	j.changed = make(chan struct{})
}
