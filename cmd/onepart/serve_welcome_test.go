package main

import (
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/config"
)

func TestTheAdviceOfAnEmptyInstallLeadsToASearch(t *testing.T) {
	t.Parallel()
	s := startServe(t, nil)
	inFolder := func(args ...string) string {
		command := exec.CommandContext(t.Context(), "onepart", args...)
		command.Dir = s.command.Dir
		output, err := command.Output()
		if err != nil {
			t.Fatal(args, err)
		}
		return strings.TrimSpace(string(output))
	}
	token := inFolder(strings.Fields(s.await(`(?m)^  onepart (token .*)$`))...)
	s.call(http.MethodGet, s.await(`The console is at (\S+)\. `), "", "")
	if err := os.WriteFile(filepath.Join(s.command.Dir, "FILE"), []byte("SKU,Name,Price\nA1,Kraut,18\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	inFolder(strings.Fields(s.await(`(?m)^  onepart (import .*)$`))...)
	s.stop()
	if output := s.await(`(?s).*`); strings.Contains(output, "eyJ") {
		t.Errorf("a token is in the output: %s", output)
	}

	s = startServe(t, nil, "--data", filepath.Join(s.command.Dir, "onepart-data"))
	if found := s.call(http.MethodGet, "/api/erp/parts?connectionId=shop&q=kraut", token, ""); gjson.Get(found, "parts.#.price").Raw != "[18]" {
		t.Errorf("found %s", found)
	}
	s.stop()
}

func TestOnlyAnUnconfiguredServerOnLoopbackShowsATokenAndOnlyOnATerminal(t *testing.T) {
	const link, advice, nothing = "http://127.0.0.1:8080/#token=eyJ", "onepart token", ""
	for name, c := range map[string]struct {
		ip, variable string
		onTerminal   bool
		want         string
	}{
		"a terminal":       {"127.0.0.1", "", true, link},
		"a log":            {"127.0.0.1", "", false, advice},
		"every address":    {"::", "", true, advice},
		"a wider address":  {"192.0.2.1", "", true, advice},
		"a secret":         {"127.0.0.1", "ONEPART_AUTH_SECRET=" + strings.Repeat("s", 32), true, nothing},
		"some connections": {"127.0.0.1", "ONEPART_CONNECTIONS=[{id: ck}]", true, nothing},
	} {
		t.Run(name, func(t *testing.T) {
			settings, err := config.Load("", []string{"ONEPART_DATA=" + t.TempDir(), c.variable})
			if err != nil {
				t.Fatal(err)
			}
			a, err := openApp(t.Context(), settings, slog.New(slog.DiscardHandler))
			if err != nil {
				t.Fatal(err)
			}
			defer a.Close()
			var output strings.Builder
			if err := (&program{stdout: &output}).welcome(a, &net.TCPAddr{IP: net.ParseIP(c.ip), Port: 8080}, c.onTerminal); err != nil {
				t.Fatal(err)
			}
			got := output.String()
			if !strings.Contains(got, c.want) || c.want != link && strings.Contains(got, "eyJ") || c.want == nothing && got != "" {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}
