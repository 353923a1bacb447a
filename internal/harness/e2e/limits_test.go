package e2e

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/onepart/onepart/internal/harness/binarytest"
)

// serveCapped lets the server map at most 384 MiB, where the system enforces that. The race detector
// could not start in it.
func (s *site) serveCapped() *server {
	s.t.Helper()
	if binarytest.UnderRace() {
		return s.serve()
	}
	// Under cgo each thread's stack counts in full, so there must be few.
	return s.with("GOMAXPROCS=2").start(exec.Command("sh", "-c", `ulimit -d 393216 && exec "$0" serve`, s.binary))
}

type spaces struct{}

func (spaces) Read(into []byte) (int, error) {
	return copy(into, strings.Repeat(" ", min(len(into), 32<<10))), nil
}

func orderOf(lines int) string {
	return `{"connectionId": "ck", "lines": [` + strings.Repeat(`{"sku": "1616RG"},`, lines-1) + `{"sku": "1616RG"}]}`
}

func TestEachLimitHoldsUnderAMemoryCap(t *testing.T) {
	eachEngine(t, func(t *testing.T, e engine) {
		s := newShop(t, e, "ONEPART_LIMITS_REQUEST_TIMEOUT=1m").serveCapped()
		s.awaitKraut()
		search := func(query string) reply { return s.get(s.user, "/api/erp/parts?connectionId=ck&"+query) }
		grant := func(seconds string) reply {
			return s.post(s.admin, "/api/support/grants", `{"subject": "sam", "connectionId": "ck", "reason": "r", "ttlSeconds": `+seconds+`}`)
		}
		order := func(body string) reply { return s.post(s.user, matchPath+"?connectionId=ck", body) }
		padded := func(size int) string { return krautOrder + strings.Repeat(" ", size-len(krautOrder)) }
		letters := func(n int) string { return "q=" + url.QueryEscape(strings.Repeat("é", n)) }
		var words []string
		for i := range 128 {
			words = append(words, string([]byte{'k', byte('a' + i/26), byte('a' + i%26)}))
		}

		for _, at := range []reply{
			search(letters(512)), search("q=" + strings.Join(words, "+")), search("q=" + strings.Repeat("1+", 256)),
			search("limit=100"), search("limit=100&page=100"), order(orderOf(1000)), order(padded(1 << 20)),
		} {
			check(t, at.is(200))
		}
		check(t, grant("28800").is(201))

		for _, past := range []struct {
			got              reply
			status           int
			parameter, limit string
		}{
			{search(letters(513)), 400, "q", "512"},
			{search(letters(100_000)), 400, "q", "512"},
			{search("limit=101"), 400, "limit", "100"},
			{search("limit=99999999999999999999"), 400, "limit", "100"},
			{search("limit=100&page=101"), 400, "page", "10000"},
			{search("limit=100&page=92233720368547759"), 400, "page", "10000"},
			{order(orderOf(1001)), 400, "lines", "1000"},
			{order(`{"lines": [` + strings.Repeat("0,", 500_000) + `0]}`), 400, "lines", "1000"},
			{order("SKU\n" + strings.Repeat("A\n", 500_000)), 400, "file", "1000"},
			{order(padded(1<<20 + 1)), 413, "body", "1 MiB"},
			{grant("28801"), 400, "ttlSeconds", "8 hours"},
			{grant("9223372036854775807"), 400, "ttlSeconds", "8 hours"},
		} {
			if err := past.got.is(past.status, "parameter", past.parameter); err != nil {
				t.Error(err)
			} else if !strings.Contains(strings.ReplaceAll(past.got.at("detail").Str, ",", ""), past.limit) {
				t.Errorf("the limit, %s, is not stated by %v", past.limit, past.got)
			}
		}

		// These state no length, and together are larger than the cap.
		together(8, func(int) {
			got := s.send(t.Context(), s.user, http.MethodPost, "http://"+s.address+matchPath, io.LimitReader(spaces{}, 60<<20))
			if err := got.is(413); err != nil {
				t.Error(err)
			}
		})
		s.awaitKraut()
	})
}

func TestAGroupPastItsLimitIsLeftUnmerged(t *testing.T) {
	eachEngine(t, func(t *testing.T, e engine) {
		var catalog strings.Builder
		catalog.WriteString("ID,Name,SKU,Price\n")
		for name, records := range map[string]int{"FULL": 1000, "OVER": 1001} {
			fmt.Fprintf(&catalog, "%s,%[1]s washer,%[1]s,0\n", name)
			for i := range records - 1 {
				fmt.Fprintf(&catalog, "%s%d,%[1]s washer,,7\n", name, i)
			}
		}
		shop := newSite(t, e, shopConfig, "ONEPART_LIMITS_REQUEST_TIMEOUT=1m")
		shop.load("ck", catalog.String())
		s := shop.serveCapped()
		eventually(t, func() error {
			return s.get(s.user, "/api/erp/parts?connectionId=ck&q=FULL&limit=1").is(200, "parts.0.price", "7", "parts.0.mergedIds.#", "999")
		})
		check(t, s.get(s.user, "/api/erp/parts?connectionId=ck&q=OVER&limit=1").is(200,
			"parts.0.price", "null", "parts.0.mergedIds", "[]", "parts.0.warnings.#(code==group_too_large).code", "group_too_large"))
	})
}

func TestSlowClientsTimeOutAndHoldUpNobody(t *testing.T) {
	t.Parallel()
	s := newShop(t, embedded).serve()
	s.awaitKraut()
	// Each of these goes on sending, so only a deadline for the whole can end it.
	trickle := func(start string) *bufio.Reader {
		client, err := net.Dial("tcp", s.address)
		check(t, err)
		t.Cleanup(func() { _ = client.Close() })
		check(t, client.SetDeadline(time.Now().Add(2*patience)))
		go func() {
			for _, err := io.WriteString(client, start); err == nil; _, err = io.WriteString(client, "a") {
				time.Sleep(700 * time.Millisecond)
			}
		}()
		return bufio.NewReader(client)
	}
	var headers, bodies []*bufio.Reader
	for range 50 {
		headers = append(headers, trickle("GET /healthz HTTP/1.1\r\nHost: onepart\r\nX-Slow: "))
		bodies = append(bodies, trickle("POST "+matchPath+" HTTP/1.1\r\nHost: onepart\r\nAuthorization: Bearer "+
			token("slow", "user", "ck")+"\r\nContent-Length: 100000\r\n\r\n"))
	}
	check(t, isMergedKraut(s.get(s.user, krautPath)))
	check(t, s.post(s.user, matchPath, krautOrder).is(200, "results.0.part.price", "18"))

	for _, client := range bodies {
		if line, err := client.ReadString('\n'); !strings.Contains(line, " 408 ") {
			t.Fatalf("a slow body is answered with %q, %v", line, err)
		}
	}
	for _, client := range append(headers, bodies...) {
		if _, err := io.Copy(io.Discard, client); os.IsTimeout(err) {
			t.Fatal("a slow client is still connected")
		}
	}
}
