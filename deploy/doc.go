// Package deploy has no code. Its folder holds the files that docs/deploying.md
// describes, and its tests hold them to the real server and a real proxy.
package deploy
