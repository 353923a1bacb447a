package doctor

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/storage/collection"
)

// checkPattern checks a collection for each connection. The client is that of a name which need not exist.
func (t *typesenseCheck) checkPattern(ctx context.Context, listed []*config.Connection) {
	pattern := &t.settings.Typesense
	_, isKeyUsable, other := t.checkKey(ctx)
	if other != nil && !collection.IsAbsent(other) {
		t.failCollection(other)
		return
	}
	if !isKeyUsable {
		return
	}
	aliases := t.readAliases(ctx)
	ids := t.connectionIDs(ctx, listed, func(ctx context.Context) ([]string, error) {
		counts, err := t.client.CountByCollection(ctx, pattern)
		return slices.Collect(maps.Keys(counts)), err
	})
	if len(ids) > 0 {
		// A key that may not read the version learns of it from a search, which needs a collection.
		t.client = t.client.In(pattern.CollectionOf(ids[0]))
	}
	for _, check := range []func(context.Context){t.checkVersion, t.checkPresets} {
		if check(ctx); t.isStalled {
			return
		}
	}
	checks := t.checkEach(ids, func(own *typesenseCheck, id string) {
		own.name = pattern.CollectionOf(id)
		own.client = own.client.In(own.name)
		if err := aliases.Check(id); err != nil {
			own.Fail("collection", err.Error(), "Ask the alias's owner what the collection holds.")
			return
		}
		own.checkOwnCollection(ctx, id, ids)
		own.sample = nil
	})
	t.checkShared(ids, checks)
}

func (t *typesenseCheck) readAliases(ctx context.Context) collection.Aliases {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	aliases, err := t.client.Aliases(ctx, &t.settings.Typesense)
	if collection.IsDenied(err) {
		t.Warn("aliases", fmt.Sprintf("cannot be listed, since the key lacks %s, so a collection behind an alias can also be read as a connection of its own",
			collection.ActionListAliases), fmt.Sprintf("If you use aliases, add %s to the key.", collection.ActionListAliases))
	} else if err != nil {
		t.failCall("aliases", err)
	}
	return aliases
}

func (t *typesenseCheck) checkOwnCollection(ctx context.Context, id string, all []string) {
	describing, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	description, err := t.client.Describe(describing)
	if collection.Refused(err, http.StatusUnauthorized) {
		t.Fail("key", fmt.Sprintf("is not for the collection %q", t.name), t.keyAdvice())
		return
	}
	if err != nil {
		t.isStalled = errors.Is(err, context.DeadlineExceeded)
		t.failCollection(err)
		return
	}
	t.useDescription(description)
	// The collection's name stands in for the field, as a document's id always can.
	t.schema.Fields[collection.Connection] = collection.Field{Name: "id", Type: "string", Indexed: true}
	if t.checkAlias(ctx); t.isStalled {
		return
	}
	if t.sample, _, err = t.read(ctx, collection.Params{}); err != nil {
		t.failCall(subjectOf(id), err)
		return
	}
	if len(t.sample) == 0 {
		t.warnEmpty(id)
		return
	}
	t.checkOwners(id, all)
	t.checkFields()
	t.checkTuning(ctx)
}

// checkOwners looks for signs that the collection is not this connection's alone.
func (t *typesenseCheck) checkOwners(id string, all []string) {
	owners := map[string]bool{}
	for _, raw := range t.sample {
		document := t.schema.Read(raw)
		owners[document.Text(collection.Connection)] = true
	}
	delete(owners, "")
	for _, other := range slices.Sorted(maps.Keys(owners)) {
		if other != id && (len(owners) > 1 || slices.Contains(all, other)) {
			t.Warn(subjectOf(id), fmt.Sprintf("is given every document of its collection, though some name %.100q in %s", other, t.schema.Name(collection.Connection)),
				"If those are another customer's, take them out of this collection. Only the collection's name keeps customers apart.")
			return
		}
	}
	t.Pass(subjectOf(id), "has records")
}

// checkShared finds the aliases that lead to another connection's collection.
func (t *typesenseCheck) checkShared(ids []string, checks []*typesenseCheck) {
	owners := map[string]string{}
	for i, own := range checks {
		if own.description == nil {
			continue
		}
		name := own.description.Name
		if owners[name] == "" {
			owners[name] = ids[i]
			continue
		}
		var found Report
		found.Warn(subjectOf(ids[i]), fmt.Sprintf("reads the collection %q, as %q does", name, owners[name]),
			"Unless both are one customer's, point the alias at a collection of its own.")
		t.take(ids[i], &found)
	}
}
