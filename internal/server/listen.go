package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"runtime"
	"strconv"
	"strings"
	"syscall"

	"github.com/doublecross/doublecross/proto"
)

func listen(ctx context.Context, flag, addr string) (net.Listener, error) {
	if _, err := strconv.Atoi(addr); err == nil {
		addr = "localhost:" + addr
	}
	host, port, err := net.SplitHostPort(addr)
	if err != nil {
		return nil, fmt.Errorf("%s is %q, but must be a host and a port, such as localhost:8080", flag, addr)
	}
	// The hub's pings find dead peers sooner than TCP would.
	listener, err := (&net.ListenConfig{KeepAlive: -1}).Listen(ctx, "tcp", addr)
	const windowsAddrInUse = syscall.Errno(10048)
	switch {
	case err == nil:
		return listener, nil
	case errors.Is(err, syscall.EADDRINUSE), errors.Is(err, windowsAddrInUse):
		return nil, fmt.Errorf("port %s is in use: stop the program that has it, or take a free one with %s %s", port, flag, net.JoinHostPort(host, "0"))
	case errors.Is(err, os.ErrPermission) && (port == "443" || port == "80"):
		return nil, fmt.Errorf("this user may not listen on port %s: use the systemd unit, or allow it with \"sudo setcap cap_net_bind_service=ep PROGRAM\"", port)
	case errors.Is(err, os.ErrPermission):
		return nil, fmt.Errorf("this user may not listen on port %s: give %s a port above 1023", port, flag)
	default:
		return nil, fmt.Errorf("cannot listen on %s (%w): give %s an address of this machine and a port up to 65535", addr, errors.Unwrap(err), flag)
	}
}

// announce tells the person who started the server where to go from here.
func announce(w io.Writer, c config, listener, admin net.Listener, location string) {
	host, _, _ := net.SplitHostPort(c.addr)
	bound, _ := listener.Addr().(*net.TCPAddr)
	port := strconv.Itoa(bound.Port)
	if host == "" || bound.IP.IsUnspecified() {
		host = "localhost"
	}
	address := "http://" + net.JoinHostPort(host, port)
	if c.domain.name != "" {
		address = c.hub.PublicURL.String()
	}

	var banner strings.Builder
	fmt.Fprintf(&banner, "Doublecross is at %s\n", address)
	fmt.Fprintf(&banner, "Games are kept in %s\n", location)
	switch {
	case c.domain.name != "":
	case c.hub.PublicURL != nil:
		fmt.Fprintf(&banner, "People reach it at %s\n", c.hub.PublicURL)
	case bound.IP.IsLoopback():
		fmt.Fprintf(&banner, "Only this machine can reach it. To let in others on the LAN, start it with --addr 0.0.0.0:%s\n", port)
	case bound.IP.IsUnspecified():
		for _, ip := range lanAddresses() {
			fmt.Fprintf(&banner, "Others on the LAN can open http://%s\n", net.JoinHostPort(ip.String(), port))
		}
	}
	if admin != nil {
		fmt.Fprintf(&banner, "Metrics are at http://%s/metrics\n", admin.Addr())
	}
	fmt.Fprint(w, banner.String())
	c.log.Debug("serving", "url", address, "store", location, "version", proto.BuildVersion())
}

func lanAddresses() (ips []net.IP) {
	addrs, _ := net.InterfaceAddrs() // without them there is just no hint
	for _, addr := range addrs {
		if network, ok := addr.(*net.IPNet); ok && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
			ips = append(ips, network.IP)
		}
	}
	return ips
}

// yieldingListener lets the work in hand go first. A crowd that arrives at once then
// waits in the kernel's queue, at no cost, and not in the scheduler's, ahead of the store's replies.
type yieldingListener struct{ net.Listener }

func (l yieldingListener) Accept() (net.Conn, error) {
	runtime.Gosched()
	return l.Listener.Accept()
}
