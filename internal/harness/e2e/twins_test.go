package e2e

import (
	"errors"
	"fmt"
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
		} else if err = isUnmergedKraut(s.get(s.user, krautPath)); err != nil && len(s.logged("dial tcp")) > 0 {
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

func TestACutScanLendsNoWrongPrice(t *testing.T) {
	t.Parallel()
	shop, node := proxiedShop(t)
	s := shop.serve()
	rescan := func(f fault) {
		scans := node.spoil(isScan, f)
		check(t, s.post(s.admin, ckPath+"/refresh", "").is(204))
		scans.await(1)
	}
	beetsAre := func(pairs ...string) func() error {
		return func() error { return s.get(s.user, beetsPath).is(200, pairs...) }
	}
	right := beetsAre("parts.#.price", "[null]", "parts.0.warnings.#(code==ambiguous_twin).code", "ambiguous_twin")
	for name, end := range map[string]fault{
		"between two records": hangUp,
		"inside a record":     endWith(`{"id": "a", "connection_id": "ck", "name": "Pickled`),
		"with a reason":       endWith(`{"message": "Server error"}`),
	} {
		eventually(t, right)
		rescan(cut(withoutLast, end))
		err := errors.Join(
			beetsAre("parts.#.price", "[null]", "warnings.#.code", `["twins_unavailable"]`)(),
			s.post(s.user, matchPath, `{"connectionId": "ck", "lines": [{"sku": "PB401"}]}`).isOutage(),
			s.get(s.admin, ckPath+"/audit").isOutage())
		if err != nil {
			t.Errorf("cut %s: %v", name, err)
		}
		if got := shop.try("", "reconcile", "--connection", "ck", "--apply"); got.status != 1 {
			t.Errorf("cut %s: want a failure of %v", name, got)
		}
		node.mend()
	}
	eventually(t, right)

	// The control: taken for the whole catalog, those same records do give the wrong price.
	rescan(cut(withoutLast, endWith("")))
	eventually(t, beetsAre("parts.#.price", "[31]"))
}

func TestACutRefreshLeavesTheIndexInUse(t *testing.T) {
	const period = time.Minute
	if *soakTime < period {
		t.Skip("waits a minute for a refresh: give -soak 1m or more")
	}
	t.Parallel()
	shop, node := proxiedShop(t)
	s := shop.serve()
	s.awaitKraut()
	scans := node.spoil(isScan, cut(withoutLast, hangUp))
	for deadline := time.Now().Add(5 * period); scans.calls.Load() < 3; time.Sleep(100 * time.Millisecond) {
		check(t, errors.Join(isMergedKraut(s.get(s.user, krautPath)), s.get(s.user, beetsPath).is(200, "parts.#.price", "[null]", "warnings", "[]")))
		if time.Now().After(deadline) {
			t.Fatal("the index is not refreshed")
		}
	}
	node.mend()
	eventually(t, func() error {
		if age := s.metric("onepart_twin_index_age_seconds"); age >= period.Seconds() {
			return fmt.Errorf("the index is %v s old", age)
		}
		return isMergedKraut(s.get(s.user, krautPath))
	})
}
