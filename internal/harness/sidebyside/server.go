package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/onepart/onepart/config"
)

// server is an `onepart serve` process, with its log in a file.
type server struct {
	url, token string
	process    *os.Process
	started    time.Time
	log        string
	exited     chan struct{}
}

// setup is what a server is started with.
type setup struct {
	name, folder string
	typesense    *config.Typesense // nil for the embedded engine
	// metrics is the address of /metrics. It is empty where latency is measured, since metrics cost time.
	metrics string
	// mode, if set, replaces on, and the server has the Typesense routes.
	mode config.Mode
}

func startServer(ctx context.Context, binary string, with setup, connections []string) (*server, error) {
	file, err := writeConfig(with, connections)
	if err != nil {
		return nil, err
	}
	command := func(args ...string) *exec.Cmd {
		c := exec.CommandContext(ctx, binary, append(args, "--config", file, "--data", with.folder)...) //nolint:gosec // The user names the binary.
		// The user's own settings must not point this server at their store or collector.
		c.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "ONEPART_") || strings.HasPrefix(v, "OTEL_") })
		return c
	}
	args := []string{"token", "--subject", "sidebyside", "--role", "user"}
	for _, id := range connections {
		args = append(args, "--connection", id)
	}
	token, err := command(args...).Output()
	if err != nil {
		return nil, fmt.Errorf("onepart token: %w", err)
	}
	address, err := freeAddress()
	if err != nil {
		return nil, err
	}
	s := &server{url: "http://" + address, token: strings.TrimSpace(string(token)), log: filepath.Join(with.folder, "log"), exited: make(chan struct{})}
	log, err := os.Create(s.log)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	serve := command("serve", "--listen", address)
	serve.Stdout, serve.Stderr = log, log
	if err := serve.Start(); err != nil {
		return nil, err
	}
	s.process, s.started = serve.Process, time.Now()
	go func() {
		_ = serve.Wait() // its log says more
		close(s.exited)
	}()
	return s, nil
}

func writeConfig(with setup, ids []string) (string, error) {
	var connections []config.Connection
	for _, id := range ids {
		connections = append(connections, config.Connection{ID: id, Merge: cmp.Or(with.mode, config.On), Currency: "USD"})
	}
	settings := map[string]any{"connections": connections}
	if with.metrics != "" {
		settings["metrics_listen"] = with.metrics
	}
	if typesense := with.typesense; typesense != nil {
		settings["typesense"] = map[string]any{"nodes": typesense.Nodes, "api_key": typesense.APIKey, "collection": typesense.Collection, "proxy": with.mode != ""}
	}
	text, err := json.MarshalIndent(settings, "", " ")
	if err == nil {
		err = os.MkdirAll(with.folder, 0o700)
	}
	if err != nil {
		return "", err
	}
	file := filepath.Join(with.folder, "onepart.yaml")
	return file, os.WriteFile(file, text, 0o600)
}

func freeAddress() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}

// await tries until it succeeds, while the server starts and loads its catalogs.
func (s *server) await(ctx context.Context, try func() error) error {
	const patience = 10 * time.Minute
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for err := try(); err != nil; err = try() {
		select {
		case <-time.After(200 * time.Millisecond):
		case <-ctx.Done():
			return fmt.Errorf("onepart did not become ready: %w", err)
		case <-s.exited:
			log, _ := os.ReadFile(s.log)
			return fmt.Errorf("onepart serve ended: %s", log[max(0, len(log)-500):])
		}
	}
	return nil
}

func (s *server) stop() {
	_ = s.process.Kill() // it may have ended
	<-s.exited
}

var peakMemoryLine = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// peakMemory is the most resident memory so far. Only Linux tells it.
func (s *server) peakMemory() string {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.process.Pid))
	match := peakMemoryLine.FindSubmatch(status)
	if match == nil {
		return none
	}
	kibibytes, _ := strconv.ParseInt(string(match[1]), 10, 64)
	return fmt.Sprintf("%d MB", kibibytes<<10/1e6)
}
