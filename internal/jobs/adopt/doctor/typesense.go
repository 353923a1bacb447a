package doctor

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/storage/collection"
)

const keyAdvice = "Make a key with collections:get, documents:search, documents:get and documents:export on this collection, " +
	"and put it in typesense.api_key. A search-only or scoped key is not enough."

// CheckTypesense checks the nodes, the key, the collection with its fields, and each connection's
// documents. It stops at a fault that would only cause more.
func (r *Report) CheckTypesense(ctx context.Context, settings *config.Config, connections []*config.Connection) {
	client, err := collection.New(settings.Typesense)
	if err != nil {
		r.Fail("config", err.Error(), "Correct the setting.")
		return
	}
	defer client.Close()
	t := typesenseCheck{Report: r, client: client, settings: settings}
	if !t.checkNodes(ctx) || !t.checkAccess(ctx) {
		return
	}
	if t.sample, err = t.read(ctx, ""); err != nil {
		r.Fail("collection", err.Error(), "Look in Typesense's log for the cause.")
		return
	}
	if t.schema.Fields[collection.Connection].Indexed {
		t.checkConnections(ctx, connections)
	}
	t.checkFields()
}

type typesenseCheck struct {
	*Report
	client   *collection.Client
	settings *config.Config
	schema   *collection.Schema
	// sample is some of the collection's documents, and some of each connection's.
	sample []gjson.Result
}

func (t *typesenseCheck) checkNodes(ctx context.Context) (anyAnswers bool) {
	for _, node := range t.settings.Typesense.Nodes {
		subject, alone := "node", t.settings.Typesense
		if address, err := url.Parse(node); err == nil {
			subject += " " + address.Host
		}
		alone.Nodes = []string{node}
		if err := health(ctx, alone); err != nil {
			t.Fail(subject, err.Error(), "Start the node, or correct its scheme, host and port in typesense.nodes.")
		} else {
			t.Pass(subject, "is healthy")
			anyAnswers = true
		}
	}
	return anyAnswers
}

func health(ctx context.Context, settings config.Typesense) error {
	client, err := collection.New(settings)
	if err != nil {
		return err
	}
	defer client.Close()
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	return client.Health(ctx)
}

// checkAccess makes each kind of read that onepart does, and reports whether the schema and a search
// can be had.
func (t *typesenseCheck) checkAccess(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	const absent = "onepart-doctor"
	description, describeErr := t.client.Describe(ctx)
	_, searchErr := t.client.Search(ctx, collection.Params{"q": "*", "filter_by": collection.IDFilter([]string{absent})})
	_, getErr := t.client.Document(ctx, absent)
	_, exportErr := t.client.Fetch(ctx, []string{absent})

	name, failures := t.settings.Typesense.Collection, []error{describeErr, searchErr, getErr, exportErr}
	var lacking []string
	var other error
	for _, err := range failures {
		if refusal, ok := errors.AsType[*collection.Refusal](err); ok && refusal.Status == http.StatusUnauthorized {
			lacking = append(lacking, string(refusal.Action))
		} else if other == nil {
			other = err
		}
	}
	switch len(lacking) {
	case 0:
		t.Pass("key", "may read the schema, search, get and export")
	case len(failures):
		t.Fail("key", fmt.Sprintf("is wrong, has expired, or is not for the collection %q", name), keyAdvice)
	default:
		t.Fail("key", "lacks "+strings.Join(lacking, ", "), keyAdvice)
	}
	switch {
	case errors.Is(other, collection.ErrMissing):
		t.Fail("collection", fmt.Sprintf("%q does not exist", name), "Correct typesense.collection, or let onepart import create it.")
	case other != nil:
		t.Fail("collection", other.Error(), "Check that typesense.nodes leads to Typesense itself, and look in its log.")
	case describeErr == nil:
		t.schema = collection.NewLayout(t.settings.Typesense.Fields, t.settings.PassThrough).Schema(description)
		if description.Name != name {
			name += ", an alias of " + description.Name + ","
		}
		t.Pass("collection", "%s has %d documents", name, t.schema.Documents)
	}
	return t.schema != nil && searchErr == nil
}

// read returns the newest documents that pass the filter.
func (t *typesenseCheck) read(ctx context.Context, filter string) ([]gjson.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	results, err := t.client.Search(ctx, collection.Params{"q": "*", "filter_by": filter, "per_page": strconv.Itoa(collection.MaxHits)})
	if err != nil {
		return nil, err
	}
	documents := make([]gjson.Result, len(results[0].Hits))
	for i, hit := range results[0].Hits {
		documents[i] = hit.Get("document")
	}
	return documents, nil
}

func (t *typesenseCheck) checkConnections(ctx context.Context, connections []*config.Connection) {
	if len(connections) == 0 {
		t.Warn("connections", "there are none in the config", "Run onepart discover, and paste what it prints.")
	}
	for _, connection := range connections {
		if _, err := strconv.ParseUint(connection.ID, 10, 63); err != nil && t.schema.Fields[collection.Connection].IsNumber() {
			t.warnEmpty(connection)
			continue
		}
		documents, err := t.read(ctx, t.schema.Name(collection.Connection)+":="+connection.ID)
		if err != nil {
			t.Fail(subjectOf(connection), err.Error(), "Look in Typesense's log for the cause.")
			continue
		}
		own, lookalike := 0, ""
		for _, raw := range documents {
			if document := t.schema.Read(raw); document.Text(collection.Connection) == connection.ID {
				own, t.sample = own+1, append(t.sample, raw)
			} else {
				lookalike = document.Text(collection.Connection)
			}
		}
		switch {
		case len(documents) == 0:
			t.warnEmpty(connection)
		case own == 0 && len(documents) < collection.MaxHits:
			t.Fail(subjectOf(connection), fmt.Sprintf("has no records, but %q has", lookalike),
				"Ids are compared exactly, letter case included. Run onepart discover to see them as they are stored.")
		case own < len(documents):
			t.Warn(subjectOf(connection), fmt.Sprintf("looks to Typesense like %q, whose documents onepart reads and drops", lookalike),
				"Run onepart discover to see both. If both are in use, rename one in the collection.")
		default:
			t.Pass(subjectOf(connection), "has records")
		}
	}
}
