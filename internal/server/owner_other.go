//go:build !unix

package server

// giveToFolderOwner has nothing to do where a new file takes its folder's permissions.
func giveToFolderOwner(string) error { return nil }
