package search_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/harness/enginetest"
	"github.com/onepart/onepart/internal/storage/orderfile"
	"github.com/onepart/onepart/search"
)

type object = map[string]any

// A scenario of testdata/cases. An expected object names only the fields that matter.
type scenario struct {
	Name               string
	Connection         config.Connection
	Records, Neighbour []json.RawMessage
	Remember           []struct {
		CustomerID string
		Parts      []search.CustomerPart
	}
	Searches []struct {
		Q               string
		Params          struct{ CustomerID string }
		Parts           []object
		First, Response object
	}
	Walks []struct {
		Q            string
		Limit, Goods int
	}
	Matches []struct {
		Line          json.RawMessage
		Order         struct{ CustomerID string }
		Status        search.Status
		NeedsReview   *bool
		Part, Booking object
	}
}

func TestCases(t *testing.T) {
	files, _ := filepath.Glob("testdata/cases/*.json")
	var scenarios []scenario
	for _, file := range files {
		var some []scenario
		if text, err := os.ReadFile(file); err != nil || json.Unmarshal(text, &some) != nil {
			t.Fatalf("cannot read %s", file)
		}
		scenarios = append(scenarios, some...)
	}
	if len(scenarios) == 0 {
		t.Fatal("no cases")
	}
	enginetest.Each(t, func(t *testing.T, engine search.Engine) {
		for i, s := range scenarios {
			t.Run(s.Name, func(t *testing.T) { s.run(t, newFixture(t, engine, search.Options{}), fmt.Sprint("case-", i)) })
		}
	})
}

func (s *scenario) run(t *testing.T, f *fixture, id string) {
	for connection, records := range map[string][]json.RawMessage{id: s.Records, id + "-next": s.Neighbour} {
		f.scope.Connection.ID = connection
		for _, record := range records {
			f.write(string(record[1 : len(record)-1]))
		}
	}
	connection := s.Connection
	if connection.ID = id; connection.Type == "" {
		connection.Type = "wherefour"
	}
	f.scope = search.Scope{Connection: &connection, Mode: connection.DefaultMode()}

	for _, step := range s.Remember {
		f.remember(step.CustomerID, step.Parts...)
	}
	for _, step := range s.Searches {
		answer := f.search(search.Request{Query: step.Q, CustomerID: step.Params.CustomerID})
		checkFields(t, step.Q, step.Response, answer)
		if step.First != nil {
			checkFields(t, step.Q, step.First, append(answer.Parts, search.Part{})[0])
		}
		if step.Parts == nil {
			continue
		}
		if len(answer.Parts) != len(step.Parts) {
			t.Errorf("%q gives %q, want %v", step.Q, describe(answer.Parts, nil), step.Parts)
			continue
		}
		slices.SortStableFunc(answer.Parts, func(a, b search.Part) int { return strings.Compare(a.ID, b.ID) })
		slices.SortStableFunc(step.Parts, func(a, b object) int { return strings.Compare(a["id"].(string), b["id"].(string)) })
		for i, want := range step.Parts {
			checkFields(t, step.Q, want, answer.Parts[i])
		}
	}
	for _, walk := range s.Walks {
		if got := f.walk(walk.Q, walk.Limit); len(got) != walk.Goods {
			t.Errorf("%q gives %d goods, want %d", walk.Q, len(got), walk.Goods)
		}
	}
	for _, step := range s.Matches {
		result := f.matchFor(step.Order.CustomerID, orderfile.DecodeLine(step.Line))[0]
		if step.Status != "" && result.Status != step.Status || step.NeedsReview != nil && result.NeedsReview != *step.NeedsReview ||
			(result.Part != nil) != (result.Status == search.Matched) {
			t.Errorf("%s gives %q", step.Line, verdict(result))
		}
		checkFields(t, string(step.Line), step.Part, result.Part)
		checkFields(t, string(step.Line), step.Booking, result.Booking)
	}
}

// checkFields takes "warnings" as codes that must be among those given.
func checkFields(t *testing.T, input string, want object, value any) {
	t.Helper()
	var got object
	if text, err := json.Marshal(value); err != nil || json.Unmarshal(text, &got) != nil {
		t.Fatalf("%+v is no JSON object", value)
	}
	for field, wanted := range want {
		same := cmp.Equal(got[field], wanted)
		if field == "warnings" {
			same = !slices.ContainsFunc(wanted.([]any), func(code any) bool { return !strings.Contains(fmt.Sprint(got[field]), fmt.Sprint("code:", code)) })
		}
		if !same {
			t.Errorf("%q: %s is %v, want %v", input, field, got[field], wanted)
		}
	}
}
