package main

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// allows reports whether a browser would let a page of the origin search.
func (s *servedProcess) allows(origin string) bool {
	s.t.Helper()
	request, err := http.NewRequestWithContext(s.t.Context(), http.MethodOptions, "http://"+s.address+"/api/erp/parts", nil)
	if err != nil {
		s.t.Fatal(err)
	}
	request.Header.Set("Origin", origin)
	request.Header.Set("Access-Control-Request-Method", "GET")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	return response.Header.Get("Access-Control-Allow-Origin") != ""
}

func TestOnlyTheDemoAllowsLoopbackOrigins(t *testing.T) {
	t.Parallel()
	folder, file := demoFolder(t, "cors: {origins: [https://listed.example.com]}")
	s := startServe(t, nil, "--demo", "--data", folder, "--config", file)
	for origin, want := range map[string]bool{
		"http://localhost:5173": true, "http://localhost": true, "https://localhost:8443": true, "http://127.0.0.1:3000": true,
		"http://[::1]:4200": true, "https://listed.example.com": true,
		"http://localhost.example.com": false, "http://notlocalhost:3000": false, "http://127.0.0.1.example.com": false, "http://127x0x0x1": false,
		"http://localhost:80@example.com": false, "http://localhost:80.example.com": false, "ftp://localhost": false, "null": false,
	} {
		if got := s.allows(origin); got != want {
			t.Errorf("%s is allowed: %t, want %t", origin, got, want)
		}
	}
	s.stop()
	if output := s.await(`(?s).*`); strings.Contains(output, "ignores") {
		t.Errorf("the demo says that it ignores its own config:\n%s", output)
	}

	s = startServe(t, nil, "--config", file)
	if s.allows("http://localhost:5173") {
		t.Error("a server that is no demo allows an origin that is not listed")
	}
	s.stop()
}

func TestTheDemoNamesTheSettingsThatItIgnores(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	file, data := filepath.Join(folder, "real.yaml"), filepath.Join(folder, "data")
	settings := "data: data\nauth: {secret_file: absent, hushhush}\ncors: {origins: [https://erp.example.com]}\nconnections: [{id: real}]\n"
	if err := os.WriteFile(file, []byte(settings), 0o600); err != nil {
		t.Fatal(err)
	}
	s := startServe(t, []string{
		"ONEPART_CONFIG=" + file, "ONEPART_CORS_ORIGINS=https://erp.example.com", "ONEPART_AUTH_SECRET=hushhush", "ONEPART_DATA=" + data, "ONEPART_LISTEN=",
	}, "--demo")
	if s.allows("https://erp.example.com") {
		t.Error("the demo allows an origin that it says it ignores")
	}
	s.stop()
	output := s.await(`(?s).*`)
	wantServed(t, output,
		"the demo ignores "+file+", which sets data, auth.secret_file, cors.origins, connections\n",
		"the demo ignores ONEPART_AUTH_SECRET, ONEPART_CORS_ORIGINS, ONEPART_DATA\n")
	if strings.Contains(output, "hushhush") {
		t.Errorf("a secret is in the output:\n%s", output)
	}
	if _, err := os.Stat(data); err == nil {
		t.Error("the demo made the real data folder")
	}
}

func TestTheDemoSaysThatItsOwnConfigDoesNotMoveIt(t *testing.T) {
	t.Parallel()
	folder, _ := demoFolder(t, "listen: 127.0.0.1:9")
	s := startServe(t, nil, "--demo", "--data", folder)
	s.stop()
	wantServed(t, s.await(`(?s).*`), "the demo ignores listen in ")
}

func TestTheDemoNamesTheConfigInTheWorkingFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	warnings := func(named string) string {
		var output strings.Builder
		warnOfIgnoredSettings(&program{configFile: named, stderr: &output}, "")
		return output.String()
	}
	if got := warnings(""); got != "" {
		t.Errorf("with no config, the demo says %q", got)
	}
	wantServed(t, warnings("absent.yaml"), "the demo ignores absent.yaml\n")
	for text, want := range map[string]string{"listen: 127.0.0.1:9\n": "ignores onepart.yaml, which sets listen\n", "cors: [": "ignores onepart.yaml\n"} {
		if err := os.WriteFile("onepart.yaml", []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		wantServed(t, warnings(""), want)
	}
}
