package e2e

import (
	"context"
	"io"
	"net/http"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/onepart/onepart/internal/harness/binarytest"
)

// server is a running onepart serve, with a client and a token for each role.
type server struct {
	*site
	*binarytest.Server
	address, metricsAddress string
	user, support, admin    string

	client *http.Client
}

func (s *site) serve() *server {
	s.t.Helper()
	return s.start(exec.Command(s.binary, "serve"))
}

func (s *site) start(command *exec.Cmd) *server {
	s.t.Helper()
	command.Dir, command.Env = s.folder, slices.Concat(s.env, []string{"ONEPART_METRICS_LISTEN=127.0.0.1:0"})
	srv := &server{
		site: s, Server: binarytest.Serve(s.t, command),
		client: &http.Client{Timeout: patience, Transport: &http.Transport{MaxIdleConnsPerHost: 256}},
		user:   token("ann", "user", "ck", "plain"), support: token("sam", "support"), admin: token("ada", "admin"),
	}
	s.t.Cleanup(srv.stop)
	srv.address, srv.metricsAddress = srv.AwaitAddress("api"), srv.AwaitAddress("metrics")
	return srv
}

func (s *server) stop() {
	s.client.CloseIdleConnections()
	s.Stop()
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
