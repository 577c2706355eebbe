package cli

import "runtime/debug"

// version returns the module version that the go command stamped into the
// binary: a tag, a pseudo-version that names the commit, or "(devel)".
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
