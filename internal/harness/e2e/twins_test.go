package e2e

import (
	"errors"
	"strings"
	"testing"
	"time"
)

const beetsPath = "/api/erp/parts?connectionId=ck&q=PB401"

func TestWithoutItsTwinsASearchWarnsAndAnOrderFails(t *testing.T) {
	t.Parallel()
	shop, node := proxiedShop(t, "ONEPART_LIMITS_REQUEST_TIMEOUT=2s")
	s := shop.serve()
	for name, f := range map[string]fault{
		"it fails":            answer(500, `{"message": "Server error"}`),
		"it says nothing":     staySilent,
		"it hangs up halfway": cut(firstHalf, hangUp),
		"it ends halfway":     cut(firstHalf, endWith("")),
	} {
		s.awaitKraut()
		node.spoil(isFetch, f)
		eventually(t, func() error { return isUnmergedKraut(s.get(s.user, krautPath)) })
		if err := s.post(s.user, matchPath, krautOrder).isOutage(); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		node.mend()
	}
	s.awaitKraut()
	if s.metric("onepart_search_twins_unavailable_total") == 0 {
		t.Error("no unmerged answer was counted")
	}
}

func TestFirstRequestsShareOneScanAndDoNotWaitForEver(t *testing.T) {
	t.Parallel()
	shop, node := proxiedShop(t, "ONEPART_LIMITS_REQUEST_TIMEOUT=5m", "ONEPART_LIMITS_MAX_CONCURRENT_PER_CONNECTION=256")
	// A server would warm a connection that merges when it starts, or when it is told to merge.
	shop.run("", "flag", "--connection", "ck", "off")
	held, release := hold()
	scans := node.spoil(isScan, held)
	s := shop.serve()
	check(t, s.get(s.user, krautPath).is(200, "merge", "off"))
	shop.run("", "flag", "--connection", "ck", "on")
	eventually(t, func() error { return s.get(s.admin, ckPath).is(200, "mode", "on") })

	together(200, func(i int) {
		var err error
		if i%10 == 0 {
			err = s.post(s.user, matchPath, krautOrder).isOutage()
		} else if err = isUnmergedKraut(s.get(s.user, krautPath)); err != nil && len(s.Logged("dial tcp")) > 0 {
			// A busy machine may not open so many connections to the engine within their second.
			err = isUnmergedKraut(s.get(s.user, krautPath))
		}
		if err != nil {
			t.Error(err)
		}
	})
	release()
	s.awaitKraut()
	if n := scans.calls.Load(); n != 1 {
		t.Errorf("%d scans", n)
	}
}

func TestCommandsWaitForTheScan(t *testing.T) {
	t.Parallel()
	shop, node := proxiedShop(t)
	node.spoil(isScan, delay(3*time.Second)) // a server waits for two
	check(t, shop.try("", "search", "--connection", "ck", "--json", "1616RG").is(0, "parts.#.price", "[18]", "warnings", "[]"))
	node.spoil(isScan, cut(firstHalf, hangUp))
	if got := shop.try("SKU\n1616RG\n", "match", "--connection", "ck", "--json", "-"); got.status != 1 || strings.Contains(got.body, "matched") {
		t.Errorf("want a failure and no bound line of %v", got)
	}
}

// withoutLast is a scan of the shop that has every record but the second anchor of the beets.
func withoutLast(whole string) string {
	var lines strings.Builder
	for line := range strings.Lines(whole + "\n") {
		if !strings.Contains(line, `"LAST"`) {
			lines.WriteString(line)
		}
	}
	return lines.String()
}

// Taken for the whole catalog, the records of withoutLast would lend the beets a price of 31.
func TestACutScanLendsNoWrongPrice(t *testing.T) {
	t.Parallel()
	shop, node := proxiedShop(t)
	running := shop.serve()
	isAmbiguous := func(s *server) error {
		return s.get(s.user, beetsPath).is(200, "parts.#.price", "[null]", "parts.0.warnings.#(code==ambiguous_twin).code", "ambiguous_twin", "warnings", "[]")
	}
	for name, end := range map[string]fault{
		"between two records": hangUp,
		"inside a record":     endWith(`{"id": "a", "connection_id": "ck", "name": "Pickled`),
		"with a reason":       endWith(`{"message": "Server error"}`),
		"with no sign":        endWith(""),
	} {
		eventually(t, func() error { return isAmbiguous(running) })
		scans := node.spoil(isScan, cut(withoutLast, end))
		check(t, running.post(running.admin, ckPath+"/refresh", "").is(204))
		scans.await(1)
		cold := shop.serve()
		err := errors.Join(
			isAmbiguous(running),
			running.get(running.admin, ckPath+"/audit").isOutage(),
			cold.get(cold.user, beetsPath).is(200, "parts.#.price", "[null]", "warnings.#.code", `["twins_unavailable"]`),
			cold.post(cold.user, matchPath, `{"connectionId": "ck", "lines": [{"sku": "PB401"}]}`).isOutage())
		if err != nil {
			t.Errorf("cut %s: %v", name, err)
		}
		for _, command := range [][]string{{"audit"}, {"export"}, {"reconcile", "--apply"}} {
			if got := shop.try("", append(command, "--connection", "ck")...); got.status != 1 {
				t.Errorf("cut %s: want a failure of %v", name, got)
			}
		}
		node.mend()
		eventually(t, func() error { return isAmbiguous(cold) })
	}
}
