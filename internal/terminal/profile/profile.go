// Package profile keeps a player's name and secret between runs.
package profile

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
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

// Profile is who the player is. One secret yields every token, so that terminals which run at
// the same time never have tokens to merge.
type Profile struct {
	path   string
	stored stored
}

type stored struct {
	Version int    `json:"version"`
	Name    string `json:"name"`
	Secret  string `json:"secret"`
}

// Open reads the profile in a folder, and makes one if there is none. "" is the user's own folder.
func Open(dir string) (*Profile, error) {
	if dir == "" {
		home, err := os.UserConfigDir()
		if err != nil {
			return nil, fmt.Errorf("there is no folder to keep your token in (%w): name one with --config", err)
		}
		dir = filepath.Join(home, "doublecross")
	}
	p := &Profile{path: filepath.Join(dir, fileName)}
	content, err := os.ReadFile(p.path)
	if errors.Is(err, fs.ErrNotExist) {
		p.stored = stored{Version: formatVersion, Secret: proto.NewToken()}
		if err = p.write(placeIfAbsent); err == nil {
			content, err = os.ReadFile(p.path) // another terminal may have been first
		}
	}
	if err != nil {
		return nil, fmt.Errorf("cannot keep your token (%w): name another folder with --config", err)
	}

	p.stored = stored{}
	err = json.Unmarshal(bytes.TrimPrefix(content, []byte("\ufeff")), &p.stored)
	switch {
	case p.stored.Version > formatVersion:
		return nil, fmt.Errorf("%s is from a newer release: upgrade, or name another folder with --config", p.path)
	case err != nil:
		return nil, fmt.Errorf("%s is damaged (%w): mend or restore it, or delete it to start as a new player", p.path, err)
	case p.stored.Version != formatVersion || proto.ValidateToken(p.stored.Secret) != nil:
		return nil, fmt.Errorf("%s is damaged: restore it, or delete it to start as a new player", p.path)
	}
	// A copied or restored file may have lost its mode. Some file systems have none.
	if info, err := os.Stat(p.path); err == nil && info.Mode().Perm()&0o077 != 0 {
		_ = os.Chmod(p.path, 0o600)
	}
	return p, nil
}

// Name returns the name last used, or "".
func (p *Profile) Name() string { return proto.CleanName(p.stored.Name) }

// SetName keeps a name for later runs.
func (p *Profile) SetName(name string) error {
	if name == p.stored.Name {
		return nil
	}
	p.stored.Name = name
	if err := p.write(os.Rename); err != nil {
		return fmt.Errorf("cannot keep your name (%w): name another folder with --config", err)
	}
	return nil
}

// Token returns the player's token for a server. It tells that server nothing of the others'.
func (p *Profile) Token(server string) string { return p.derive("player\x00" + server) }

// ProgramToken returns the token of one of the player's programs, which is a player of its own.
func (p *Profile) ProgramToken(server, name string) string {
	return p.derive("program\x00" + server + "\x00" + name)
}

func (p *Profile) derive(purpose string) string {
	mac := hmac.New(sha256.New, []byte(p.stored.Secret))
	mac.Write([]byte(purpose))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}

// write fills a file that only its owner can read, and then has it put in place whole.
func (p *Profile) write(place func(from, to string) error) error {
	content, err := json.MarshalIndent(p.stored, "", "  ") //nolint:gosec // keeping the secret is what this file is for
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(p.path), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(p.path), fileName+".*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }()
	_, err = file.Write(append(content, '\n'))
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return place(file.Name(), p.path)
}

func placeIfAbsent(from, to string) error {
	if err := os.Link(from, to); err == nil || errors.Is(err, fs.ErrExist) {
		return nil
	}
	return os.Rename(from, to) // this file system has no links
}
