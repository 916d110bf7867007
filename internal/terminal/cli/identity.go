package cli

import (
	"cmp"
	"os"

	"github.com/spf13/cobra"

	"github.com/doublecross/doublecross/internal/terminal/address"
	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/internal/terminal/profile"
)

const defaultServer = "http://localhost:8080"

// chooseServer settles which server is meant. One that a player names by the flag is kept for next time.
func (a *app) chooseServer(command *cobra.Command) (err error) {
	named, hosting := command.Flags().Changed("server"), command.GroupID == groupHost
	if !named {
		a.server = os.Getenv("DOUBLECROSS_SERVER")
		if a.server == "" && !hosting { // a load test, above all, must not go wherever its user last played
			a.server = profile.LastServer(a.configDir)
		}
		a.server = cmp.Or(a.server, defaultServer)
	}
	if a.server, err = address.Server(a.server); err != nil {
		return usageError{err}
	}
	if named && !hosting {
		_ = profile.KeepServer(a.configDir, a.server) // whatever needs the folder says what is wrong with it
	}
	return nil
}

// service returns this player at a server.
func (a *app) service(server string) (*online.Service, error) { return a.me.Service(server) }

// programService returns a program at a server. It is a player of its own, so that its owner can play against it.
func (a *app) programService(server, name string) (*online.Service, error) {
	login, err := a.me.Login(server, name)
	if err != nil {
		return nil, err
	}
	return a.me.As(login, name), nil
}
