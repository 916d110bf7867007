package profile

import (
	"os"
	"path/filepath"
)

const serverFile = "server.json"

type chosenServer struct {
	Version int    `json:"version"`
	Server  string `json:"server"`
}

// LastServer returns the server that was last chosen in a [Folder], or "" if that cannot be found out.
func LastServer(dir string) string {
	var last chosenServer
	if dir, err := Folder(dir); err != nil || read(filepath.Join(dir, serverFile), &last) != nil {
		return ""
	}
	return last.Server
}

// KeepServer makes a server the [LastServer].
func KeepServer(dir, server string) error {
	dir, err := Folder(dir)
	if err != nil || LastServer(dir) == server {
		return err
	}
	return write(filepath.Join(dir, serverFile), chosenServer{formatVersion, server}, os.Rename)
}
