package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/onepart/onepart/internal/jobs/cleanup/catalog"
	"github.com/onepart/onepart/merge"
)

// Kind is what became of a good that the plain search showed.
type Kind string

// The kinds of change. Only Lost fails a comparison.
const (
	Lost         Kind = "lost"
	PriceChanged Kind = "price_changed"
	Hidden       Kind = "hidden"
	Filtered     Kind = "filtered"
	LaterPage    Kind = "later_page"
	Guess        Kind = "guess"
	PriceGained  Kind = "price_gained"
	Merged       Kind = "merged"
)

// Change is one difference in the answers to one query.
type Change struct {
	Kind   Kind   `json:"kind"`
	Query  string `json:"query"`
	ID     string `json:"id"`
	Name   string `json:"name"`
	Detail string `json:"detail"`
}

// Report sums up the first pages of all the queries.
type Report struct {
	Route RouteName `json:"route"`
	// Params are what each search sent to Typesense, beside its query and its page.
	Params Params `json:"params,omitempty"`
	Counts
	Latency struct {
		Plain   Latency `json:"plain"`
		Onepart Latency `json:"onepart"`
	} `json:"latency"`
	Changes []Change `json:"changes"`
}

// Counts has a good once for each query that showed it.
type Counts struct {
	Queries int `json:"queries"`
	// NewlyAnswered counts the queries for which only onepart found something, and Unanswered those
	// for which neither did.
	NewlyAnswered int `json:"newlyAnswered"`
	Unanswered    int `json:"unanswered"`
	// Inexact counts the answers of the Typesense routes that were not exact, by their warning's code.
	Inexact map[string]int `json:"inexact"`
	// RowsMerged counts the plain rows that are now part of another record's row.
	RowsMerged    int `json:"rowsMerged"`
	PricesGained  int `json:"pricesGained"`
	PricesChanged int `json:"pricesChanged"`
	Hidden        int `json:"hidden"`
	Filtered      int `json:"filtered"`
	LaterPage     int `json:"laterPage"`
	Guesses       int `json:"guesses"`
	Lost          int `json:"lost"`
}

// NoCounts is the start of a sum.
func NoCounts() Counts { return Counts{Inexact: map[string]int{}} }

// Add takes in another connection's counts.
func (c *Counts) Add(other *Counts) {
	c.Queries += other.Queries
	c.NewlyAnswered += other.NewlyAnswered
	c.Unanswered += other.Unanswered
	c.RowsMerged += other.RowsMerged
	c.PricesGained += other.PricesGained
	c.PricesChanged += other.PricesChanged
	c.Hidden += other.Hidden
	c.Filtered += other.Filtered
	c.LaterPage += other.LaterPage
	c.Guesses += other.Guesses
	c.Lost += other.Lost
	for reason, count := range other.Inexact {
		c.Inexact[reason] += count
	}
}

// InexactAnswers is their number, whatever the reason.
func (c *Counts) InexactAnswers() (sum int) {
	for _, count := range c.Inexact {
		sum += count
	}
	return sum
}

// Latency is in milliseconds.
type Latency struct {
	Median float64 `json:"medianMs"`
	P95    float64 `json:"p95Ms"`
}

func latencyOf(times []time.Duration) Latency {
	if len(times) == 0 {
		return Latency{}
	}
	slices.Sort(times)
	at := func(percent int) float64 { return float64(times[len(times)*percent/100].Microseconds()) / 1000 }
	return Latency{Median: at(50), P95: at(95)}
}

func (r *Report) count(plainGoods int, first *page) {
	r.Queries++
	if first.inexactReason != "" {
		r.Inexact[first.inexactReason]++
	}
	switch {
	case plainGoods > 0:
	case len(first.rows) > 0:
		r.NewlyAnswered++
	default:
		r.Unanswered++
	}
}

func (r *Report) add(change Change, kind Kind, detail string) {
	change.Kind, change.Detail = kind, detail
	r.Changes = append(r.Changes, change)
	counters := map[Kind]*int{
		Lost: &r.Lost, PriceChanged: &r.PricesChanged, Hidden: &r.Hidden, Filtered: &r.Filtered,
		LaterPage: &r.LaterPage, Guess: &r.Guesses, PriceGained: &r.PricesGained,
	}
	if counter := counters[kind]; counter != nil {
		*counter++
	}
}

// addShown notes how a row at this price differs from the plain rows that it stands for.
func (r *Report) addShown(change Change, rows []*merge.Record, shown string, c *catalog.Catalog) {
	now := cmp.Or(shown, "none")
	var absorbed, otherPrices []string
	hadUnpriced := false
	for _, row := range rows {
		if id := c.ID(row); id != change.ID {
			absorbed = append(absorbed, id)
		}
		if price, priced := row.Price(); !priced {
			hadUnpriced = true
		} else if price.String() != now {
			otherPrices = append(otherPrices, price.String())
		}
	}
	if r.RowsMerged += len(absorbed); len(absorbed) > 0 {
		r.add(change, Merged, "stands for "+strings.Join(absorbed, ", "))
	}
	if len(otherPrices) > 0 {
		r.add(change, PriceChanged, fmt.Sprintf("was %s, is %s", strings.Join(otherPrices, " and "), now))
	} else if hadUnpriced && shown != "" {
		r.add(change, PriceGained, "is "+now)
	}
}
