package gateway

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"regexp"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"
	"golang.org/x/crypto/ssh"

	"github.com/doublecross/doublecross/proto"
)

// farewellTime is how long a visitor's terminal has to take the last of the output.
const farewellTime = 3 * time.Second

var (
	errClosing = errors.New("the gateway is restarting: your games are kept, so come back in a moment")
	plainValue = regexp.MustCompile(`^[\w.+-]{1,40}$`)
)

// session is the one channel that a connection gets, and what the visitor has said of their terminal.
type session struct {
	ssh.Channel
	key     string            // the fingerprint of the key that they proved, or ""
	command string            // what followed the host's name
	env     map[string]string // only what tells of colours
	size    tea.WindowSizeMsg
	hasPTY  bool
	resized chan tea.Msg // holds the latest size
	keys    chan string
	end     context.CancelCauseFunc
}

// converse speaks the protocol on a connection, and has serve fill its session. The visitor is told serve's error.
func (g *Gateway) converse(ctx context.Context, conn net.Conn, patience time.Duration, serve func(context.Context, *session) error) {
	var helpers sync.WaitGroup
	defer helpers.Wait()
	defer conn.Close()
	visit, end := context.WithCancelCause(context.WithoutCancel(ctx))
	defer end(nil)
	defer context.AfterFunc(ctx, func() { end(errClosing) })()
	// A write that waits for a visitor who has stopped reading ends only with the connection.
	hangUp := time.AfterFunc(patience, func() { _ = conn.Close() })
	defer hangUp.Stop()
	defer context.AfterFunc(visit, func() { hangUp.Reset(farewellTime) })()

	client, channels, requests, err := ssh.NewServerConn(conn, g.config)
	if err != nil {
		return
	}
	helpers.Go(func() { ssh.DiscardRequests(requests) })
	opened := make(chan ssh.NewChannel, 1)
	helpers.Go(func() { firstSession(channels, opened) })
	request, ok := <-opened
	if !ok {
		return
	}
	channel, asked, err := request.Accept()
	if err != nil {
		return
	}
	s := &session{Channel: channel, key: client.Permissions.Extensions[keyExtension], env: map[string]string{}, resized: make(chan tea.Msg, 1), end: end, keys: make(chan string, chunksWaiting)}
	helpers.Go(s.readKeys)
	helpers.Go(func() { _, _ = io.Copy(io.Discard, s.Stderr()) })
	begun := s.prepare(asked)
	helpers.Go(func() {
		s.followWindow(asked)
		end(nil) // the visitor has closed the channel, or gone
	})
	if !begun {
		return
	}
	if hangUp.Stop(); visit.Err() != nil {
		hangUp.Reset(farewellTime)
	}
	if err = serve(visit, s); visit.Err() != nil {
		err = context.Cause(visit)
	}
	hangUp.Reset(farewellTime)
	s.finish(err)
	_ = client.Wait() // closing first could lose the last of the output
}

// firstSession passes on the first request for a session, and refuses every other channel.
func firstSession(channels <-chan ssh.NewChannel, opened chan<- ssh.NewChannel) {
	defer close(opened)
	taken := false
	for request := range channels {
		if request.ChannelType() == "session" && !taken {
			opened <- request
			taken = true
		} else {
			_ = request.Reject(ssh.Prohibited, "this is a game, with one screen for each connection")
		}
	}
}

// prepare takes what the visitor says of their terminal, and reports whether they then ask to begin.
func (s *session) prepare(requests <-chan *ssh.Request) bool {
	for request := range requests {
		var accepted, begun bool
		switch request.Type {
		case "pty-req":
			var pty struct {
				Term                         string
				Columns, Rows, Width, Height uint32
				Modes                        string
			}
			if accepted = ssh.Unmarshal(request.Payload, &pty) == nil; accepted {
				s.hasPTY, s.size = true, windowSize(pty.Columns, pty.Rows)
				s.setenv("TERM", pty.Term)
			}
		case "env":
			var variable struct{ Name, Value string }
			if accepted = ssh.Unmarshal(request.Payload, &variable) == nil && (variable.Name == "COLORTERM" || variable.Name == "NO_COLOR"); accepted {
				s.setenv(variable.Name, variable.Value)
			}
		case "exec":
			var exec struct{ Command string }
			begun = ssh.Unmarshal(request.Payload, &exec) == nil
			s.command = exec.Command
		case "shell":
			begun = true
		}
		if _ = request.Reply(accepted || begun, nil); begun {
			return true
		}
	}
	return false
}

func (s *session) setenv(name, value string) {
	if plainValue.MatchString(value) {
		s.env[name] = value
	}
}

// followWindow takes changes of size, and refuses all else, until the channel closes.
func (s *session) followWindow(requests <-chan *ssh.Request) {
	for request := range requests {
		var window struct{ Columns, Rows, Width, Height uint32 }
		resized := request.Type == "window-change" && ssh.Unmarshal(request.Payload, &window) == nil
		if _ = request.Reply(resized, nil); !resized {
			continue
		}
		select {
		case <-s.resized:
		default:
		}
		s.resized <- windowSize(window.Columns, window.Rows)
	}
}

// finish says what went wrong, if anything, and ends the session with an exit status.
func (s *session) finish(err error) {
	var exit struct{ Status uint32 }
	if err != nil {
		exit.Status = 1
		_, _ = fmt.Fprintf(s.Stderr(), "%s\r\n", proto.CleanText(err.Error()))
	}
	_, _ = s.SendRequest("exit-status", false, ssh.Marshal(exit))
	_ = s.Close()
}
