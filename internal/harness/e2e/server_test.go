package e2e

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

// server is a running onepart serve. When the test ends it must stop with status 0, which it also
// does not after a data race.
type server struct {
	*site
	address, metricsAddress string
	user, support, admin    string

	client  *http.Client
	process *os.Process
	logFile string
	// wait returns once the process has ended.
	wait func()
}

func (s *site) serve() *server {
	s.t.Helper()
	return s.start(exec.Command(s.binary, "serve"))
}

func (s *site) start(command *exec.Cmd) *server {
	s.t.Helper()
	srv := &server{
		site: s, logFile: filepath.Join(s.t.TempDir(), "log"),
		client: &http.Client{Timeout: patience, Transport: &http.Transport{MaxIdleConnsPerHost: 256}},
		user:   token("ann", "user", "ck", "plain"), support: token("sam", "support"), admin: token("ada", "admin"),
	}
	log, err := os.Create(srv.logFile)
	check(s.t, err)
	defer log.Close()
	command.Dir, command.Stdout, command.Stderr = s.folder, log, log
	command.Env = slices.Concat(s.env, []string{"ONEPART_LISTEN=127.0.0.1:0", "ONEPART_METRICS_LISTEN=127.0.0.1:0"})
	check(s.t, command.Start())

	srv.process = command.Process
	srv.wait = sync.OnceFunc(func() {
		defer time.AfterFunc(patience, func() { _ = srv.process.Kill() }).Stop()
		if err := command.Wait(); err != nil {
			s.t.Errorf("serve: %v", err)
		}
		if s.t.Failed() {
			s.t.Logf("the server's log, but for its INFO lines:\n%.8000s", strings.Join(srv.logged(`^`, `"level":"INFO"`), ""))
		}
	})
	s.t.Cleanup(srv.stop)
	srv.address, srv.metricsAddress = srv.awaitAddress("api"), srv.awaitAddress("metrics")
	return srv
}

func (s *server) stop() {
	s.client.CloseIdleConnections()
	_ = s.process.Signal(syscall.SIGTERM) // if it has died, wait says how
	s.wait()
}

func (s *server) awaitAddress(name string) (address string) {
	s.t.Helper()
	eventually(s.t, func() error {
		lines := s.logged(`"server":"` + name + `","address":.*\n`)
		if len(lines) == 0 {
			return fmt.Errorf("the %s server is not listening", name)
		}
		address = reply{body: lines[0]}.at("address").Str
		return nil
	})
	return address
}

// logged lists the log's lines that match the pattern and have none of the texts.
func (s *server) logged(pattern string, without ...string) (lines []string) {
	log, _ := os.ReadFile(s.logFile)
	wanted := regexp.MustCompile(pattern)
	for line := range strings.Lines(string(log)) {
		if !slices.ContainsFunc(without, func(text string) bool { return strings.Contains(line, text) }) && wanted.MatchString(line) {
			lines = append(lines, line)
		}
	}
	return lines
}

func token(subject, role string, connections ...string) string {
	claims := jwt.MapClaims{"sub": subject, "role": role, "connections": connections, "exp": time.Now().Add(24 * time.Hour).Unix()}
	signed, err := jwt.NewWithClaims(jwt.SigningMethodHS256, claims).SignedString([]byte(secret))
	if err != nil {
		panic(err)
	}
	return signed
}

func (s *server) get(token, path string) reply { return s.do(token, http.MethodGet, path, "") }

func (s *server) post(token, path, body string) reply {
	return s.do(token, http.MethodPost, path, body)
}

func (s *server) do(token, method, path, body string) reply {
	return s.send(s.t.Context(), token, method, "http://"+s.address+path, strings.NewReader(body))
}

// send gives the status 0 to a request that had no whole answer.
func (s *server) send(ctx context.Context, token, method, url string, body io.Reader) reply {
	got := reply{request: method + " " + url}
	request, err := http.NewRequestWithContext(ctx, method, url, body)
	if err != nil {
		panic(err)
	}
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := s.client.Do(request)
	if err == nil {
		defer response.Body.Close()
		var text []byte
		if text, err = io.ReadAll(response.Body); err == nil {
			got.status, got.header, got.body = response.StatusCode, response.Header, string(text)
			return got
		}
	}
	got.trouble = err.Error()
	return got
}

// metric scrapes the server, and sums the series that match the pattern from their start.
func (s *server) metric(pattern string) (sum float64) {
	scrape := s.send(s.t.Context(), "", http.MethodGet, "http://"+s.metricsAddress+"/metrics", nil)
	for _, series := range regexp.MustCompile(`(?m)^`+pattern+`.* (\S+)$`).FindAllStringSubmatch(scrape.body, -1) {
		value, _ := strconv.ParseFloat(series[1], 64)
		sum += value
	}
	return sum
}
