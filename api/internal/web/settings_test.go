package web_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/onepart/onepart/config"
)

const (
	synonymsBox = `[name="synonyms"]`
	rulesBox    = `[name="rules"]`
)

func (p *tab) saveSettings() {
	p.t.Helper()
	p.run(`document.querySelector(".toasts").replaceChildren()`)
	p.click("button", "Save the settings")
	p.see(".toasts", "Saved the settings")
	p.count("#settings [aria-disabled]", 0)
}

// overtake presses a button, and does something else while that button's request is on its way.
func (s *site) overtake(page *tab, request, button string, meanwhile func()) {
	s.t.Helper()
	held := s.hold(request)
	page.click("button", button)
	awaitClosed(s.t, held.arrived, request)
	meanwhile()
	held.release()
}

func (s *site) settingsOf(id string) config.Connection {
	s.t.Helper()
	var answer struct{ Settings config.Connection }
	s.must(json.Unmarshal([]byte(s.call(http.MethodGet, connectionsAPI+"/"+id, "")), &answer))
	return answer.Settings
}

func (s *site) wantSynonyms(id string, want ...[]string) {
	s.t.Helper()
	if diff := cmp.Diff(want, s.settingsOf(id).Synonyms); diff != "" {
		s.t.Error(diff)
	}
}

// atHardware manages the connection hardware, with these keys as its settings.
func atHardware(t *testing.T, keys string) (*site, *tab) {
	t.Helper()
	site, page := asAdmin(t)
	site.saveHardware(keys)
	page.manage("hardware")
	return site, page
}

func (s *site) saveHardware(keys string) {
	s.t.Helper()
	s.callAs("grace", http.MethodPut, hardwareAPI, `{"id": "hardware", `+keys+`}`)
}

func TestOneCardLeavesWhatIsTypedInAnother(t *testing.T) {
	site, page := atHardware(t, `"currency": "USD"`)
	page.fill(synonymsBox, "bolt, screw")
	page.setMode("on", "Reviewed")
	page.seeExactly(synonymsBox, "bolt, screw")

	page.click(`#mode .choice:has([value="shadow"])`, "")
	site.overtake(page, "PUT "+hardwareAPI, "Save the settings", func() { page.fill(synonymsBox, "bolt, screw\nnut, fastener") })
	page.see(".toasts", "Saved the settings")
	page.count("#settings [aria-disabled], .conflict", 0)
	page.see(`#mode [value="shadow"]:checked`)
	site.wantSynonyms("hardware", []string{"bolt", "screw"})
	page.saveSettings()
	site.wantSynonyms("hardware", []string{"bolt", "screw"}, []string{"nut", "fastener"})
}

func TestUnsavedSettingsWaitForTheirAuthor(t *testing.T) {
	site, page := atHardware(t, `"currency": "USD"`)
	page.count(".unsaved", 0)
	page.fill(synonymsBox, "bolt, screw")
	page.see(".unsaved", "Not saved yet")
	page.manage("ck")
	page.see(".toasts", "settings of hardware are not saved yet")
	page.count(".unsaved", 0)

	site.saveHardware(`"currency": "CAD"`)
	page.run("history.back()")
	page.seeExactly(synonymsBox, "bolt, screw")
	page.seeExactly(`[name="currency"]`, "CAD")
	page.inspectIfAble("settings-unsaved")
	page.saveSettings()
	page.count(".unsaved", 0)
	site.wantSynonyms("hardware", []string{"bolt", "screw"})

	page.fill(`[name="currency"]`, "EUR")
	page.click("button", "Discard the changes")
	page.seeExactly(`[name="currency"]`, "CAD")

	page.fill(`[name="currency"]`, "EUR")
	page.expireToken()
	page.renewToken(site.token("admin", "grace"))
	page.see(".who", "grace")
	page.seeExactly(`[name="currency"]`, "CAD")
}

func TestASaveThatIsRefusedAfterBackLosesNothing(t *testing.T) {
	site, page := atHardware(t, `"currency": "USD"`)
	page.fill(synonymsBox, "bolt, screw")
	site.overtake(page, "PUT "+hardwareAPI, "Save the settings", func() {
		site.saveHardware(`"synonyms": [["washer", "spacer"]]`)
		page.run("history.back()")
		page.see(".toasts", "not saved yet")
	})
	page.see("h1", "Lookup")
	page.manage("hardware")
	page.see(".conflict", "They added: washer, spacer")
	page.seeExactly(synonymsBox, "bolt, screw")
}

func TestTwoAdminsLoseNoSynonyms(t *testing.T) {
	site, page := atHardware(t, `"synonyms": [["bolt", "screw"], ["mine", "to drop"], ["hers", "to drop"]]`)
	page.fill(synonymsBox, "bolt, screw\nhers, to drop\nnut, fastener")
	site.overtake(page, "PUT "+hardwareAPI, "Save the settings", func() {
		site.saveHardware(`"synonyms": [["bolt", "screw"], ["mine", "to drop"], ["washer", "spacer"]]`)
	})
	page.see("#settings .fault", "Nothing was saved", "someone else changed Synonyms")
	page.see(".conflict", "They added: washer, spacer", "They removed: hers, to drop")
	page.seeExactly(synonymsBox, "bolt, screw hers, to drop nut, fastener")
	site.wantSynonyms("hardware", []string{"bolt", "screw"}, []string{"mine", "to drop"}, []string{"washer", "spacer"})
	page.inspectIfAble("settings-conflict")

	page.click("button", "Keep both changes")
	page.count(".conflict, #settings .fault", 0)
	page.saveSettings()
	site.wantSynonyms("hardware", []string{"bolt", "screw"}, []string{"washer", "spacer"}, []string{"nut", "fastener"})
}

func TestAnotherAdminsChangeToAnotherFieldIsKept(t *testing.T) {
	site, page := atHardware(t, `"currency": "USD"`)
	page.fill(synonymsBox, "bolt, screw")
	site.overtake(page, "PUT "+hardwareAPI, "Save the settings", func() { site.saveHardware(`"currency": "CAD"`) })
	page.see(".toasts", "Saved the settings")
	page.seeExactly(`[name="currency"]`, "CAD")
	if got := site.settingsOf("hardware"); got.Currency != "CAD" || len(got.Synonyms) != 1 {
		t.Errorf("stored: %+v", got)
	}
}

func TestAnEditedFieldShowsAnotherAdminsChangeBeforeASave(t *testing.T) {
	site, page := atHardware(t, `"currency": "USD"`)
	page.fill(`[name="currency"]`, "EUR")
	page.fill(`[name="price_tolerance"]`, "1%")
	page.click("#settings summary", "")
	page.fill(rulesBox, `{"units": {"bx": "box"}}`)
	site.saveHardware(`"currency": "CAD", "price_tolerance": "2%", "sku_suffixes": ["X"], "units": {"ctn": "case"}`)
	page.catchUp()
	page.seeExactly(`[name="sku_suffixes"]`, "X")
	page.see(".conflict", "Currency", "They set it to “CAD”")
	page.click("button", "Save the settings")
	page.see("#settings .fault", "Currency, Price tolerance, and Rules")

	for _, choice := range []string{"Keep mine", "Discard mine", "Keep both changes"} {
		page.click(".conflict button", choice)
	}
	page.saveSettings()
	want := config.Connection{
		ID: "hardware", Currency: "EUR", PriceTolerance: "2%", SKUSuffixes: []string{"X"}, Units: map[string]string{"bx": "box", "ctn": "case"},
	}
	if diff := cmp.Diff(want, site.settingsOf("hardware")); diff != "" {
		t.Error(diff)
	}
}

func TestAMissedSearchsSynonymLosesNoOther(t *testing.T) {
	site, page := asAdmin(t)
	site.search("choucroute")
	site.awaitListed(page, ckAPI+"/misses", "choucroute")
	page.visit("Missed searches")
	page.click("button", "Add a synonym")
	page.fill(`[name="meant"]`, "--")
	page.click(".ask .primary", "")
	page.see(".ask .fault", "What the catalog calls it: needs a letter or digit")
	page.fill(`[name="meant"]`, "kraut, plain")
	site.overtake(page, "PUT "+ckAPI, "Add the synonym", func() {
		site.callAs("grace", http.MethodPut, ckAPI, `{"id": "ck", "type": "wherefour", "synonyms": [["beet", "beetroot"]]}`)
	})
	page.see(".toasts", "Synonym added")
	site.wantSynonyms("ck", []string{"beet", "beetroot"}, []string{"choucroute", "kraut, plain"})
}

func TestWordsWithCommasAndQuotesSurviveEditing(t *testing.T) {
	site, page := atHardware(t, `"synonyms": [["1,5 mm", "1/2\"", "\"A\" grade"], ["two\nlines", " padded "]], "sku_suffixes": [",A"]`)
	shown := eval[string](page, `first(%s).value`, synonymsBox)
	page.fill(synonymsBox, strings.Replace(shown, "\n", ", thin\n\n", 1)+"\n"+`"nut, hex" , 3/4" nut,`)
	page.fill(`[name="sku_suffixes"]`, `",A", B`)
	page.saveSettings()
	site.wantSynonyms("hardware", []string{"1,5 mm", `1/2"`, `"A" grade`, "thin"}, []string{"two\nlines", " padded "}, []string{"nut, hex", `3/4" nut`})
	if diff := cmp.Diff([]string{",A", "B"}, site.settingsOf("hardware").SKUSuffixes); diff != "" {
		t.Error(diff)
	}
}

func TestBadSettingsAreNamedInWordsAndEraseNothing(t *testing.T) {
	site, page := atHardware(t, `"units": {"bx": "box"}, "only": {"site": [12345678901234567891, null]}`)
	before := site.settingsOf("hardware")
	page.click("#settings summary", "")
	const kept = `{"units": {}, "only": {}, `
	for _, test := range []struct{ box, text, want string }{
		{synonymsBox, "bolt, screw\n\nnut", "Synonyms: Line 3 needs two words or more"},
		{synonymsBox, "bolt, --", "Synonyms: Line 1 has “--”"},
		{synonymsBox, `bolt, "1,5`, "Synonyms: Line 1 has a word that starts with a quote"},
		{rulesBox, `null`, "Rules: This must be one object"},
		{rulesBox, `[]`, "Rules: This must be one object"},
		{rulesBox, ` `, "Rules: This must be one object"},
		{rulesBox, `{}`, "Rules: “units” is missing"},
		{rulesBox, "{\n\"units\": {},\n}", "Rules: This is not valid JSON at line 3"},
		{rulesBox, `{"units": null}`, "Rules: “units” must be an object"},
		{rulesBox, `{"units": {"ctn": "case"}, ` + kept[1:] + `"except": {}}`, "Rules: “units” is written twice"},
		{rulesBox, kept + `"except": {"a\":{": "}", "b": 1, "b" : 2}}`, "Rules: “b” is written twice"},
		{rulesBox, `{"units": {"bx": 12}, "only": {}}`, "Rules: Each value under “units” must be text"},
		{rulesBox, kept + `"sources": {"eu": {"aliases": [7]}}}`, "Rules: The list “aliases” under “eu” under “sources” cannot have 7"},
		{rulesBox, kept + `"merge": "on"}`, "Rules: “merge” is not a key of this box"},
		{rulesBox, kept + `"channels": {"shop": null}}`, "Rules: “shop” under “channels” cannot be null"},
		{rulesBox, kept + `"intermediates": {"sku_suffixes": [null]}}`, "Rules: The list “sku_suffixes” under “intermediates” cannot have null"},
		{rulesBox, kept + `"channels": {"shop": {"currency": 1}}}`, "Rules: “currency” is not a key"},
		{rulesBox, kept + `"channels": {"shop": {"sku_length": "9"}}}`, "under “channels” must be a whole number"},
		{rulesBox, kept + `"intermediates": {"action": "drop"}}`, `Rules: “action” under “intermediates”: "drop" must be hide`},
	} {
		original := eval[string](page, `first(%s).defaultValue`, test.box)
		page.fill(test.box, test.text)
		page.click("button", "Save the settings")
		page.see("#settings .fault", test.want)
		page.see(test.box + `[aria-invalid="true"]:focus`)
		page.run(`first(%s).value = %s`, test.box, original)
	}

	page.fill(`[name="currency"]`, "CAD")
	page.saveSettings()
	before.Currency = "CAD"
	if diff := cmp.Diff(before, site.settingsOf("hardware")); diff != "" {
		t.Error(diff)
	}
}
