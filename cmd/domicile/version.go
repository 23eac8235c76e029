package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
)

// release is set by "make dist", through the linker.
var release string

type versionCmd struct{}

// Run prints the release or else the version that the go command derives from the repository's tags and commits.
func (versionCmd) Run(c *console) error {
	version := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		version = info.Main.Version
	}
	_, err := fmt.Fprintln(c.out, "domicile", cmp.Or(release, version), runtime.Version())
	return err
}
