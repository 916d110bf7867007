//go:build unix

package server

import (
	"os"
	"path/filepath"
	"syscall"
)

// giveToFolderOwner hands what root has made to the owner of its folder, who is the server's user.
func giveToFolderOwner(path string) error {
	if os.Geteuid() != 0 {
		return nil
	}
	folder, err := os.Stat(filepath.Dir(path))
	if err != nil {
		return err
	}
	owner, _ := folder.Sys().(*syscall.Stat_t)
	return os.Lchown(path, int(owner.Uid), int(owner.Gid))
}
