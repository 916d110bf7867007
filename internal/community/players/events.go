package players

import (
	"context"
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/table"
)

// Kind is what has happened to a person.
type Kind string

// The kinds of event. They are stored.
const (
	Adopted   Kind = "adopted" // all that a guest has passes to an account
	Renamed   Kind = "renamed"
	Muted     Kind = "muted"  // or unmuted
	Closed    Kind = "closed" // all that they are in the middle of ends
	Reopened  Kind = "reopened"
	Deleted   Kind = "deleted"   // the same, and their name goes. Hooks still find the account's row
	Blocked   Kind = "blocked"   // they have blocked someone
	Holiday   Kind = "holiday"   // they have begun one, or moved its end
	Graduated Kind = "graduated" // they are no longer a pupil
)

// Event is a change to a person, who may be a guest.
type Event struct {
	Kind   Kind   `json:"kind"`
	Player string `json:"player"`
	Other  string `json:"other,omitempty"` // the account that adopts them, or whom they have blocked

	// Commit sets At. Hooks may add the codes of rooms that the room store might not know to be the person's.
	At    time.Time `json:"at"`
	Rooms []string  `json:"rooms,omitempty"`
	// Now is who they have become, for the hooks. Commit sets it too.
	Now table.Person `json:"-"`
}

// Ends reports whether the event ends all that the person is in the middle of.
func (e *Event) Ends() bool { return e.Kind == Closed || e.Kind == Deleted }

// Commit makes an event part of a transaction that has written the person's own rows. Every package's
// hook answers it there, and a job is stored with it, by which any node makes the live rooms follow.
func (s *Registrar) Commit(ctx context.Context, tx *db.Tx, event Event) (err error) {
	if event.Kind != Blocked && event.Kind != Muted && event.Kind != Holiday {
		if err := tx.Lock(ctx, identityLock); err != nil {
			return err
		}
	}
	event.At = s.now()
	if event.Now, err = s.subject(ctx, tx, event); err != nil {
		return err
	}
	if err := s.followBlocks(ctx, tx, &event); err != nil {
		return err
	}
	if err := s.followSanctions(ctx, tx, event); err != nil {
		return err
	}
	for _, hooks := range s.hooks {
		if hooks.Changed != nil {
			if err := hooks.Changed(ctx, tx, &event); err != nil {
				return err
			}
		}
	}
	job, err := json.Marshal(event)
	if err != nil {
		return err
	}
	if _, err := tx.ExecContext(ctx, "INSERT INTO person_jobs (id, event, due_at) VALUES ($1, $2, $3)", rand.Text(), string(job), event.At.UnixMilli()); err != nil {
		return err
	}
	tx.AfterCommit(func() {
		select {
		case s.newJobs <- struct{}{}:
		default:
		}
	})
	return s.Announce(ctx, tx, event.Player)
}

const (
	// jobLease is how long a node has for a job before any other may take it. It is also longer than a
	// node goes on believing what a person was, and a job is kept until it has been done after that. So
	// it also finds a seat that was taken under the old name meanwhile.
	jobLease   = 2500 * time.Millisecond
	jobsAtOnce = 100
	jobWorkers = 4
)

// Follower makes the live rooms, and some that are named, follow news of a person. It may be asked twice.
type Follower func(news table.News, rooms []string) error

// NewJobs is signalled when this node has committed an event.
func (s *Registrar) NewJobs() <-chan struct{} { return s.newJobs }

// DoJobs does the jobs that are due. One that fails holds up no other, and is due again after its lease.
func (s *Registrar) DoJobs(ctx context.Context, follow Follower) error {
	type job struct {
		id, event string
		dueAt     int64
	}
	due, err := db.All(ctx, s.db, func(rows *sql.Rows, j *job) error { return rows.Scan(&j.id, &j.event, &j.dueAt) },
		"SELECT id, event, due_at FROM person_jobs WHERE due_at <= $1 ORDER BY due_at LIMIT $2", s.now().UnixMilli(), jobsAtOnce)
	var workers errgroup.Group
	workers.SetLimit(jobWorkers)
	for _, j := range due {
		workers.Go(func() error {
			began := s.now()
			mine, err := db.Changed(ctx, s.db, "UPDATE person_jobs SET due_at = $1 WHERE id = $2 AND due_at = $3", began.Add(jobLease).UnixMilli(), j.id, j.dueAt)
			if !mine {
				return err
			}
			var event Event
			if err := json.Unmarshal([]byte(j.event), &event); err != nil {
				return err
			}
			if err := s.tell(ctx, event, follow); err != nil || began.Sub(event.At) < jobLease {
				return err
			}
			if event.Kind == Deleted {
				if err := s.db.Scrub(ctx); err != nil {
					return err
				}
			}
			_, err = s.db.ExecContext(ctx, "DELETE FROM person_jobs WHERE id = $1", j.id)
			return err
		})
	}
	return errors.Join(err, workers.Wait())
}

// subject returns whom an event is about, as they are today.
func (s *Service) subject(ctx context.Context, q db.Querier, event Event) (table.Person, error) {
	id := event.Player
	if event.Kind == Adopted {
		id = event.Other
	}
	people, err := s.People(ctx, q, []string{id})
	return people[id], err
}

// tell gives the rooms the person as they are today, so that jobs may be done in any order.
func (s *Service) tell(ctx context.Context, event Event, follow Follower) error {
	now, err := s.subject(ctx, s.db, event)
	if err != nil {
		return err
	}
	if event.Kind == Deleted || event.Kind == Adopted && now.Handle == "" {
		now = table.Person{}
	}
	return follow(table.News{Player: event.Player, Now: now, At: event.At}, event.Rooms)
}
