package connections

import (
	"runtime"
	"strconv"
	"testing"
	"weak"

	"github.com/onepart/onepart/config"
)

func TestOnlyTheUnlistedConnectionsThatAreHeldTakeMemory(t *testing.T) {
	u := &unlisted{defaults: &config.Connection{}, made: map[string]weak.Pointer[config.Connection]{}}
	held := u.get("held")
	for i := range 10_000 {
		u.get(strconv.Itoa(i))
	}
	remembered := func() int {
		u.mu.Lock()
		defer u.mu.Unlock()
		return len(u.made)
	}
	for collections := 0; remembered() > 1; collections++ {
		if collections == 10_000 {
			t.Fatalf("%d are still remembered", remembered())
		}
		runtime.GC()
	}
	if u.get("held") != held {
		t.Error("the one that is held has another pointer")
	}
}
