// Package binarytest builds onepart once for a package's tests, and runs it as a server.
package binarytest

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
)

// binary builds onepart on its first call, and returns its path.
var binary func() (string, error)

// Main is for TestMain. It runs the tests, and then removes the binary.
func Main(m *testing.M) {
	folder, err := os.MkdirTemp("", "onepart-binary")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(folder)
	binary = sync.OnceValues(func() (string, error) { return build(folder) })
	m.Run()
}

// Path is that of the binary, which the first caller builds.
func Path(t testing.TB) string {
	t.Helper()
	path, err := binary()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// UnderRace reports whether the tests run with -race, in which case onepart does too.
func UnderRace() bool {
	info, _ := debug.ReadBuildInfo()
	return slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

func build(folder string) (string, error) {
	goMod, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		return "", fmt.Errorf("go env: %w", err)
	}
	root := filepath.Dir(strings.TrimSpace(string(goMod)))
	// go test keeps a result until a file that the test has looked at changes.
	for _, sources := range []string{"go.mod", "api", "cmd", "config", "internal", "merge", "search"} {
		if err := filepath.WalkDir(filepath.Join(root, sources), func(_ string, _ fs.DirEntry, err error) error { return err }); err != nil {
			return "", err
		}
	}
	path := filepath.Join(folder, "onepart")
	command := exec.Command("go", "build", "-buildvcs=false", fmt.Sprintf("-race=%t", UnderRace()), "-o", path, "./cmd/onepart") //nolint:gosec // The path is this run's own.
	command.Dir = root
	if output, err := command.CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, output)
	}
	return path, nil
}
