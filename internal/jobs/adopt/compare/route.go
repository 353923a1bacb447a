package compare

import (
	"context"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/merge"
)

// RouteName says which of onepart's routes is compared.
type RouteName string

// The routes.
const (
	Parts     RouteName = "parts"
	Typesense RouteName = "typesense"
)

// Route is one of onepart's routes, for one connection with the merge on.
type Route interface {
	name() RouteName
	// prepare builds the catalog view, which a server does before it is asked.
	prepare(ctx context.Context) error
	// page counts from one.
	page(ctx context.Context, query string, number, size int) (*page, error)
	// keysOf lists the keys that a row of this good may have. The kept record's is first.
	keysOf(good *merge.Good) []string
	// whyMissing is asked about a good that is on none of the route's pages.
	whyMissing(ctx context.Context, plain Plain, query string, good *plainGood) (cause, error)
}

type page struct {
	rows    []row
	hasMore bool
	// inexactReason is the code of the warning on an answer that is not exact.
	inexactReason string
}

type row struct {
	key string
	// price is empty for a row that has none.
	price string
}

// cause is what became of a good that is not on the route's first page.
type cause struct {
	kind   Kind
	detail string
}

const onNoPage = "on no page of onepart's answer"

// laterPages finds goods in the route's answer to one query, reading no further than it must.
type laterPages struct {
	route   Route
	query   string
	hasMore bool
	read    int
	places  map[string]int
}

// placeOf counts from zero, and is negative for a good that is not found.
func (l *laterPages) placeOf(ctx context.Context, keys []string) (int, error) {
	for {
		for _, key := range keys {
			if place, isFound := l.places[key]; isFound {
				return place, nil
			}
		}
		if !l.hasMore {
			return -1, nil
		}
		next, err := l.route.page(ctx, l.query, l.read+1, domain.MaxLimit)
		if err != nil {
			return -1, err
		}
		for i, row := range next.rows {
			if _, isKnown := l.places[row.key]; !isKnown {
				l.places[row.key] = l.read*domain.MaxLimit + i
			}
		}
		l.read, l.hasMore = l.read+1, next.hasMore
	}
}
