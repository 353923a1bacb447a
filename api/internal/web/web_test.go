package web

import (
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func get(handler http.Handler, path string, headers ...string) *httptest.ResponseRecorder {
	request := httptest.NewRequest(http.MethodGet, path, nil)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, request)
	return response
}

func TestFilesAreServedUnderAStrictPolicy(t *testing.T) {
	handler := Handler()
	for path, contentType := range map[string]string{
		"/": "text/html", "/parts-search.js": "text/javascript", "/assets/shared/base.css": "text/css", "/assets/console/logo.svg": "image/svg+xml",
	} {
		response := get(handler, path)
		header := response.Header()
		if response.Code != http.StatusOK || !strings.HasPrefix(header.Get("Content-Type"), contentType) {
			t.Errorf("%s: %d, %s", path, response.Code, header.Get("Content-Type"))
		}
		if policy := header.Get("Content-Security-Policy"); !strings.Contains(policy, "default-src 'none'") || strings.Contains(policy, "unsafe-") {
			t.Errorf("%s: the policy is %q", path, policy)
		}
		if isShared := header.Get("Access-Control-Allow-Origin") == "*"; isShared != (path == modalPath) {
			t.Errorf("%s: open to other origins: %t", path, isShared)
		}
	}
	for _, path := range []string{"/assets/", "/assets/console", "/assets/shared/types.d.ts", "/web.go", "/assets/missing.js"} {
		if code := get(handler, path).Code; code != http.StatusNotFound {
			t.Errorf("%s: %d, want 404", path, code)
		}
	}
}

func TestCompressionAndRevalidation(t *testing.T) {
	handler := Handler()
	plain := get(handler, modalPath)
	for offer, want := range map[string]string{"gzip": "gzip", "br, GZIP;q=0.5": "gzip", "gzip; q=0": "", "gzip;q=0.0, br": "", "br": ""} {
		if got := get(handler, modalPath, "Accept-Encoding", offer).Header().Get("Content-Encoding"); got != want {
			t.Errorf("Accept-Encoding %q: got %q, want %q", offer, got, want)
		}
	}

	gzipped := get(handler, modalPath, "Accept-Encoding", "gzip")
	size := gzipped.Body.Len()
	t.Logf("the modal's script is %d bytes, and %d compressed", plain.Body.Len(), size)
	if size >= 20_000 {
		t.Errorf("the modal's script is %d bytes compressed, want under 20,000", size)
	}
	reader, err := gzip.NewReader(gzipped.Body)
	if err != nil {
		t.Fatal(err)
	}
	if unpacked, err := io.ReadAll(reader); err != nil || !bytes.Equal(unpacked, plain.Body.Bytes()) {
		t.Errorf("the compressed script is not the plain one: %v", err)
	}

	tag := gzipped.Header().Get("ETag")
	if code := get(handler, modalPath, "Accept-Encoding", "gzip", "If-None-Match", tag).Code; code != http.StatusNotModified {
		t.Errorf("with its own ETag: %d, want 304", code)
	}
	if code := get(handler, modalPath, "If-None-Match", tag).Code; code != http.StatusOK {
		t.Errorf("with the other encoding's ETag: %d, want 200", code)
	}
}

func TestBundlePutsEachImportFirstAndOnce(t *testing.T) {
	script, err := bundle(fstest.MapFS{
		"app/main.js":  {Data: []byte("import look from \"./look.css\" with { type: \"css\" };\nimport { a } from \"../lib/a.js\";\nimport {\n  b,\n} from \"../lib/b.js\";\nuse(look, a, b);\n")},
		"app/look.css": {Data: []byte("p::after { content: \"`\" }")},
		"lib/a.js":     {Data: []byte("import { b } from \"./b.js\";\nexport const a = b;\n")},
		"lib/b.js":     {Data: []byte("export const b = 1;\n")},
	}, "app/main.js")
	if err != nil {
		t.Fatal(err)
	}
	steps := regexp.MustCompile(`new CSSStyleSheet|p::after|b = 1|a = b|use\(|import`).FindAllString(string(script), -1)
	if want := []string{"new CSSStyleSheet", "p::after", "b = 1", "a = b", "use("}; !slices.Equal(steps, want) {
		t.Errorf("got the steps %q, want %q, in\n%s", steps, want, script)
	}
}

func TestBundleNamesABrokenModule(t *testing.T) {
	for source, want := range map[string]string{
		`import { a } from "./gone.js"; use(a);`:    "gone.js",
		`import { typo } from "./a.js"; use(typo);`: `"typo"`,
		"\nconst = 1;": "main.js:2",
	} {
		_, err := bundle(fstest.MapFS{"main.js": {Data: []byte(source)}, "a.js": {Data: []byte("export const a = 1;")}}, "main.js")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want an error with %s", source, err, want)
		}
	}
}

// A host page need not require Trusted Types, so the modal cannot lean on the console's policy.
func TestNoScriptMakesMarkupFromText(t *testing.T) {
	sinks := regexp.MustCompile(`innerHTML|outerHTML|insertAdjacentHTML|setHTMLUnsafe|DOMParser|document\.write|createContextualFragment`)
	err := fs.WalkDir(files, "assets", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		source, err := files.ReadFile(name)
		if sink := sinks.Find(source); sink != nil {
			t.Errorf("%s uses %s", name, sink)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
