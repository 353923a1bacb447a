package doctor

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/internal/storage/collection"
)

// survey is what the sampled documents hold.
type survey struct {
	held       [collection.Roles]bool
	passed     map[string]bool
	badPrices  map[collection.Role]string
	unassigned []string // the names of the fields that onepart does not read

	hasSeveralSKUs bool
	// badCount is a units_per_case that is neither a count, blank nor zero.
	badCount string
}

func (t *typesenseCheck) survey() *survey {
	s := &survey{passed: map[string]bool{}, badPrices: map[collection.Role]string{}}
	names := map[string]bool{}
	for _, raw := range t.sample {
		document := t.schema.Read(raw)
		for role := range collection.Roles {
			s.held[role] = s.held[role] || document.Values[role].Exists() && document.Values[role].Raw != `""`
		}
		for _, role := range []collection.Role{collection.ListPrice, collection.Price1} {
			if _, ok := document.Price(role); !ok {
				s.badPrices[role] = document.Values[role].Raw
			}
		}
		if count := document.Values[collection.UnitsPerCase]; document.UnitsPerCase() == 0 && strings.Trim(count.String(), "0. []") != "" {
			s.badCount = count.Raw
		}
		s.hasSeveralSKUs = s.hasSeveralSKUs || len(document.Values[collection.SKU].Array()) > 1
		for name := range document.Extra {
			s.passed[name] = true
		}
		addNames(names, "", raw)
	}
	delete(names, "id")
	for role := range collection.Roles {
		delete(names, t.schema.Name(role))
	}
	s.unassigned = slices.Sorted(maps.Keys(names))
	return s
}

func addNames(names map[string]bool, prefix string, object gjson.Result) {
	for key, value := range object.ForEach {
		if value.IsObject() {
			addNames(names, prefix+key.Str+".", value)
		} else {
			names[prefix+key.Str] = true
		}
	}
}

// mappingAdvice offers the fields that might play the role.
func (s *survey) mappingAdvice(role collection.Role) string {
	const shown = 20
	advice := fmt.Sprintf("If the collection has it under another name, set typesense.fields.%s.", role)
	if len(s.unassigned) > 0 {
		advice += " Its other fields: " + strings.Join(s.unassigned[:min(shown, len(s.unassigned))], ", ")
	}
	return advice
}

// lossWithout says what is lost with a field that a collection ought to have.
func lossWithout(role collection.Role) (loss string, isFault bool) {
	switch role {
	case collection.Connection:
		return "customers cannot be kept apart", true
	case collection.ID:
		return "no part can be looked up or linked by its id", true
	case collection.Name:
		return "no search can run", true
	case collection.SKU:
		return "nothing is found by its SKU", false
	case collection.UPC:
		return "nothing is found by its UPC", false
	case collection.UPCCase:
		return "nothing is found by its case UPC", false
	case collection.Unit:
		return "a case and a single of the same name could merge", false
	case collection.ListPrice:
		return "no part has a price", false
	case collection.Deleted:
		return "every document counts as live", false
	}
	return "", false
}

func (t *typesenseCheck) checkFields() {
	if t.schema.Documents == 0 && !t.schema.Fields[collection.Connection].Indexed {
		t.Warn("fields", "cannot be checked before the collection has a document", "Run onepart doctor again once it has.")
		return
	}
	s, before := t.survey(), len(t.Checks)
	for role := range collection.Roles {
		t.checkField(s, role)
	}
	if t.schema.UpdatedAt.Name != "" {
		t.checkUpdatedAt(t.schema.UpdatedAt.Name)
	}
	for _, name := range t.settings.PassThrough {
		if obstacle, isUnreadable := t.obstacleTo(name); isUnreadable {
			t.Warn("field "+name, obstacle.detail+", so it is never passed through", obstacle.advice)
		} else if !s.passed[name] && len(t.sample) > 0 {
			t.Warn("field "+name, "is in pass_through, but in none of the documents read", "Check its spelling.")
		}
	}
	for _, name := range t.settings.SearchFields {
		t.checkSearchField(name)
	}
	for _, name := range t.settings.PriceFields {
		t.checkPriceField(name)
	}
	t.checkConditions(t.settings.ExtraFields().Connections)
	if len(t.Checks) == before {
		t.Pass("fields", "are all there")
	}
}

func (t *typesenseCheck) checkUpdatedAt(name string) {
	if obstacle, isUnreadable := t.obstacleTo(name); isUnreadable {
		t.Fail("field "+name, obstacle.detail+", so updates may wait for a scan", obstacle.advice)
	} else if !t.schema.FollowsUpdates() {
		t.Fail("field "+name, "is mapped as updated_at, but is no indexed and sortable int32 or int64, so updates wait for a scan",
			"Ask the collection's owner to add it to the schema as an int64, in Unix seconds or milliseconds.")
	}
}

func (t *typesenseCheck) checkField(s *survey, role collection.Role) {
	field := &t.schema.Fields[role]
	subject := "field " + field.Name
	loss, isFault := lossWithout(role)
	isMapped := field.Name != role.String()
	isSearched := role <= collection.UPCCase && field.Name != "id"
	isAbsent := !s.held[role] && field.Type == "" && field.Name != "id"
	const indexAdvice = "Ask the collection's owner to add it to the schema, as an indexed string."

	switch obstacle, isUnreadable := t.obstacleTo(field.Name); {
	case isUnreadable && loss != "":
		t.Fail(subject, obstacle.detail+", so "+loss, obstacle.advice)
	case isUnreadable && role == collection.Price1:
		t.Fail(subject, obstacle.detail+", so no part has that price", obstacle.advice)
	case isUnreadable:
		t.Warn(subject, obstacle.detail+", so it is empty in every record", obstacle.advice)
	case isAbsent && (isFault || isMapped && len(t.sample) > 0 && loss != ""):
		t.Fail(subject, "is missing, so "+loss, s.mappingAdvice(role))
	case isAbsent && isMapped && len(t.sample) > 0:
		t.Warn(subject, "is in typesense.fields, but in none of the documents read", s.mappingAdvice(role))
	case isAbsent && loss != "" && (role != collection.ListPrice || !s.held[collection.Price1]):
		t.Warn(subject, "is missing, so "+loss, s.mappingAdvice(role))
	case isAbsent:
	case isSearched && !field.IsText() && (role == collection.Name || !field.Indexed || !field.IsNumber()):
		t.Fail(subject, "is stored but cannot be searched, so "+loss, indexAdvice)
	case role == collection.Connection && field.IsList:
		t.Fail(subject, "is a list, and onepart only returns a document that names one connection", "Store one document for each connection.")
	case s.badPrices[role] != "":
		t.Warn(subject, fmt.Sprintf("holds %.40s, which is no plain number, so that record has no price", s.badPrices[role]),
			"Have the pipeline write prices as numbers, or as text such as 18.50.")
	case role == collection.UnitsPerCase && s.badCount != "":
		t.Warn(subject, fmt.Sprintf("holds %.40s, which is no whole number above zero, so that record has no units per case", s.badCount),
			"Have the pipeline write how many eaches a case holds, such as 6, or nothing.")
	case role == collection.Name && !strings.Contains(field.Separators, "-"):
		t.Warn(subject, `is not split at hyphens, so with the merge off "puree" alone may not find "Kraut-Puree"`,
			t.separatorsAdvice(`token_separators ["-", "/"] on this field alone`))
	case role == collection.SKU && s.hasSeveralSKUs:
		t.Warn(subject, "is a list, of which only the first item counts", "Have the pipeline put first the SKU that the good is sold under.")
	case role == collection.SKU && len(field.Joiners()) > 0:
		t.Warn(subject, "is split at or indexed with punctuation, so a SKU with many separators may only be found as it is stored",
			t.separatorsAdvice("token_separators and symbols_to_index on the name alone"))
	case (role == collection.Pack || role == collection.Description) && !field.IsText():
		t.Warn(subject, "is stored but not indexed, so its words find nothing", indexAdvice)
	}
}

func (t *typesenseCheck) separatorsAdvice(setting string) string {
	if t.isBefore28 {
		return "If that matters, upgrade Typesense to 28 or later, which allows " + setting + "."
	}
	return "If that matters, ask the collection's owner for " + setting + "."
}
