package gateway

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"golang.org/x/time/rate"

	"github.com/doublecross/doublecross/internal/terminal/identity"
	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/internal/terminal/profile"
	"github.com/doublecross/doublecross/internal/terminal/screen"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

const (
	framesPerSecond = 30
	dialTimeout     = 10 * time.Second
)

var (
	errNoTerminal = errors.New("this is a game, and needs a terminal: use ssh -t HOST, or ssh -t HOST CODE to join a room")
	errNoProfile  = errors.New("what is kept for your key cannot be read: tell whoever runs this server")
)

// entertain shows a visitor the menu, or the room that they named, until they leave.
func (g *Gateway) entertain(ctx context.Context, s *session, from netip.Addr) error {
	if !s.hasPTY {
		return errNoTerminal
	}
	key := cmp.Or(s.key, proto.NewToken())
	me := g.identify(ctx, key, from, s.key == "")
	if g.profiles.NoteVisitor(key); s.key == "" {
		defer g.forget(ctx, me, key)
	}
	idle := time.AfterFunc(g.Idle, func() { s.end(fmt.Errorf("nothing was pressed for %v, so the connection was closed", g.Idle)) })
	defer idle.Stop()
	in := &input{session: s, window: window{places: g.largeWindows}, events: rate.NewLimiter(eventsPerSecond, eventsAtOnce)}
	defer in.window.release()
	size := in.window.fit(s.size)
	env := []string{"SSH_TTY=1"}
	for name, value := range s.env {
		env = append(env, name+"="+value)
	}
	options := screen.Options{Server: me.Visit.Server, Me: me, Messages: s.resized, Terminal: []tea.ProgramOption{
		tea.WithInput(in), tea.WithOutput(output{s}), tea.WithEnvironment(env), tea.WithColorProfile(colorprofile.Env(env)),
		tea.WithWindowSize(size.Width, size.Height), tea.WithFPS(framesPerSecond),
		tea.WithFilter(func(_ tea.Model, message tea.Msg) tea.Msg {
			return in.filter(ctx, message, func() { idle.Reset(g.Idle) })
		}),
	}}
	var err error
	if strings.TrimSpace(s.command) == "" {
		err = screen.Menu(ctx, options)
	} else {
		err = screen.Arrive(ctx, options, s.command)
	}
	if _, ours := errors.AsType[*fs.PathError](err); ours || errors.Is(err, tea.ErrProgramPanic) {
		g.Log.Error("a visit failed", "error", err)
		return errors.New("something went wrong here, and it has been logged")
	}
	return err
}

// identify returns a visitor as a player of the gateway's server, which sees their own address.
func (g *Gateway) identify(ctx context.Context, key string, from netip.Addr, passing bool) *identity.Identity {
	web := &http.Client{
		Transport:     forwarded{g.transport, from},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	dial := func(options client.Options) *client.Client {
		options.HTTP = web
		return client.New(g.Server, options)
	}
	anyone := online.Service{Client: dial(client.Options{}), Server: g.Server}
	return &identity.Identity{
		Visit: &identity.Visit{Server: anyone.PublicURL(ctx), Dial: dial, Passing: passing},
		Open: func() (*profile.Profile, error) {
			p, err := g.profiles.Visitor(key)
			if err != nil {
				g.Log.Error("cannot read a visitor's profile", "error", err)
				return nil, errNoProfile
			}
			return p, nil
		},
	}
}

// forget leaves nothing of a visitor who has no key to come back with.
func (g *Gateway) forget(ctx context.Context, me *identity.Identity, key string) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	if login, err := me.Login(me.Visit.Server, ""); err == nil && login.Session != "" {
		_ = me.SignOut(ctx, login) // else it ends by itself, within hours
	}
	if err := g.profiles.ForgetVisitor(key); err != nil {
		g.Log.Error("cannot delete a guest's profile", "error", err)
	}
}

// output begins a new line at each line feed, which Bubble Tea expects a terminal's driver to do.
type output struct{ io.Writer }

func (o output) Write(p []byte) (int, error) {
	_, err := o.Writer.Write(bytes.ReplaceAll(p, []byte("\n"), []byte("\r\n")))
	return len(p), err
}

// forwarded names a visitor's address in each request.
type forwarded struct {
	transport *http.Transport
	address   netip.Addr
}

func (f forwarded) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("X-Forwarded-For", f.address.String())
	return f.transport.RoundTrip(r)
}

// newTransport returns the way to the server. It takes no proxy from the environment, since one would hide the gateway's address.
func newTransport(from netip.Addr) *http.Transport {
	const idleConnections = 64
	dialer := &net.Dialer{Timeout: dialTimeout}
	transport := &http.Transport{DialContext: dialer.DialContext, TLSHandshakeTimeout: dialTimeout, MaxIdleConnsPerHost: idleConnections, IdleConnTimeout: time.Minute}
	if from.IsValid() {
		dialer.LocalAddr = net.TCPAddrFromAddrPort(netip.AddrPortFrom(from, 0))
		transport.DialContext = func(ctx context.Context, network, address string) (net.Conn, error) {
			_, port, _ := net.SplitHostPort(address) // the transport joined them
			return dialer.DialContext(ctx, network, net.JoinHostPort("127.0.0.1", port))
		}
	}
	return transport
}
