// Package identity is who someone at a terminal is at each server: a guest, or an account.
package identity

import (
	"cmp"
	"context"
	"fmt"
	"sync"

	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/internal/terminal/profile"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// Identity is one person. It is safe for concurrent use.
type Identity struct {
	// Open reads their profile afresh, since another terminal may have changed it.
	Open func() (*profile.Profile, error)
	// Visit is set if the person is not at this computer.
	Visit *Visit
	// Name was asked for in this run. Once the identity is in use, only [Identity.Rename] may change it.
	Name string

	mu        sync.Mutex
	usualName *string // the profile's when first read
}

// Visit holds a visitor to one server.
type Visit struct {
	Server  string // as its links name it
	Dial    func(client.Options) *client.Client
	Passing bool // nothing is kept after the visit, so a session should be short
}

// Rename goes by another name, and keeps it for next time.
func (me *Identity) Rename(name string) error {
	me.mu.Lock()
	me.Name = name
	me.mu.Unlock()
	_, _, err := me.name()
	return err
}

// name returns the person's name, and whether it was asked for in this run.
func (me *Identity) name() (name string, asked bool, err error) {
	me.mu.Lock()
	defer me.mu.Unlock()
	p, err := me.Open()
	if err != nil {
		return "", false, err
	}
	if me.usualName == nil {
		me.usualName = new(p.Name())
	}
	if name := proto.CleanName(me.Name); name != "" {
		return name, true, p.SetName(name)
	}
	return *me.usualName, false, nil
}

// Login returns the person's login at a server or, given a name, that program's.
func (me *Identity) Login(server, program string) (*profile.Login, error) {
	if me.Visit != nil && server != me.Visit.Server {
		return nil, fmt.Errorf("that link is another server's: from here you can play only at %s", me.Visit.Server)
	}
	p, err := me.Open()
	if err != nil {
		return nil, err
	}
	return p.Login(server, program)
}

// Service returns the person at a server.
func (me *Identity) Service(server string) (*online.Service, error) {
	name, asked, err := me.name()
	if err != nil {
		return nil, err
	}
	login, err := me.Login(server, "")
	if err != nil {
		return nil, err
	}
	service := me.As(login, name)
	service.Named = asked && login.Handle == "" && me.Visit == nil
	return service, nil
}

// As returns a login's account, or if it is signed out its guest, who goes by the given name.
func (me *Identity) As(login *profile.Login, name string) *online.Service {
	service := me.dial(login.Server, client.Options{Token: login.Token(), Name: cmp.Or(login.Handle, name), Program: login.Program})
	service.Handle = login.Handle
	return service
}

// AsGuest returns a login's guest, even while it is signed in.
func (me *Identity) AsGuest(login *profile.Login) *online.Service {
	return me.dial(login.Server, client.Options{Token: login.GuestToken()})
}

func (me *Identity) dial(server string, options client.Options) *online.Service {
	if me.Visit != nil {
		return &online.Service{Client: me.Visit.Dial(options), Server: server, Name: options.Name, Visitor: true}
	}
	return &online.Service{Client: client.New(server, options), Server: server, Name: options.Name}
}

// Learning returns what keeps the person's lessons and puzzles. An account's are on its server, and begin as the guest's.
func (me *Identity) Learning(server string) func(context.Context, func(*profile.Learning)) (profile.Learning, error) {
	return func(ctx context.Context, change func(*profile.Learning)) (learning profile.Learning, err error) {
		p, err := me.Open()
		if err != nil {
			return learning, err
		}
		login, err := me.Login(server, "")
		if err != nil {
			return learning, err
		}
		var changeHere func(*profile.Progress)
		if login.Session == "" && change != nil {
			changeHere = func(p *profile.Progress) { change(&p.Learning) }
		}
		here, err := p.Progress(changeHere)
		if err != nil || login.Session == "" {
			return here.Learning, err
		}
		service := me.As(login, "")
		if learning, err = service.MergeProgress(ctx, proto.Progress{}); err != nil || learning.Rated+len(learning.Exercises)+len(learning.Solved) == 0 {
			learning = here.Learning
		}
		if err == nil && change != nil {
			change(&learning)
			_, err = service.MergeProgress(ctx, learning)
		}
		return learning, service.Explain(err)
	}
}
