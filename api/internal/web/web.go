// Package web serves the search modal and the console from the binary.
package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strconv"
	"strings"
	"time"
)

//go:embed index.html assets
var files embed.FS

// contentSecurityPolicy allows this server's own files and routes, and no markup made from strings.
const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " +
	"require-trusted-types-for 'script'; trusted-types 'none'"

const modalPath = "/parts-search.js"

// Handler serves the console at /, the modal at /parts-search.js, and their files under /assets/.
func Handler() http.Handler {
	assets, err := loadAssets()
	if err != nil {
		panic(err) // the files are part of the binary, so only a broken build gets here
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asset, found := assets[r.URL.Path]
		if !found {
			http.NotFound(w, r)
			return
		}
		header := w.Header()
		header.Set("Content-Security-Policy", contentSecurityPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "no-referrer")
		if r.URL.Path == modalPath {
			// Any page may load the script. Which pages may call the API is the API's decision.
			header.Set("Access-Control-Allow-Origin", "*")
			header.Set("Cross-Origin-Resource-Policy", "cross-origin")
		}
		asset.serve(w, r)
	})
}

func loadAssets() (map[string]asset, error) {
	script, err := bundle(files, "assets/modal/parts-search.js")
	if err != nil {
		return nil, err
	}
	assets := map[string]asset{modalPath: newAsset(modalPath, script)}
	err = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || contentType(name) == "" {
			return err
		}
		body, err := files.ReadFile(name)
		assets["/"+strings.TrimSuffix(name, "index.html")] = newAsset(name, body)
		return err
	})
	return assets, err
}

// contentType is empty for a file that is not served. The mime package would ask the host, and
// some hosts call a script plain text.
func contentType(name string) string {
	switch path.Ext(name) {
	case ".html":
		return "text/html; charset=utf-8"
	case ".js":
		return "text/javascript; charset=utf-8"
	case ".css":
		return "text/css; charset=utf-8"
	case ".svg":
		return "image/svg+xml"
	}
	return ""
}

type asset struct {
	contentType    string
	hash           string
	plain, gzipped []byte
}

func newAsset(name string, body []byte) asset {
	var gzipped bytes.Buffer
	writer := gzip.NewWriter(&gzipped)
	_, _ = writer.Write(body) // a bytes.Buffer takes every write
	_ = writer.Close()
	sum := sha256.Sum256(body)
	return asset{contentType: contentType(name), hash: fmt.Sprintf("%x", sum[:12]), plain: body, gzipped: gzipped.Bytes()}
}

func (a asset) serve(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	body, tag := a.plain, a.hash
	if acceptsGzip(r) {
		body, tag = a.gzipped, a.hash+"-gzip"
		header.Set("Content-Encoding", "gzip")
	}
	header.Set("Content-Type", a.contentType)
	header.Set("ETag", strconv.Quote(tag))
	header.Set("Cache-Control", "no-cache") // addresses carry no version, so browsers must ask each time
	header.Add("Vary", "Accept-Encoding")
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
}

func acceptsGzip(r *http.Request) bool {
	for offer := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		coding, weight, weighted := strings.Cut(strings.ReplaceAll(offer, " ", ""), ";q=")
		if strings.EqualFold(coding, "gzip") {
			return !weighted || strings.Trim(weight, "0.") != ""
		}
	}
	return false
}
