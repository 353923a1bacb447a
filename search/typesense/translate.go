package typesense

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/ground/text/words"
	"github.com/onepart/onepart/internal/storage/collection"
	"github.com/onepart/onepart/internal/storage/searchapi"
)

// How many tokens a prefix may expand to. These never depend on the limit, or the order of hits would.
const (
	codeCandidates = 1000
	wordCandidates = 10_000
	// A filter expands a prefix over every connection and shows no sign of a cut, so it is given no bound.
	filterCandidates = 100_000_000
)

// translator turns one connection's queries into Typesense searches.
type translator struct {
	schema *collection.Schema
	// scope is the filter on the connection.
	scope string
	// skipsFoldable says that the server has refused a value for being empty once folded.
	skipsFoldable bool
	expansions    expansions
}

// plan is a query as one Typesense search.
type plan struct {
	// params is nil for a query that nothing can match.
	params collection.Params
	// cutAt is the number of hits from which a prefix may have been cut short, or zero.
	cutAt int
	// isCut says that a prefix has been cut short already.
	isCut           bool
	hasFilterPrefix bool
	// words are the tokens of a search by words.
	words string
}

func (t translator) translate(query *domain.Query) (plan, error) {
	switch {
	case t.scope == "":
		return plan{}, nil
	case !query.Codes.IsZero():
		return t.byCodes(&query.Codes)
	case len(query.Words) == 0 && len(query.Terms) == 0:
		return t.listing(), nil
	case !t.schema.Fields[collection.Name].IsText():
		return plan{}, t.errUnindexed(collection.Name)
	case len(query.Words) > 0:
		return t.byWords(query.Words, query.NoTypos), nil
	}
	return t.byFilter(t.termFilter(query.Terms)), nil
}

func (t translator) errUnindexed(role collection.Role) error {
	return fmt.Errorf("the Typesense collection cannot search %q; onepart doctor says what to do", t.schema.Name(role))
}

func (t translator) listing() plan {
	return plan{params: searchapi.Uncurated(collection.Params{"q": "*", "filter_by": t.scope})}
}

// byFilter puts the connection last: Typesense skips it, and its cost, when nothing passes the rest.
func (t translator) byFilter(filter string) plan {
	if filter == "" {
		return plan{}
	}
	p := t.listing()
	p.params["filter_by"] = filter + " && " + t.scope
	if !isASCII(filter) {
		// It also skips over an error in the first part, such as a value that it folds to nothing.
		p.params["filter_by"] = t.scope + " && " + filter
	}
	p.hasFilterPrefix = strings.Contains(filter, "*`")
	if p.hasFilterPrefix {
		p.params["max_filter_by_candidates"] = strconv.Itoa(filterCandidates)
	}
	return p
}

func (t translator) byCodes(codes *domain.Codes) (plan, error) {
	if token, roles := t.lonePrefix(codes); token != "" && len(codes.IDs)+len(codes.SKUs)+len(codes.Barcodes) == 0 {
		// A document holds at most one of the tokens in each field, as a rule, or a few in a list.
		candidates := codeCandidates
		if slices.ContainsFunc(roles, func(role collection.Role) bool { return t.schema.Fields[role].IsList }) {
			candidates = wordCandidates
		}
		p := t.byTokens(token, roles, candidates)
		p.params["num_typos"], p.cutAt = "0", codeCandidates/len(roles)
		return p, nil
	}
	filter := t.codeFilter(codes)
	if id := &t.schema.Fields[collection.ID]; len(codes.IDs) > 0 && id.Name != "id" {
		if !id.Indexed && filter == "" {
			return plan{}, t.errUnindexed(collection.ID)
		}
	}
	return t.byFilter(filter), nil
}

// lonePrefix returns the token that all of the prefixes come to, if there is one, and the fields to find
// it in. Such a prefix goes as q, which expands it within the connection and to a bounded cost.
func (t translator) lonePrefix(codes *domain.Codes) (token string, roles []collection.Role) {
	for role, prefixes := range [...][]string{
		collection.SKU: codes.SKUPrefixes, collection.UPC: codes.BarcodePrefixes, collection.UPCCase: codes.BarcodePrefixes,
	} {
		field := &t.schema.Fields[role]
		if len(prefixes) == 0 || !field.Indexed {
			continue
		}
		if !field.IsText() || len(field.Joiners()) > 0 {
			return "", nil
		}
		for _, prefix := range prefixes {
			own := field.Tokens(prefix)
			if !isPlainToken(own) || token != "" && token != own {
				return "", nil
			}
			token = own
		}
		roles = append(roles, collection.Role(role))
	}
	return token, roles
}

func isPlainToken(tokens string) bool {
	return tokens != "" && !strings.ContainsFunc(tokens, func(r rune) bool { return !isASCIIAlphanumeric(r) })
}

func (t translator) byWords(typedWords []string, noTypos bool) plan {
	name := &t.schema.Fields[collection.Name]
	typed := strings.Join(typedWords, " ")
	var tokens []string
	for token := range strings.FieldsSeq(name.Tokens(typed)) {
		// A leading hyphen would exclude the word.
		if token = strings.TrimLeft(token, "-"); joined(token) != "" {
			tokens = append(tokens, token)
		}
	}
	if len(tokens) == 0 {
		return plan{}
	}
	q := strings.Join(tokens, " ")
	p := t.byTokens(q, t.textRoles(), wordCandidates)
	p.words = q
	if searched := t.schema.SearchFields(); len(searched) > 0 {
		searchAfterName(p.params, searched)
	}
	p.params["enable_typos_for_numerical_tokens"] = "false"
	if noTypos || !slices.ContainsFunc(tokens, func(token string) bool { return !words.HasDigit(token) }) {
		p.params["num_typos"] = "0"
	}
	if !strings.Contains(name.Separators, "-") && len(strings.FieldsFunc(typed, isSeparator)) > 1 {
		// Here "Kraut-Puree" is one token. This finds it by "kraut puree", and the other way round.
		p.params["split_join_tokens"] = "fallback"
	}
	if plain := (collection.Field{}); plain.Tokens(q) != q && isASCII(q) {
		// Typesense would drop from q the symbols that only this field indexes.
		p.params["pre_segmented_query"] = "true"
	}
	// No language has so many words that start with the same three letters.
	if last := tokens[len(tokens)-1]; len(last) < 3 || words.HasDigit(last) {
		p.cutAt = wordCandidates
	}
	return p
}

// searchAfterName adds fields to a search by words, to rank between the name and the rest.
func searchAfterName(params collection.Params, fields []string) {
	var names []string
	for _, name := range slices.Insert(strings.Split(params["query_by"], ","), 1, fields...) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	params["query_by"], params["text_match_type"] = strings.Join(names, ","), "max_weight"
}

// byTokens searches for all of the tokens, the last as a prefix, without the owner's synonyms.
func (t translator) byTokens(tokens string, roles []collection.Role, candidates int) plan {
	names := make([]string, 0, len(roles))
	for _, role := range roles {
		if name := t.schema.Name(role); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	params := searchapi.Uncurated(collection.Params{
		"q": tokens, "query_by": strings.Join(names, ","), "filter_by": t.scope, "enable_lazy_filter": "true",
		"max_candidates": strconv.Itoa(candidates), "drop_tokens_threshold": "0", "split_join_tokens": "off",
		"enable_synonyms": "false", "highlight_fields": "none", "enable_highlight_v1": "false",
	})
	if len(names) > 1 && roles[0] == collection.Name {
		params["text_match_type"] = "max_weight" // any match in the name ranks above one in a later field
	}
	return plan{params: params}
}

// textRoles are the name, and the other fields with words that the collection indexes.
func (t translator) textRoles() []collection.Role {
	roles := []collection.Role{collection.Name}
	for _, role := range [...]collection.Role{collection.Pack, collection.Description} {
		if t.schema.Fields[role].IsText() {
			roles = append(roles, role)
		}
	}
	return roles
}
