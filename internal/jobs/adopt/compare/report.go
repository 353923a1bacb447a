package compare

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/onepart/onepart/internal/ground/domain"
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

// Report sums up the first pages of all the queries. A good counts once for each query that showed it.
type Report struct {
	Queries int `json:"queries"`
	// NewlyAnswered counts the queries for which only onepart found something, and Unanswered those
	// for which neither did.
	NewlyAnswered int `json:"newlyAnswered"`
	Unanswered    int `json:"unanswered"`
	// RowsMerged counts the plain rows that are now part of another record's row.
	RowsMerged    int `json:"rowsMerged"`
	PricesGained  int `json:"pricesGained"`
	PricesChanged int `json:"pricesChanged"`
	Hidden        int `json:"hidden"`
	LaterPage     int `json:"laterPage"`
	Guesses       int `json:"guesses"`
	Lost          int `json:"lost"`
	Latency       struct {
		Plain   Latency `json:"plain"`
		Onepart Latency `json:"onepart"`
	} `json:"latency"`
	Changes []Change `json:"changes"`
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

func (r *Report) count(plainRows, parts int) {
	r.Queries++
	switch {
	case plainRows > 0:
	case parts > 0:
		r.NewlyAnswered++
	default:
		r.Unanswered++
	}
}

func (r *Report) add(change Change, kind Kind, detail string) {
	change.Kind, change.Detail = kind, detail
	r.Changes = append(r.Changes, change)
	counters := map[Kind]*int{
		Lost: &r.Lost, PriceChanged: &r.PricesChanged, Hidden: &r.Hidden, LaterPage: &r.LaterPage, Guess: &r.Guesses, PriceGained: &r.PricesGained,
	}
	if counter := counters[kind]; counter != nil {
		*counter++
	}
}

// addShown notes how a part differs from the plain rows that it stands for.
func (r *Report) addShown(change Change, rows []*merge.Record, part *domain.Part, c *catalog.Catalog) {
	now := "none"
	if part.Price != nil {
		now = part.Price.String()
	}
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
	} else if hadUnpriced && part.Price != nil {
		r.add(change, PriceGained, "is "+now)
	}
}
