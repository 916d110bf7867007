package wsconn

import "sync"

// workerPool runs the connections' jobs. A goroutine's stack keeps the size that it has grown to, and
// every connection has a reader, so readers only read. The few workers that are busy at any moment
// have the deep stacks, and are reused so that those need not grow again.
type workerPool struct {
	jobs    chan func() // unbuffered; nil stops a worker
	workers sync.WaitGroup
}

// run starts a job at once. Each connection has one job at a time, which bounds the pool.
func (p *workerPool) run(job func()) {
	select {
	case p.jobs <- job:
	default:
		p.workers.Go(func() {
			for next := job; next != nil; next = <-p.jobs {
				next()
			}
		})
	}
}

// stopIdle stops the workers that have nothing to do.
func (p *workerPool) stopIdle() {
	for {
		select {
		case p.jobs <- nil:
		default:
			return
		}
	}
}

// close waits for every worker. No job may be started after it.
func (p *workerPool) close() {
	close(p.jobs)
	p.workers.Wait()
}
