package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"
)

// servedProcess is a running onepart serve, with its output in a file.
type servedProcess struct {
	t       *testing.T
	command *exec.Cmd
	log     string
	address string
}

// startServe runs the program in an empty folder, with only the given variables and a TMPDIR.
func startServe(t *testing.T, variables []string, args ...string) *servedProcess {
	t.Helper()
	s := &servedProcess{t: t, log: filepath.Join(t.TempDir(), "log")}
	log, err := os.Create(s.log)
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	s.command = exec.CommandContext(t.Context(), "onepart", append([]string{"serve", "--listen", "127.0.0.1:0"}, args...)...)
	s.command.Dir = t.TempDir()
	s.command.Env = append([]string{"TMPDIR=" + s.command.Dir}, variables...)
	s.command.Stdout, s.command.Stderr = log, log
	if err := s.command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.command.Wait() })
	s.address = s.await(`"server":"api","address":"(.*?)"`)
	return s
}

// await returns the last group of a pattern, once the output has it.
func (s *servedProcess) await(pattern string) string {
	s.t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		output, _ := os.ReadFile(s.log)
		if groups := regexp.MustCompile(pattern).FindSubmatch(output); groups != nil {
			return string(groups[len(groups)-1])
		}
		if time.Now().After(deadline) {
			s.t.Fatalf("no %s in:\n%s", pattern, output)
		}
	}
}

func (s *servedProcess) userToken() string  { return s.await(`Bearer (\S+)'`) }
func (s *servedProcess) adminToken() string { return s.await(`/#token=(\S+)`) }

// call wants a success, and returns its body. Headers are name and value in turn.
func (s *servedProcess) call(method, url, token, body string, headers ...string) string {
	s.t.Helper()
	if strings.HasPrefix(url, "/") {
		url = "http://" + s.address + url
	}
	request, err := http.NewRequestWithContext(s.t.Context(), method, url, strings.NewReader(body))
	if err != nil {
		s.t.Fatal(err)
	}
	request.Header.Set("Authorization", "Bearer "+token)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode >= 300 {
		s.t.Fatalf("%s %s: %s %s %v", method, url, response.Status, answer, err)
	}
	return string(answer)
}

func (s *servedProcess) terminate() {
	s.t.Helper()
	if err := s.command.Process.Signal(syscall.SIGTERM); err != nil {
		s.t.Fatal(err)
	}
}

func (s *servedProcess) wantCleanExit() {
	s.t.Helper()
	if err := s.command.Wait(); err != nil {
		s.t.Fatalf("%v:\n%s", err, s.await(`(?s).*`))
	}
}

func (s *servedProcess) stop() {
	s.t.Helper()
	s.terminate()
	s.wantCleanExit()
}

func wantServed(t *testing.T, answer string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(answer, text) {
			t.Errorf("no %s in %.2000s", text, answer)
		}
	}
}

func TestServeDemoWorksAsPrintedAndLeavesNothing(t *testing.T) {
	t.Parallel()
	s := startServe(t, []string{"ONEPART_DATABASE=not for the demo"}, "--demo")
	wantServed(t, s.call("GET", s.await(`curl .* '(http.*)'`), s.userToken(), ""), `"id":"775252"`, `"price":18,`, `"total":1,`)
	wantServed(t, s.call("GET", "/api/me", s.adminToken(), ""), `"role":"admin"`)
	s.stop()
	if left, err := os.ReadDir(s.command.Dir); err != nil || len(left) > 0 {
		t.Errorf("left behind: %v %v", left, err)
	}
}

func TestServeDemoKeepsItsFolder(t *testing.T) {
	t.Parallel()
	folder := filepath.Join(t.TempDir(), "the demo's data")
	s := startServe(t, nil, "--demo", "--data", folder)
	printed := s.await(`onepart audit .*`)
	for _, line := range []string{printed, strings.Replace(printed, "audit", "reconcile --apply", 1)} {
		if output, err := exec.Command("sh", "-c", line).CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", line, err, output)
		}
	}
	s.call("GET", "/api/erp/parts?connectionId=hardware&q=choucroute", s.userToken(), "")
	s.stop()

	s = startServe(t, nil, "--demo", "--data", folder)
	wantServed(t, s.call("GET", "/api/erp/parts?connectionId=ck&q=1616RG&mode=off", s.adminToken(), ""), `"price":18,`)
	wantServed(t, s.call("GET", "/api/admin/connections/hardware/misses", s.adminToken(), ""), `"query":"choucroute","count":1`)
	s.stop()
}

func TestServeFinishesRequestsOnSIGTERM(t *testing.T) {
	t.Parallel()
	s := startServe(t, nil, "--demo")
	client, err := net.Dial("tcp", s.address)
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	const order = `{"connectionId": "ck", "lines": [{"sku": "1616RG"}]}`
	fmt.Fprintf(client, "POST /api/erp/parts/match HTTP/1.1\r\nHost: onepart\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\nExpect: 100-continue\r\n\r\n",
		s.userToken(), len(order))
	answer := bufio.NewReader(client)
	if line, err := answer.ReadString('\n'); !strings.Contains(line, "100 Continue") {
		t.Fatal(line, err)
	}

	s.terminate()
	for deadline := time.Now().Add(drainTimeout / 2); ; time.Sleep(10 * time.Millisecond) {
		late, err := net.Dial("tcp", s.address)
		if err != nil {
			break
		}
		if _ = late.Close(); time.Now().After(deadline) {
			t.Fatal("still accepting")
		}
	}
	fmt.Fprint(client, order)
	rest, _ := io.ReadAll(answer)
	wantServed(t, string(rest), "200 OK", `"price":18,`)
	s.wantCleanExit()
}

// pipeListener hands out connections that a synctest bubble can wait on.
type pipeListener struct {
	conns  chan net.Conn
	closed context.Context
	close  func()
}

func (l pipeListener) Addr() net.Addr { return &net.UnixAddr{} }
func (l pipeListener) Close() error   { l.close(); return nil }

func (l pipeListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.conns:
		return conn, nil
	case <-l.closed.Done():
		return nil, net.ErrClosed
	}
}

func TestServeHangsUpOnSlowClients(t *testing.T) {
	for name, sent := range map[string]string{
		"silent":             "",
		"half a header":      "GET / HTTP/1.1\r\nHo",
		"half a body":        "POST / HTTP/1.1\r\nHost: onepart\r\nContent-Length: 9\r\n\r\n{",
		"reading no answers": "GET / HTTP/1.1\r\nHost: onepart\r\n\r\n",
	} {
		synctest.Test(t, func(t *testing.T) {
			listener := pipeListener{conns: make(chan net.Conn)}
			listener.closed, listener.close = context.WithCancel(context.Background())
			echo := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = io.Copy(w, r.Body) })
			go func() { _ = serveHTTP(t.Context(), listener, echo, slog.New(slog.DiscardHandler)) }()

			client, server := net.Pipe()
			defer client.Close()
			listener.conns <- server
			fmt.Fprint(client, sent)
			time.Sleep(time.Minute)
			if err := server.SetDeadline(time.Time{}); err == nil {
				t.Errorf("%s: still connected", name)
			}
		})
	}
}
