// Package gateway serves the full-screen client to anyone with ssh. It is only a client of its
// server, and offers a visitor that one screen: no shell, file, forwarding or subsystem.
package gateway

import (
	"context"
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/doublecross/doublecross/internal/limit"
	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/internal/terminal/profile"
	"github.com/doublecross/doublecross/internal/terminal/save"
)

const (
	// visitorsPerAddress is a class, which may share one.
	visitorsPerAddress = 100
	// An address may arrive so often at once, and then once a second.
	arrivalsPerAddress = 300
	// greetingTime is how long a visitor has to accept the host key, unlock their own, and ask for a screen.
	greetingTime = time.Minute
	// Up to mostTurnedAway visitors at a time are told why there is no room, within turnAwayTime. Others are just dropped.
	mostTurnedAway = 32
	turnAwayTime   = 10 * time.Second

	visitorsKept = 100_000
	trimInterval = time.Hour
	acceptPause  = 100 * time.Millisecond

	keyExtension = "key"
)

// Options describe a gateway.
type Options struct {
	Server string // its URL
	// From is set if the server is on this machine: it is reached over loopback, from this address.
	From        netip.Addr
	Folder      string // for the host key, and what visitors keep
	MaxVisitors int
	Idle        time.Duration // how long a visitor may press nothing
	Log         *slog.Logger
}

// Gateway is a server of the SSH protocol.
type Gateway struct {
	Options
	// Fingerprint is the host key's, as ssh shows it.
	Fingerprint string

	config    *ssh.ServerConfig
	profiles  *profile.Profile
	transport *http.Transport

	visitors, byAddress       *limit.Count
	arrivals                  *limit.Rate
	turningAway, largeWindows chan struct{} // each has a place for so many
}

// New returns a gateway. Its folder gets a host key, if it has none.
func New(options Options) (*Gateway, error) {
	profiles, err := profile.Open(options.Folder)
	if err != nil {
		return nil, err
	}
	key, err := hostKey(filepath.Join(options.Folder, "host_key"))
	if err != nil {
		return nil, err
	}
	limits := limit.NewSet(time.Now)
	g := &Gateway{
		Options: options, Fingerprint: ssh.FingerprintSHA256(key.PublicKey()), profiles: profiles, transport: newTransport(options.From),
		visitors:    limits.Count("visitors", options.MaxVisitors, "limits.nodeConnections"),
		byAddress:   limits.Count("visitors_per_address", visitorsPerAddress, "limits.addressConnections"),
		arrivals:    limits.Rate("arrivals_per_address", arrivalsPerAddress, time.Second, ""),
		turningAway: make(chan struct{}, mostTurnedAway), largeWindows: make(chan struct{}, max(options.MaxVisitors/largeShare, 1)),
		// Were no proof accepted at all, ssh would never offer its key. A visitor with none is asked no questions.
		config: &ssh.ServerConfig{
			ServerVersion:     "SSH-2.0-Doublecross",
			PublicKeyCallback: acceptKey,
			KeyboardInteractiveCallback: func(ssh.ConnMetadata, ssh.KeyboardInteractiveChallenge) (*ssh.Permissions, error) {
				return &ssh.Permissions{}, nil
			},
		},
	}
	g.config.AddHostKey(key)
	return g, nil
}

// acceptKey accepts any key. What it returns reaches the connection only once that key has signed.
func acceptKey(_ ssh.ConnMetadata, key ssh.PublicKey) (*ssh.Permissions, error) {
	if certificate, ok := key.(*ssh.Certificate); ok {
		key = certificate.Key // which outlives it
	}
	return &ssh.Permissions{Extensions: map[string]string{keyExtension: ssh.FingerprintSHA256(key)}}, nil
}

func hostKey(path string) (ssh.Signer, error) {
	text, err := os.ReadFile(path) //nolint:gosec // it is in the operator's own folder
	if errors.Is(err, fs.ErrNotExist) {
		text, err = newHostKey(path)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot keep the host key: %w", err)
	}
	key, err := ssh.ParsePrivateKey(text)
	if err != nil {
		return nil, fmt.Errorf("%s is not a private key without a passphrase (%w): restore it, or delete it for a new one", path, err)
	}
	return key, nil
}

func newHostKey(path string) ([]byte, error) {
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	block, err := ssh.MarshalPrivateKey(key, "")
	if err != nil {
		return nil, err
	}
	text := pem.EncodeToMemory(block)
	return text, save.File(path, func(file io.Writer) error {
		if err := os.Chmod(path, 0o600); err != nil {
			return err
		}
		_, err := file.Write(text)
		return err
	})
}

// Serve takes visitors until ctx ends. It closes the listener, and waits for them to be seen off.
func (g *Gateway) Serve(ctx context.Context, listener net.Listener) {
	var all sync.WaitGroup
	defer g.transport.CloseIdleConnections()
	defer all.Wait()
	all.Go(func() {
		defer listener.Close()
		for ctx.Err() == nil {
			g.profiles.TrimVisitors(visitorsKept)
			online.Pause(ctx, trimInterval)
		}
	})
	for {
		conn, err := listener.Accept()
		switch {
		case err == nil:
			all.Go(func() { g.admit(ctx, conn) })
		case ctx.Err() != nil:
			return
		default: // as when no more files can be opened
			g.Log.Warn("cannot accept a connection", "error", err)
			online.Pause(ctx, acceptPause)
		}
	}
}

func (g *Gateway) admit(ctx context.Context, conn net.Conn) {
	defer conn.Close()
	remote, err := netip.ParseAddrPort(conn.RemoteAddr().String())
	if err != nil {
		return
	}
	from := remote.Addr().Unmap().WithZone("")
	leave, refusal := g.enter(limit.Key(from))
	if refusal == nil {
		defer leave()
		g.converse(ctx, conn, greetingTime, func(ctx context.Context, s *session) error { return g.entertain(ctx, s, from) })
		return
	}
	select {
	case g.turningAway <- struct{}{}:
		g.converse(ctx, conn, turnAwayTime, func(context.Context, *session) error { return refusal })
		<-g.turningAway
	default:
	}
}

// enter counts a connection against the limits, from before its handshake.
func (g *Gateway) enter(address string) (leave func(), err error) {
	if err := g.arrivals.Take(address, 1); err != nil {
		return nil, err
	}
	if err := g.byAddress.Enter(address); err != nil {
		return nil, err
	}
	if err := g.visitors.Enter(""); err != nil {
		g.byAddress.Leave(address)
		return nil, err
	}
	return func() {
		g.visitors.Leave("")
		g.byAddress.Leave(address)
	}, nil
}
