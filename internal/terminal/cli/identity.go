package cli

import (
	"cmp"

	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/internal/terminal/profile"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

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

// login returns the player's login at a server or, given a name, that program's.
func (a *app) login(server, program string) (*profile.Login, error) {
	me, err := profile.Open(a.configDir)
	if err != nil {
		return nil, err
	}
	return me.Login(server, program)
}

// service returns this player at a server.
func (a *app) service(server string) (*online.Service, error) {
	me, name, err := a.profile()
	if err != nil {
		return nil, err
	}
	login, err := me.Login(server, "")
	if err != nil {
		return nil, err
	}
	service := newService(login, name)
	service.Named = a.name != "" && login.Handle == ""
	return service, nil
}

// programService returns a program at a server. It is a player of its own, so that its owner can play against it.
func (a *app) programService(server, name string) (*online.Service, error) {
	login, err := a.login(server, name)
	if err != nil {
		return nil, err
	}
	return newService(login, name), nil
}

// newService returns a login's account, or if it is signed out its guest, who goes by the given name.
func newService(login *profile.Login, name string) *online.Service {
	options := client.Options{Token: login.Token(), Name: cmp.Or(login.Handle, name), Program: login.Program}
	return &online.Service{Client: client.New(login.Server, options), Server: login.Server, Name: options.Name, Handle: login.Handle}
}
