//go:build unix

package wsconn

import (
	"net"
	"syscall"
)

// directWriter writes as much as the kernel takes without waiting.
type directWriter struct {
	raw     syscall.RawConn // nil where there is no plain socket, as under TLS
	attempt func(fd uintptr) bool

	// The attempt's argument and result, here so that a write allocates no closure.
	data    []byte
	written int
}

func (d *directWriter) init(conn net.Conn) {
	if plain, ok := conn.(*net.TCPConn); ok {
		d.raw, _ = plain.SyscallConn()
	}
	d.attempt = func(fd uintptr) bool {
		d.written, _ = syscall.Write(int(fd), d.data) // a blocking write meets the error again
		return true
	}
}

func (d *directWriter) write(p []byte) int {
	if d.raw == nil {
		return 0
	}
	d.data, d.written = p, 0
	_ = d.raw.Write(d.attempt)
	d.data = nil
	return max(d.written, 0)
}
