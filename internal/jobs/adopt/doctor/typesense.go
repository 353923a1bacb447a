package doctor

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/typesense/typesense-go/v3/typesense/api"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/storage/collection"
)

// CheckTypesense checks the nodes, the key, the version, the collection with its fields, and each
// connection's documents. It stops at a fault that would only cause more.
func (r *Report) CheckTypesense(ctx context.Context, settings *config.Config, connections []*config.Connection) {
	client, err := collection.New(settings.Typesense)
	if err != nil {
		r.Fail("config", err.Error(), "Correct the setting.")
		return
	}
	defer client.Close()
	t := typesenseCheck{
		Report: r, client: client.In(settings.Typesense.CollectionOf(collection.ProbeID)), name: settings.Typesense.Collection,
		settings: settings, sampleSize: collection.MaxHits,
	}
	switch {
	case !t.checkNodes(ctx):
	case settings.Typesense.HasCollectionPerConnection():
		t.checkPattern(ctx, connections)
	case t.checkAccess(ctx):
		t.checkSharedCollection(ctx, connections)
	}
}

func (t *typesenseCheck) checkSharedCollection(ctx context.Context, connections []*config.Connection) {
	for _, check := range []func(context.Context){t.checkVersion, t.checkAlias, t.checkTuning, t.checkPresets} {
		if check(ctx); t.isStalled {
			return
		}
	}
	var err error
	if t.sample, _, err = t.read(ctx, collection.Params{}); err != nil {
		t.failCall("collection", err)
		return
	}
	field := &t.schema.Fields[collection.Connection]
	if _, isUnreadable := t.obstacleTo(field.Name); field.Indexed && !isUnreadable {
		t.checkConnections(ctx, connections)
	}
	t.checkFields()
}

type typesenseCheck struct {
	*Report
	client   *collection.Client
	name     string // of the collection, the alias or the pattern that is being checked
	settings *config.Config
	// nodes are the healthy ones.
	nodes                   []nodeState
	isBefore28, isVersion26 bool
	// isStalled says that a call has timed out, so that the next would only wait as long again.
	isStalled bool

	description *api.CollectionResponse
	schema      *collection.Schema
	// sample is some of the collection's documents, and some of each connection's.
	sample []gjson.Result
	// sampleSize is the most documents that one read gives.
	sampleSize int
}

func (t *typesenseCheck) keyAdvice() string {
	where := "this collection"
	if pattern := &t.settings.Typesense; pattern.HasCollectionPerConnection() {
		where = "the collections " + pattern.CollectionOf(".*")
	}
	return "Make a key with collections:get, documents:search, documents:get and documents:export on " + where +
		", and put it in typesense.api_key. A search-only or scoped key is not enough."
}

// failCall reports a call that failed.
func (t *typesenseCheck) failCall(subject string, err error) {
	t.isStalled = t.isStalled || errors.Is(err, context.DeadlineExceeded)
	t.Fail(subject, err.Error(), "Look in Typesense's log for the cause.")
}

// checkAccess reports whether the schema and a search can be had.
func (t *typesenseCheck) checkAccess(ctx context.Context) bool {
	description, isKeyUsable, other := t.checkKey(ctx)
	if other != nil {
		t.failCollection(other)
		return false
	}
	if description != nil {
		t.useDescription(description)
		name := t.name
		if description.Name != name {
			name += ", an alias of " + description.Name + ","
		}
		t.Pass("collection", "%s has %d documents", name, t.schema.Documents)
	}
	return isKeyUsable
}

func (t *typesenseCheck) useDescription(description *api.CollectionResponse) {
	t.description = description
	t.schema = collection.NewLayout(t.settings.Typesense.Fields, t.settings.PassThrough).Schema(description)
}

// checkKey makes each kind of read that onepart does. A usable key may read the schema and search. The
// error is the first failure that is not the key's.
func (t *typesenseCheck) checkKey(ctx context.Context) (_ *api.CollectionResponse, isUsable bool, other error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	const absent = "onepart-doctor"
	description, describeErr := t.client.Describe(ctx)
	_, searchErr := t.client.Search(ctx, collection.Params{"q": "*", "filter_by": collection.IDFilter([]string{absent})})
	_, getErr := t.client.Document(ctx, absent)
	_, exportErr := t.client.Fetch(ctx, []string{absent})

	failures := []error{describeErr, searchErr, getErr, exportErr}
	var lacking []string
	for _, err := range failures {
		if refusal, ok := errors.AsType[*collection.Refusal](err); ok && refusal.Status == http.StatusUnauthorized {
			lacking = append(lacking, string(refusal.Action))
		} else if other == nil {
			other = err
		}
	}
	switch {
	case len(lacking) == 0 && errors.Is(other, context.DeadlineExceeded):
		// A server that does not answer says nothing of the key.
	case len(lacking) == 0:
		t.Pass("key", "may read the schema, search, get and export")
	case len(lacking) == len(failures):
		t.Fail("key", fmt.Sprintf("is wrong, has expired, or is not for the collection %q", t.name), t.keyAdvice())
	default:
		t.Fail("key", "lacks "+strings.Join(lacking, ", "), t.keyAdvice())
	}
	return description, !collection.Refused(describeErr, http.StatusUnauthorized) && !collection.Refused(searchErr, http.StatusUnauthorized), other
}

// failCollection reports why the collection cannot be read.
func (t *typesenseCheck) failCollection(err error) {
	name := t.name
	switch dangling, isDangling := errors.AsType[*collection.DanglingAlias](err); {
	case isDangling:
		t.Fail("collection", fmt.Sprintf("%q is an alias of %q, which does not exist", name, dangling.Target),
			"Ask the alias's owner to restore that collection, or to move or delete the alias.")
	case errors.Is(err, collection.ErrAliasesHidden):
		t.Fail("collection", fmt.Sprintf("%q does not exist, or is an alias of one that does not", name),
			"Correct typesense.collection. Before onepart import creates it, add aliases:get to the key, so that it hides no alias.")
	case errors.Is(err, collection.ErrMissing):
		t.Fail("collection", fmt.Sprintf("%q does not exist", name), "Correct typesense.collection, or let onepart import create it.")
	default:
		t.Fail("collection", err.Error(), "Check that typesense.nodes leads to Typesense itself, and look in its log.")
	}
}

// checkAlias looks for an alias that the collection hides by having its name.
func (t *typesenseCheck) checkAlias(ctx context.Context) {
	name := t.name
	if t.description.Name != name {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	switch target, err := t.client.AliasTarget(ctx); {
	case errors.Is(err, collection.ErrAliasesHidden):
		t.Pass("alias", "was not looked for, since %v", err)
	case err != nil:
		t.failCall("alias", err)
	case target != "" && target != name:
		t.Fail("alias", fmt.Sprintf("%q points to %q, but a collection of the same name hides it, and onepart reads that", name, target),
			fmt.Sprintf("If the alias is meant, ask its owner to delete the collection %q. Otherwise ask them to delete the alias.", name))
	}
}

// read returns the newest documents that a search finds, and the values of its facet.
func (t *typesenseCheck) read(ctx context.Context, params collection.Params) ([]gjson.Result, []collection.FacetValue, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	params["q"], params["per_page"] = "*", strconv.Itoa(t.sampleSize)
	results, err := t.client.Search(ctx, params)
	if err != nil {
		return nil, nil, err
	}
	documents := make([]gjson.Result, len(results[0].Hits))
	for i, hit := range results[0].Hits {
		documents[i] = hit.Get("document")
	}
	return documents, results[0].Values, nil
}
