package hub

import "sync"

// crew runs the sockets' commands. A goroutine's stack keeps the size that it has grown to, and
// there is a reader's stack for every connection, so readers only read. The few goroutines that
// are busy at any moment have the deep stacks, and are reused so that those need not grow again.
type crew struct {
	jobs    chan func() // unbuffered; nil retires a worker
	workers sync.WaitGroup
}

// run starts a job at once. Each socket has one job at a time, which bounds the crew.
func (c *crew) run(job func()) {
	select {
	case c.jobs <- job:
	default:
		c.workers.Go(func() {
			for next := job; next != nil; next = <-c.jobs {
				next()
			}
		})
	}
}

// retireIdle lets go of the workers that have nothing to do.
func (c *crew) retireIdle() {
	for {
		select {
		case c.jobs <- nil:
		default:
			return
		}
	}
}

// disband waits for every worker. No job may be started after it.
func (c *crew) disband() {
	close(c.jobs)
	c.workers.Wait()
}
