//go:build !amd64

package solver

// prefetch reads a bucket into the cache. Reads in quick succession wait for memory side by side.
func prefetch(b *bucket) { b[0].check.Load() }
