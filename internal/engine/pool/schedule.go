package pool

import (
	"slices"
	"time"
)

// schedule hands idle workers to the head of the queue, and cuts every thinker's time down to its
// share. The caller holds p.mu.
func (p *Pool) schedule() {
	for len(p.idle) > 0 && len(p.waiting) > 0 {
		j, last := p.waiting[0], len(p.idle)-1
		j.worker, p.idle = p.idle[last], p.idle[:last]
		p.waiting, p.thinking = slices.Delete(p.waiting, 0, 1), append(p.thinking, j)
		j.started = time.Now()
		j.allowed = max(0, j.deadline.Sub(j.started))
		// What is left of the budget is shared with those behind, whose own is running out too.
		if behind := countBehind(j, p.waiting); behind >= p.workers {
			j.allowed = j.allowed / time.Duration(behind+1) * time.Duration(p.workers)
		}
		j.alarm = time.AfterFunc(j.allowed, j.interrupt)
		close(j.granted)
	}
	now := demand{
		workers:         p.workers,
		all:             len(p.waiting) + len(p.thinking),
		attendedWaiting: countAttended(p.waiting),
	}
	now.attended = now.attendedWaiting + countAttended(p.thinking)
	for _, j := range p.thinking {
		share := now.share(j.Request)
		if share == 0 && !j.Attended && now.attendedWaiting > 0 {
			now.attendedWaiting-- // this worker will do for one of them
		}
		if share < j.allowed {
			j.allowed = share
			j.alarm.Reset(time.Until(j.started.Add(share)))
		}
	}
}

// demand counts the jobs that are thinking or waiting.
type demand struct{ workers, all, attended, attendedWaiting int }

// share returns for how long a request may think. Attended rooms divide the workers among
// themselves; the others divide them with everybody, and give way at once to an attended one.
func (d demand) share(request Request) time.Duration {
	rivals := d.all
	switch {
	case request.Attended:
		rivals = d.attended
	case d.attendedWaiting > 0:
		return 0
	}
	if rivals <= d.workers {
		return request.Budget
	}
	return request.Budget / time.Duration(rivals) * time.Duration(d.workers)
}

// countBehind counts the waiting jobs that j has to make time for.
func countBehind(j *job, waiting []*job) int {
	if j.Attended {
		return countAttended(waiting)
	}
	return len(waiting)
}

func countAttended(jobs []*job) (count int) {
	for _, j := range jobs {
		if j.Attended {
			count++
		}
	}
	return count
}
