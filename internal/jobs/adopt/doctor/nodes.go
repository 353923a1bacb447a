package doctor

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/storage/collection"
)

// nodeState is what one node says of itself.
type nodeState struct {
	healthErr, versionErr error
	version               collection.Version
}

// checkNodes asks them side by side, so that hung ones cost one wait between them.
func (t *typesenseCheck) checkNodes(ctx context.Context) (anyAnswers bool) {
	addresses := t.settings.Typesense.Nodes
	if nearest := t.settings.Typesense.NearestNode; nearest != "" && !slices.Contains(addresses, nearest) {
		addresses = append([]string{nearest}, addresses...)
	}
	states := make([]nodeState, len(addresses))
	var group sync.WaitGroup
	for i, address := range addresses {
		group.Go(func() { states[i] = askNode(ctx, t.settings.Typesense, address) })
	}
	group.Wait()

	for i, state := range states {
		subject := "node"
		if address, err := url.Parse(addresses[i]); err == nil {
			subject += " " + address.Host
		}
		if state.healthErr != nil {
			t.Fail(subject, state.healthErr.Error(), "Start the node, or correct its scheme, host and port in typesense.nodes or typesense.nearest_node.")
			continue
		}
		t.Pass(subject, "is healthy")
		t.nodes = append(t.nodes, state)
	}
	return len(t.nodes) > 0
}

func askNode(ctx context.Context, settings config.Typesense, address string) (state nodeState) {
	settings.Nodes, settings.NearestNode = []string{address}, ""
	client, err := collection.New(settings)
	if err != nil {
		return nodeState{healthErr: err}
	}
	defer client.Close()
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	if state.healthErr = client.Health(ctx); state.healthErr == nil {
		state.version, state.versionErr = client.Version(ctx)
	}
	return state
}

const olderLimits = "a code prefix takes further searches, and no field has token_separators of its own"

// checkVersion names the limits of the version that the nodes run.
func (t *typesenseCheck) checkVersion(ctx context.Context) {
	var versions []string
	for _, node := range t.nodes {
		if node.version != "" && !slices.Contains(versions, string(node.version)) {
			versions = append(versions, string(node.version))
		}
	}
	if len(versions) == 0 {
		t.checkUnknownVersion(ctx)
		return
	}
	if len(versions) > 1 {
		t.Warn("version", "differs between the nodes: "+strings.Join(versions, ", "),
			"Finish the upgrade. While only some nodes are older than 28, those may cut a code prefix short with no warning.")
		return
	}
	supported := fmt.Sprintf("onepart supports Typesense %d to %d.", collection.OldestVersion, collection.NewestVersion)
	major, isNumbered := collection.Version(versions[0]).Major()
	t.isBefore28, t.isVersion26 = isNumbered && major < 28, major == 26
	switch is := "is " + versions[0]; {
	case !isNumbered || major > collection.NewestVersion:
		t.Warn("version", is+", which onepart does not know", supported+" Run onepart compare before you rely on it.")
	case major < collection.OldestVersion:
		t.Fail("version", is+", which is too old", supported)
	case major == 26:
		t.Warn("version", is+", on which onepart's searches use the owner's synonyms and enter their analytics, "+olderLimits, "Upgrade to 28 or later.")
	case major == 27:
		t.Warn("version", is+", on which "+olderLimits, "If that matters, upgrade to 28 or later.")
	default:
		t.Pass("version", "%s", is)
	}
}

// checkUnknownVersion still learns from a search on which side of version 28 the server is.
func (t *typesenseCheck) checkUnknownVersion(ctx context.Context) {
	unknown := "is unknown, since the key lacks " + string(collection.ActionDebug)
	if err := t.nodes[0].versionErr; !collection.Refused(err, http.StatusUnauthorized) {
		unknown = fmt.Sprintf("is unknown (%v)", err)
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	switch expands, err := t.client.ExpandsFilterPrefixes(ctx); {
	case collection.IsAbsent(err):
		t.Pass("version", "%s", unknown)
	case err != nil:
		t.failCall("version", err)
	case expands:
		t.Pass("version", "%s, but is 28 or later", unknown)
	default:
		t.isBefore28 = true
		t.Warn("version", unknown+", but is older than 28, so "+olderLimits,
			"Add "+string(collection.ActionDebug)+" to the key to see it. On 26, onepart's searches also enter the owner's analytics.")
	}
}
