// Package version names the build of a running program.
package version

import "runtime/debug"

// release is set by the linker: see "make dist".
var release string

// String returns the release's name. Other builds give the module version that
// the Go tool recorded, which names the commit, or "devel" if there is none.
func String() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
