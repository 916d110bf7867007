// Package profile keeps a player's name, secret and sessions between runs.
package profile

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/doublecross/doublecross/proto"
)

const (
	fileName      = "profile.json"
	formatVersion = 1
)

// Profile is who the player is. One secret yields every guest's token, so that terminals which run at
// the same time never have tokens to merge.
type Profile struct {
	dir     string
	stored  stored
	visitor bool // has one server, under whatever name
}

type stored struct {
	Version int    `json:"version"`
	Name    string `json:"name"`
	Secret  string `json:"secret"`
}

// Folder returns the folder that a flag names. "" is the user's own.
func Folder(dir string) (string, error) {
	if dir != "" {
		return dir, nil
	}
	home, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("there is no folder to keep your token in (%w): name one with --config", err)
	}
	return filepath.Join(home, "doublecross"), nil
}

// Open reads the profile in a [Folder], and makes one if there is none.
func Open(dir string) (*Profile, error) {
	dir, err := Folder(dir)
	if err != nil {
		return nil, err
	}
	p := &Profile{dir: dir}
	err = read(p.path(), &p.stored)
	if errors.Is(err, fs.ErrNotExist) {
		if err = write(p.path(), stored{Version: formatVersion, Secret: proto.NewToken()}, placeIfAbsent); err == nil {
			err = read(p.path(), &p.stored) // another terminal may have been first
		}
	}
	if _, unusable := errors.AsType[*fs.PathError](err); unusable {
		return nil, fmt.Errorf("cannot keep your token (%w): name another folder with --config", err)
	}
	if err == nil && proto.ValidateToken(p.stored.Secret) != nil {
		err = errDamaged(p.path())
	}
	return p, err
}

func (p *Profile) path() string { return filepath.Join(p.dir, fileName) }

// Name returns the name last used, or "".
func (p *Profile) Name() string { return proto.CleanName(p.stored.Name) }

// SetName keeps a name for later runs.
func (p *Profile) SetName(name string) error {
	if name == p.stored.Name {
		return nil
	}
	p.stored.Name = name
	if err := write(p.path(), p.stored, os.Rename); err != nil {
		return fmt.Errorf("cannot keep your name (%w): name another folder with --config", err)
	}
	return nil
}

// Token returns the player's token for a server. It tells that server nothing of the others'.
func (p *Profile) Token(server string) string { return p.derive("player\x00" + p.scope(server)) }

// scope returns what tells one server's logins from another's.
func (p *Profile) scope(server string) string {
	if p.visitor {
		return ""
	}
	return server
}

// ProgramToken returns the token of one of the player's programs, which is a player of its own.
func (p *Profile) ProgramToken(server, name string) string {
	return p.derive("program\x00" + server + "\x00" + name)
}

func (p *Profile) derive(purpose string) string {
	mac := hmac.New(sha256.New, []byte(p.stored.Secret))
	mac.Write([]byte(purpose))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}
