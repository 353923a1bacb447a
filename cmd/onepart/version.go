package main

import (
	"cmp"
	"runtime"
	"runtime/debug"
)

// version is set by a release build, with -ldflags "-X main.version=1.2.3".
var version string

type versionCommand struct {
	jsonFlag
}

type build struct {
	Version  string `json:"version"`
	Commit   string `json:"commit,omitempty"`
	Modified bool   `json:"modified"`
	Go       string `json:"go"`
	Platform string `json:"platform"`
}

func (c *versionCommand) Run(p *program) error {
	b := currentBuild()
	if c.JSON {
		return p.printJSON(b)
	}
	source := ""
	if b.Commit != "" {
		source = "commit " + b.Commit[:min(12, len(b.Commit))] + ", "
	}
	if b.Modified {
		source += "modified, "
	}
	p.printf("onepart %s (%s%s %s)", b.Version, source, b.Go, b.Platform)
	return nil
}

func currentBuild() build {
	info, _ := debug.ReadBuildInfo()
	return buildOf(version, cmp.Or(info, &debug.BuildInfo{}))
}

func buildOf(release string, info *debug.BuildInfo) build {
	b := build{Version: cmp.Or(release, info.Main.Version), Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH}
	if b.Version == "" || b.Version == "(devel)" {
		b.Version = "devel"
	}
	for _, setting := range info.Settings {
		switch setting.Key {
		case "vcs.revision":
			b.Commit = setting.Value
		case "vcs.modified":
			b.Modified = setting.Value == "true"
		}
	}
	return b
}
