package binarytest

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

// patience is how long a server may take to start or to stop on a busy machine.
const patience = time.Minute

// Server is a running onepart serve. When the test ends it must stop with status 0, which it does not after a data race.
type Server struct {
	Process *os.Process
	// Wait returns once the process has ended.
	Wait func()

	t       testing.TB
	logFile string
}

// Serve starts a command that runs onepart serve, and has it listen on a free port of loopback. The command's Env is all
// that the server finds in its environment.
func Serve(t testing.TB, command *exec.Cmd) *Server {
	t.Helper()
	s := &Server{t: t, logFile: filepath.Join(t.TempDir(), "log")}
	log, err := os.Create(s.logFile)
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	command.Stdout, command.Stderr = log, log
	command.Env = slices.Concat(command.Env, []string{"ONEPART_LISTEN=127.0.0.1:0", "GORACE=atexit_sleep_ms=0"})
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}

	s.Process = command.Process
	s.Wait = sync.OnceFunc(func() {
		defer time.AfterFunc(patience, func() { _ = s.Process.Kill() }).Stop()
		if err := command.Wait(); err != nil {
			t.Errorf("serve: %v", err)
		}
		if t.Failed() {
			t.Logf("the server's log, but for its INFO lines:\n%.8000s", strings.Join(s.Logged(`^`, `"level":"INFO"`), ""))
		}
	})
	t.Cleanup(s.Stop)
	return s
}

// Stop lets the server finish its requests, and waits for it to end.
func (s *Server) Stop() {
	_ = s.Process.Signal(syscall.SIGTERM) // if it has died, Wait says how
	s.Wait()
}

// AwaitAddress returns the host and port of the listener "api" or "metrics", once that is open.
func (s *Server) AwaitAddress(listener string) string {
	s.t.Helper()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(25 * time.Millisecond) {
		if lines := s.Logged(`"server":"` + listener + `","address":.*\n`); len(lines) > 0 {
			return gjson.Get(lines[0], "address").Str
		}
	}
	s.t.Fatalf("after %v, the %s server is not listening", patience, listener)
	return ""
}

// Logged lists the log's lines that match the pattern and have none of the texts.
func (s *Server) Logged(pattern string, without ...string) (lines []string) {
	log, _ := os.ReadFile(s.logFile)
	wanted := regexp.MustCompile(pattern)
	for line := range strings.Lines(string(log)) {
		if !slices.ContainsFunc(without, func(text string) bool { return strings.Contains(line, text) }) && wanted.MatchString(line) {
			lines = append(lines, line)
		}
	}
	return lines
}
