package proto

import "runtime/debug"

// release is set by the linker: see "make dist".
var release string

// BuildVersion returns the name of the running program's release. Other builds give the module version that
// the Go tool recorded, which names the commit, or "devel" if there is none.
func BuildVersion() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
