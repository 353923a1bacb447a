package e2e

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	client "github.com/typesense/typesense-go/v3/typesense"
	"github.com/typesense/typesense-go/v3/typesense/api"
)

func pricedIDs(hits *[]api.SearchResultHit) (rows []string) {
	for _, hit := range *hits {
		rows = append(rows, fmt.Sprint((*hit.Document)["id"], " at ", (*hit.Document)["list_price"]))
	}
	return rows
}

func TestTypesensesGoClientNeedsOnlyAnotherAddress(t *testing.T) {
	t.Parallel()
	srv, pantry := servePantry(t)
	clean := newPantry(t, cleanPantry(t))
	direct := client.NewClient(client.WithServer(clean.Nodes[0]), client.WithAPIKey(clean.APIKey))
	search := &api.SearchCollectionParams{
		Q: new("garlic"), QueryBy: new("name"), FilterBy: new("connection_id:=pantry && list_price:>25"), SortBy: new("list_price:desc"), PerPage: new(3),
	}
	want, err := direct.Collection(clean.Collection).Documents().Search(t.Context(), search)
	check(t, err)
	key := pantry.WithKey("documents:search").APIKey

	for name, address := range map[string]client.ClientOption{
		"the host alone":      client.WithServer("http://" + srv.address),
		"a path":              client.WithServer("http://" + srv.address + "/typesense"),
		"nodes":               client.WithNodes([]string{"http://" + srv.address}),
		"nodes with the path": client.WithNodes([]string{"http://" + srv.address + "/typesense"}),
	} {
		t.Run(name, func(t *testing.T) {
			through := client.NewClient(address, client.WithAPIKey(key))
			documents := through.Collection(pantry.Collection).Documents()
			if isWell, err := through.Health(t.Context(), patience); !isWell || err != nil {
				t.Errorf("health: %t, %v", isWell, err)
			}

			got, err := documents.Search(t.Context(), search)
			check(t, err)
			if *got.Found != *want.Found || *got.Found <= 3 || !slices.Equal(pricedIDs(got.Hits), pricedIDs(want.Hits)) {
				t.Errorf("found %d: %q, want %d: %q", *got.Found, pricedIDs(got.Hits), *want.Found, pricedIDs(want.Hits))
			}

			many, err := through.MultiSearch.Perform(t.Context(), &api.MultiSearchParams{FilterBy: new("connection_id:=pantry")}, api.MultiSearchSearchesParameter{
				Searches: []api.MultiSearchCollectionParameters{
					{Collection: &pantry.Collection, Q: new("400987000534"), QueryBy: new("upc")},
					{Collection: &pantry.Collection, Q: new("kraut"), QueryBy: new("colour")},
				},
			})
			check(t, err)
			if rows := pricedIDs(many.Results[0].Hits); !slices.Equal(rows, []string{"7001 at 22.75"}) {
				t.Errorf("the twin's barcode found %q", rows)
			}
			if failed := many.Results[1]; failed.Error == nil || !strings.Contains(*failed.Error, "colour") {
				t.Errorf("a search of a missing field gave %+v", failed)
			}

			_, err = client.NewClient(address, client.WithAPIKey("wrong")).Collection(pantry.Collection).Documents().Search(t.Context(), search)
			wantRefusal(t, err, http.StatusUnauthorized, "x-typesense-api-key")
			_, err = documents.Search(t.Context(), &api.SearchCollectionParams{Q: new("kraut"), QueryBy: new("name"), FilterBy: new("list_price:>")})
			wantRefusal(t, err, http.StatusBadRequest, "list_price")
			_, err = through.Collection(pantry.Collection).Document("7001").Retrieve(t.Context())
			wantRefusal(t, err, http.StatusNotFound, "only searches")
		})
	}
}

func wantRefusal(t *testing.T, err error, status int, text string) {
	t.Helper()
	if refusal, isRefusal := errors.AsType[*client.HTTPError](err); !isRefusal || refusal.Status != status || !strings.Contains(string(refusal.Body), text) {
		t.Errorf("error %v, want status %d and %s", err, status, text)
	}
}
