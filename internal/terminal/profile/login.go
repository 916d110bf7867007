package profile

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/doublecross/doublecross/proto"
)

const loginsFolder = "logins"

// Login is who the player, or one of their programs, is at one server. Each has a file of its own,
// so that terminals never have changes to merge, and profile.json stays as older clients know it.
type Login struct {
	Version int    `json:"version"`
	Server  string `json:"server"`
	Program bool   `json:"program,omitempty"`

	Handle  string `json:"handle,omitempty"` // "" while signed out
	Session string `json:"session,omitempty"`
	// Guest is the token for use while signed out. Signing up gives that guest's games to the
	// account, so it is then replaced.
	Guest string `json:"guest,omitempty"`

	path    string
	derived string // the guest's token until it is replaced
}

// Login returns the player at a server or, given a name, the program of that name.
func (p *Profile) Login(server, program string) (*Login, error) {
	// Handles are the same in any letter case, but the tokens of guests' programs are not.
	name := sha256.Sum256([]byte(p.scope(server) + "\x00" + strings.ToLower(program)))
	l := &Login{
		Version: formatVersion, Server: server, Program: program != "", derived: p.Token(server),
		path: filepath.Join(p.dir, loginsFolder, hex.EncodeToString(name[:8])+".json"),
	}
	if l.Program {
		l.derived = p.ProgramToken(server, program)
	}
	if err := read(l.path, l); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	l.Server = server
	return l, nil
}

// Programs returns the handles of the programs that are signed in at a server.
func (p *Profile) Programs(server string) ([]string, error) {
	folder := filepath.Join(p.dir, loginsFolder)
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var handles []string
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".json" {
			continue
		}
		var l Login
		if err := read(filepath.Join(folder, entry.Name()), &l); err != nil {
			return nil, err
		}
		if l.Server == server && l.Program && l.Session != "" {
			handles = append(handles, l.Handle)
		}
	}
	slices.Sort(handles)
	return handles, nil
}

// Token returns the session's token, or else the guest's.
func (l *Login) Token() string { return cmp.Or(l.Session, l.GuestToken()) }

// GuestToken returns the token for use while signed out.
func (l *Login) GuestToken() string { return cmp.Or(l.Guest, l.derived) }

// SignUp keeps the session of a new account, and becomes a new guest for afterwards.
func (l *Login) SignUp(session proto.Session) error {
	l.Guest = proto.NewToken()
	return l.SignIn(session)
}

// SignIn keeps a session for later runs.
func (l *Login) SignIn(session proto.Session) error {
	l.Handle, l.Session = proto.CleanName(session.Handle), session.Token
	return l.Save()
}

// SignOut forgets the account.
func (l *Login) SignOut() error { return l.SignIn(proto.Session{}) }

// Save writes the login's file.
func (l *Login) Save() error {
	if err := write(l.path, l, os.Rename); err != nil {
		return fmt.Errorf("cannot keep your session (%w): name another folder with --config", err)
	}
	return nil
}
