//go:build !unix

package wsconn

import "net"

// directWriter takes nothing where a write cannot be tried without waiting, so that every write is
// left to the outbox's goroutine.
type directWriter struct{}

func (*directWriter) init(net.Conn) {}

func (*directWriter) write([]byte) int { return 0 }
