// Package e2e tests the onepart binary from outside: its commands, its routes, and what it does when
// the things around it fail. Every server that it talks to is on loopback.
package e2e

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"sync"
	"testing"
	"time"
)

// patience is how long anything may take that should be quick. No test is to fail on a busy machine.
const patience = time.Minute

const moduleRoot = "../../.."

// binary builds onepart on its first call, and returns its path.
var binary func() (string, error)

func TestMain(m *testing.M) {
	folder, err := os.MkdirTemp("", "onepart-e2e")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(folder)
	binary = sync.OnceValues(func() (string, error) { return build(folder) })
	_ = flag.Set("test.parallel", "6") // these tests mostly wait; -parallel still overrides it
	m.Run()
}

func build(folder string) (string, error) {
	// go test keeps a result until a file that the test has looked at changes.
	for _, sources := range []string{"go.mod", "api", "cmd", "config", "internal", "merge", "search"} {
		if err := filepath.WalkDir(filepath.Join(moduleRoot, sources), func(_ string, _ fs.DirEntry, err error) error { return err }); err != nil {
			return "", err
		}
	}
	path := filepath.Join(folder, "onepart")
	command := exec.Command("go", "build", "-buildvcs=false", fmt.Sprintf("-race=%t", underRace()), "-o", path, "./cmd/onepart")
	command.Dir = moduleRoot
	if output, err := command.CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, output)
	}
	return path, nil
}

// underRace reports whether the tests run with -race, in which case onepart does too.
func underRace() bool {
	info, _ := debug.ReadBuildInfo()
	return slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// eventually repeats the attempt until it has no error.
func eventually(t testing.TB, attempt func() error) {
	t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(25 * time.Millisecond) {
		err := attempt()
		if err == nil {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("after %v: %v", patience, err)
		}
	}
}

// together runs the work n times at once, and waits for it.
func together(n int, work func(i int)) {
	var group sync.WaitGroup
	for i := range n {
		group.Go(func() { work(i) })
	}
	group.Wait()
}
