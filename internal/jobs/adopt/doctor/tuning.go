package doctor

import (
	"context"
	"fmt"

	"github.com/onepart/onepart/internal/storage/collection"
)

// checkTuning says where the collection's synonyms and overrides apply, if it has any.
func (t *typesenseCheck) checkTuning(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	synonyms, overrides := t.client.Tuning(ctx)
	t.reportTuning("synonyms", collection.ActionSynonyms, synonyms, ", or list those that matter under a connection's synonyms")
	t.reportTuning("overrides", collection.ActionOverrides, overrides, ". An item that an override hides is found on /api/erp/parts")
}

func (t *typesenseCheck) reportTuning(subject string, action collection.Action, found collection.Tuning, moreAdvice string) {
	has := fmt.Sprintf("the collection has %d", found.Count)
	if found.InSets {
		has += " sets"
	}
	const where = "on the Typesense routes under /typesense, and not on /api/erp/parts"
	switch {
	case collection.IsDenied(found.Err):
		t.Pass(subject, "were not looked for, since the key lacks %s. Any would apply %s", action, where)
	case found.Err != nil:
		t.Warn(subject, fmt.Sprintf("could not be listed: %v", found.Err), "Any would apply "+where+".")
	case found.Count == 0:
	case subject == "synonyms" && t.isVersion26:
		t.Pass(subject, "%s, which on this version apply to onepart's searches too", has)
	case t.settings.Typesense.Proxy:
		t.Pass(subject, "%s, which apply %s", has, where)
	default:
		t.Warn(subject, has+", which apply "+where, "To keep them, set typesense.proxy: true and search there, as docs/proxy.md says"+moreAdvice+".")
	}
}

// checkPresets is for the Typesense routes, which read a preset to learn what a search asks for.
func (t *typesenseCheck) checkPresets(ctx context.Context) {
	if !t.settings.Typesense.Proxy {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	const loss = "a search under /typesense that names a preset is only merged within its page"
	// The preset need not exist, since Typesense checks the key before it looks.
	switch _, err := t.client.Preset(ctx, collection.ProbeID); {
	case err == nil:
		t.Pass("presets", "may be read with the key")
	case !collection.IsDenied(err):
		t.Warn("presets", fmt.Sprintf("could not be read, so %s: %v", loss, err), "Look in Typesense's log for the cause.")
	default:
		t.Warn("presets", fmt.Sprintf("cannot be read, since the key lacks %s, so %s", collection.ActionPreset, loss),
			fmt.Sprintf("If your searches use presets, add %s to the key.", collection.ActionPreset))
	}
}
