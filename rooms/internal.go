package rooms

import (
	"errors"
	"io"

	"github.com/doublecross/doublecross/internal/roomapi"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms/internal/boltstore"
)

// Internal returns what this module's own server uses of the service. Unlike the rest of this
// package, the result's methods may change from one release to the next.
func (s *Service) Internal() roomapi.Rooms { return internalAPI{s} }

type internalAPI struct{ s *Service }

func (a internalAPI) Create(settings proto.Settings, by roomapi.Caller) (*proto.Room, error) {
	return a.s.create(settings, by)
}

func (a internalAPI) Quick(wish proto.Quick, by roomapi.Caller) (*proto.Room, error) {
	return a.s.quick(wish, by)
}

func (a internalAPI) Join(code string, hello *proto.Command, by roomapi.Caller, conn roomapi.Conn) (roomapi.Member, error) {
	m, err := a.s.join(code, hello, by, conn)
	if err != nil {
		return nil, err
	}
	return m, nil
}

func (a internalAPI) MyGames(by roomapi.Caller) (*proto.MyGames, error) { return a.s.myGames(by) }

func (a internalAPI) ServiceID(proposed string) (id string, err error) {
	const name, forEver = "service", 0
	if proposed == "" {
		id, err = a.s.store.Value(uncancelled, name)
	} else {
		id, err = a.s.store.Swap(uncancelled, name, "", proposed, forEver)
	}
	return id, a.s.refusal("", err)
}

func (a internalAPI) Backup(w io.Writer) error {
	file, embedded := a.s.store.(*boltstore.Store)
	if !embedded {
		return errors.ErrUnsupported
	}
	return file.Backup(w)
}
