// Package e2e tests the onepart binary from outside: its commands, its routes, and what it does when
// the things around it fail. Every server that it talks to is on loopback.
package e2e

import (
	"flag"
	"sync"
	"testing"
	"time"

	"github.com/onepart/onepart/internal/harness/binarytest"
)

// patience is how long anything may take that should be quick. No test is to fail on a busy machine.
const patience = time.Minute

const moduleRoot = "../../.."

func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "6") // these tests mostly wait; -parallel still overrides it
	binarytest.Main(m)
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
