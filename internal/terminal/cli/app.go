package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/charmbracelet/x/term"

	"github.com/doublecross/doublecross/internal/terminal/address"
	"github.com/doublecross/doublecross/internal/terminal/plain"
	"github.com/doublecross/doublecross/internal/terminal/profile"
	"github.com/doublecross/doublecross/internal/terminal/screen"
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
	name      string  // asked for in this run
	usualName *string // the profile's when first read, since another terminal may change it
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

// profile returns the player's profile and name. A name that was given is kept for next time.
func (a *app) profile() (*profile.Profile, string, error) {
	me, err := profile.Open(a.configDir)
	if err != nil {
		return nil, "", err
	}
	if a.usualName == nil {
		a.usualName = new(me.Name())
	}
	if name := proto.CleanName(a.name); name != "" {
		return me, name, me.SetName(name)
	}
	return me, *a.usualName, nil
}

// service returns this player at a server.
func (a *app) service(server string) (*table.Service, error) {
	me, name, err := a.profile()
	if err != nil {
		return nil, err
	}
	options := client.Options{Token: me.Token(server), Name: name}
	return &table.Service{Client: client.New(server, options), Server: server, Name: name, Named: a.name != ""}, nil
}

// fullScreen reports whether to take over the terminal, as opposed to going line by line.
func (a *app) fullScreen() bool {
	return !a.plain && isTerminal(os.Stdin) && isTerminal(os.Stdout) && os.Getenv("TERM") != "dumb"
}

func isTerminal(file *os.File) bool { return term.IsTerminal(file.Fd()) }

// sitAt plays or watches at a table that was just opened, and closes it.
func (a *app) sitAt(ctx context.Context, t table.Table) error {
	if !a.fullScreen() {
		defer t.Close()
		return plain.Play(ctx, t, plain.Console{In: os.Stdin, Out: os.Stdout, Err: os.Stderr, Typed: isTerminal(os.Stdin)})
	}
	// The full screen leaves no trace, so what may be wanted afterwards is printed.
	last, err := screen.Play(ctx, a.screenOptions(), t)
	switch {
	case err != nil:
	case last.Room.Status == proto.Finished:
		fmt.Printf("scores: %s\n%s\n", last.Scores(), table.Result(&last.Room))
	case last.Kind == table.InRoom && len(last.Mine) > 0 && (!last.Room.Quick || last.Room.Status == proto.Playing):
		fmt.Println("to return to your seat:", a.returnCommand(last))
	}
	return err
}

// returnCommand gives the name, since another terminal may have changed the one that is kept.
func (a *app) returnCommand(last table.State) string {
	command := fmt.Sprintf("%s join %s --name %s", a.program, shellWord(last.Return), shellWord(last.Name))
	if a.configDir != "" {
		command += " --config " + shellWord(a.configDir)
	}
	return command
}

var bareWord = regexp.MustCompile(`^[\pL\pN_./:-]+$`)

// shellWord quotes text, unless a shell would take it as it is.
func shellWord(text string) string {
	if bareWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

func (a *app) screenOptions() screen.Options {
	return screen.Options{Server: a.server, Service: a.service, Rename: func(name string) error {
		a.name = name // as with --name, so that two menus on one machine can play each other
		_, _, err := a.profile()
		return err
	}}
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
