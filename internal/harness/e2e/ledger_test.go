package e2e

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"
)

// timeline is the values that something has had. While it changes, it may have the old or the new.
type timeline[T any] struct {
	mu    sync.Mutex
	spans []span[T]
}

type span[T any] struct {
	value    T
	from, to time.Time // to is zero until another value is sure to have replaced this one
}

// change begins a change, and returns a function to call when it is complete.
func (l *timeline[T]) change(value T) (complete func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	old := len(l.spans) - 1
	l.spans = append(l.spans, span[T]{value: value, from: time.Now()})
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.spans[old].to = time.Now()
	}
}

func (l *timeline[T]) latest() T {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.spans[len(l.spans)-1].value
}

func (l *timeline[T]) during(from, to time.Time) (values []T) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, s := range slices.Backward(l.spans) {
		if !s.to.IsZero() && s.to.Before(from) {
			break
		}
		if !s.from.After(to) {
			values = append(values, s.value)
		}
	}
	return values
}

func startingAt[T any](value T) *timeline[T] { return &timeline[T]{spans: []span[T]{{value: value}}} }

// lot is a twin with a price and an anchor with none. Its number also gives its kind.
type lot int

const (
	paired    = iota // they share a name
	renamed          // they do not, so only a link joins them
	contested        // a second anchor has the name too, so the price is nobody's
	kinds

	lots = 8 * kinds
)

func everyLot() (all []lot) {
	for n := range lot(lots) {
		all = append(all, n)
	}
	return all
}

func (n lot) word() string   { return fmt.Sprintf("lot%02d", n) }
func (n lot) sku() string    { return fmt.Sprintf("SKU%02d", n) }
func (n lot) anchor() string { return fmt.Sprintf("%02d-anchor", n) }
func (n lot) second() string { return fmt.Sprintf("%02d-second", n) }
func (n lot) twin() string   { return fmt.Sprintf("%02d-twin", n) }

type folding int

const (
	unfolded folding = iota
	halfFolded
	folded
)

// ledger is the oracle for one connection. All connections have the same ids, names and codes, and
// a price tells which connection, lot and import it is from.
type ledger struct {
	id     string
	number int

	mode    *timeline[string]
	version *timeline[int]
	folding *timeline[folding]
	linked  [lots]*timeline[bool]
	linkIDs [lots]string
}

func newLedger(id string, number int) *ledger {
	l := &ledger{id: id, number: number, mode: startingAt("on"), version: startingAt(0), folding: startingAt(unfolded)}
	for n := range l.linked {
		l.linked[n] = startingAt(false)
	}
	return l
}

func (l *ledger) path() string { return "/api/admin/connections/" + l.id }

func (l *ledger) price(n lot, version int) string {
	return strconv.Itoa((version+1)*1000 + l.number*100 + int(n))
}

func (l *ledger) catalog(version int) string {
	var csv strings.Builder
	csv.WriteString("ID,Name,SKU,Pack,Price\n")
	for _, n := range everyLot() {
		name := "Kraut " + n.word()
		fmt.Fprintf(&csv, "%s,%s,%s,%s,0\n", n.anchor(), name, n.sku(), l.id)
		switch n % kinds {
		case renamed:
			name = "Old " + name
		case contested:
			fmt.Fprintf(&csv, "%s,%s,OTHER%02d,%s,0\n", n.second(), name, n, l.id)
		}
		fmt.Fprintf(&csv, "%s,%s,,%s,%s\n", n.twin(), name, l.id, l.price(n, version))
	}
	return csv.String()
}

// sighting is what one lookup was shown.
type sighting struct {
	from, to time.Time
	lots     []lot
	// anchorOnly says that the lookup was by the anchor's own key, and hit no other record.
	anchorOnly bool
	// mode is empty where the answer does not say.
	mode     string
	unmerged bool
	parts    []gjson.Result
}

// allows fails unless the parts are, lot by lot, just those of a state that the connection may have
// been in during the lookup.
func (l *ledger) allows(seen sighting) error {
	modes := l.mode.during(seen.from, seen.to)
	if seen.mode != "" {
		if !slices.Contains(modes, seen.mode) {
			return fmt.Errorf("the mode is %s, want one of %q", seen.mode, modes)
		}
		modes = []string{seen.mode}
	}
	rows := map[lot][]string{}
	for _, part := range seen.parts {
		number, _, _ := strings.Cut(part.Get("id").Str, "-")
		n, err := strconv.Atoi(number)
		if err != nil || !slices.Contains(seen.lots, lot(n)) || part.Get("pack").Str != l.id {
			return fmt.Errorf("a part is not the one asked for: %s", part.Raw)
		}
		rows[lot(n)] = append(rows[lot(n)], part.Get("id").Str+"="+part.Get("price").Raw)
	}
	for _, n := range seen.lots {
		var right []string
		for _, mode := range modes {
			right = append(right, l.rightRows(n, seen, mode == "on" && !seen.unmerged)...)
		}
		if got := strings.Join(slices.Sorted(slices.Values(rows[n])), " "); !slices.Contains(right, got) {
			return fmt.Errorf("%s is %q, want one of %q (modes %q, folding %v, took %v)",
				n.word(), got, right, modes, l.folding.during(seen.from, seen.to), seen.to.Sub(seen.from))
		}
	}
	return nil
}

func (l *ledger) rightRows(n lot, seen sighting, merging bool) (right []string) {
	allow := func(anchorPrice, twinPrice string) {
		rows := n.anchor() + "=" + anchorPrice
		if n%kinds == contested && !seen.anchorOnly {
			rows += " " + n.second() + "=null"
		}
		if twinPrice != "" && !seen.anchorOnly {
			rows += " " + n.twin() + "=" + twinPrice
		}
		right = append(right, rows)
	}
	for _, version := range l.version.during(seen.from, seen.to) {
		price := l.price(n, version)
		for _, linked := range l.linked[n].during(seen.from, seen.to) {
			for _, state := range l.folding.during(seen.from, seen.to) {
				switch isPair := n%kinds == paired; {
				case merging && (isPair || linked), isPair && state == folded:
					allow(price, "")
				case isPair && state == halfFolded:
					allow(price, "")
					allow(price, price)
					fallthrough
				default:
					allow("null", price)
				}
			}
		}
	}
	return right
}
