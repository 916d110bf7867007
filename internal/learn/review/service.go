package review

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/proto"
)

const (
	mostJobs    = 32              // running or waiting
	leastBudget = 3 * time.Second // for a review that others are waiting behind
	heartbeat   = 15 * time.Second
)

var errClosing = proto.Errorf(proto.Unavailable, "the server is shutting down: ask for the review again")

// Games keeps a note on each game, and knows when live games need the processor.
type Games interface {
	Note(code string, n int) ([]byte, error) // empty if there is none
	KeepNote(code string, n int, data []byte) error
	Busy() bool
}

// Service reviews each game once, for all who ask meanwhile, and keeps the result.
type Service struct {
	games   Games
	log     *slog.Logger
	workers chan struct{} // holds a token for each running review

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
	game *game.Game

	lines     []byte        // only ever appended to
	ended     bool          // lines is complete
	changed   chan struct{} // closed, and replaced, when either of those changes
	followers int
}

// NewService returns a service that uses one processor in four, and at most four.
func NewService(games Games, log *slog.Logger) *Service {
	s := &Service{
		games: games, log: log, jobs: map[gameKey]*job{},
		workers: make(chan struct{}, min(max(runtime.GOMAXPROCS(0)/4, 1), 4)),
	}
	s.closing, s.stop = context.WithCancel(context.Background())
	return s
}

// Close cuts every review short, and waits for them.
func (s *Service) Close() {
	s.mu.Lock()
	s.stop()
	s.mu.Unlock()
	s.running.Wait()
}

// Stream passes a game's review to send, in whole lines of JSON, as they become known. If the review
// has yet to be begun, admit may refuse that. Any refusal comes before the first call of send.
func (s *Service) Stream(ctx context.Context, room *proto.Room, admit func() error, send func(lines []byte) error) error {
	if room.Status != proto.Finished && !room.Imported {
		return proto.Errorf(proto.StillPlaying, "a game can be reviewed once it is over")
	}
	g, err := room.Replay()
	if err != nil {
		return err
	}
	key := gameKey{room.Code, room.Game}
	note, err := s.games.Note(key.code, key.n)
	if err != nil {
		return err
	}
	if lines, err := decodeNote(g, note); err == nil {
		return send(lines)
	}
	j, err := s.join(key, g, admit)
	if err != nil {
		return err
	}
	defer s.locked(func() { j.followers-- })
	return s.follow(ctx, j, send)
}

func (s *Service) locked(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
}

func (s *Service) join(key gameKey, g *game.Game, admit func() error) (*job, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if j := s.jobs[key]; j != nil {
		j.followers++
		return j, nil
	}
	if s.closing.Err() != nil {
		return nil, errClosing
	}
	if len(s.jobs) >= mostJobs {
		return nil, proto.Errorf(proto.RateLimited, "too many games are waiting to be reviewed: try again in a minute")
	}
	if err := admit(); err != nil {
		return nil, err
	}
	j := &job{gameKey: key, game: g, changed: make(chan struct{}), followers: 1}
	s.jobs[key] = j
	s.running.Go(func() { s.work(j) })
	return j, nil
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

// work waits for a worker, and then sees a review through even if everyone has left.
func (s *Service) work(j *job) {
	s.workers <- struct{}{}
	defer func() { <-s.workers }()

	s.mu.Lock()
	abandoned, waiting := j.followers == 0, max(len(s.jobs)-cap(s.workers), 0)
	if abandoned {
		delete(s.jobs, j.gameKey)
	}
	s.mu.Unlock()
	if abandoned {
		return
	}
	last := s.produce(j, max(DefaultBudget/time.Duration(1+waiting), leastBudget))
	s.locked(func() {
		delete(s.jobs, j.gameKey)
		j.ended = true
		j.add(last)
	})
}

// produce reviews a game and keeps the result. It returns the lines that it has not yet added to j,
// so that whoever hears the last of them finds the review kept.
func (s *Service) produce(j *job, budget time.Duration) (last []byte) {
	if s.closing.Err() != nil {
		return encodeLine(proto.ReviewLine{Error: errClosing})
	}
	// Another server, or an earlier job, may have kept the review while this one waited.
	note, _ := s.games.Note(j.code, j.n)
	kept, noteErr := decodeNote(j.game, note)
	if noteErr == nil {
		return kept
	}
	err := Run(s.closing, j.game, Options{Budget: budget, Busy: s.games.Busy}, func(line proto.ReviewLine) {
		if last = encodeLine(line); !line.Done {
			s.locked(func() { j.add(last) })
		}
	})
	if err != nil {
		return encodeLine(proto.ReviewLine{Error: errClosing})
	}
	if !errors.Is(noteErr, errNewerFormat) {
		s.keep(j, last)
	}
	return last
}

func (s *Service) keep(j *job, last []byte) {
	lines := slices.Concat(j.lines, last) // only this goroutine writes j.lines
	if err := s.games.KeepNote(j.code, j.n, encodeNote(j.game, lines)); err != nil {
		s.log.Warn("a review was not kept, and will be worked out again", "game", j.n, "error", err)
	}
}

func (j *job) add(lines []byte) {
	j.lines = append(j.lines, lines...)
	close(j.changed)
	j.changed = make(chan struct{})
}

func encodeLine(line proto.ReviewLine) []byte {
	data, _ := json.Marshal(line) // it holds only numbers and text
	return append(data, '\n')
}
