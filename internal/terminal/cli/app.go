package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"os"

	"github.com/charmbracelet/x/term"

	"github.com/doublecross/doublecross/internal/terminal/address"
	"github.com/doublecross/doublecross/internal/terminal/plain"
	"github.com/doublecross/doublecross/internal/terminal/profile"
	"github.com/doublecross/doublecross/internal/terminal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// app is what the commands share.
type app struct {
	program string // the name that it was run by

	server    string
	configDir string
	plain     bool
	name      string
}

func (a *app) readServer() (err error) {
	if a.server, err = address.Server(a.server); err != nil {
		return usageError{err}
	}
	return nil
}

// parseRoom reads a code or a link from the command line.
func (a *app) parseRoom(text string) (address.Room, error) {
	room, err := address.ParseRoom(text, a.server)
	if err != nil {
		return room, usageError{err}
	}
	return room, nil
}

// service returns this player at a server. A name that was given is kept for next time.
func (a *app) service(server string) (*table.Service, error) {
	me, err := profile.Open(a.configDir)
	if err != nil {
		return nil, err
	}
	given := proto.CleanName(a.name)
	name := cmp.Or(given, me.Name())
	if err := me.SetName(name); err != nil {
		return nil, err
	}
	options := client.Options{Token: me.Token(server), Name: name}
	return &table.Service{Client: client.New(server, options), Server: server, Name: name, Named: given != ""}, nil
}

// fullScreen reports whether to take over the terminal, as opposed to going line by line.
func (a *app) fullScreen() bool {
	return !a.plain && isTerminal(os.Stdin) && isTerminal(os.Stdout) && os.Getenv("TERM") != "dumb"
}

func isTerminal(file *os.File) bool { return term.IsTerminal(file.Fd()) }

// sitAt plays or watches at a table that was just opened, and closes it.
func (a *app) sitAt(ctx context.Context, t table.Table) error {
	defer t.Close()
	return plain.Play(ctx, t, plain.Console{In: os.Stdin, Out: os.Stdout, Err: os.Stderr, Typed: isTerminal(os.Stdin)})
}

// visit opens a table at a server, and plays or watches there.
func (a *app) visit(ctx context.Context, server string, open func(*table.Service) (table.Table, error)) error {
	service, err := a.service(server)
	if err != nil {
		return err
	}
	t, err := open(service)
	if err != nil {
		return err
	}
	return a.sitAt(ctx, t)
}

func printJSON(value any) error { return json.NewEncoder(os.Stdout).Encode(value) }
