package collection

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/typesense/typesense-go/v3/typesense/api"
)

// Schema is a layout as one collection declares it.
type Schema struct {
	*Layout
	Fields [Roles]Field
	// UpdatedAt is the owner's timestamp. It has no name unless it is mapped.
	UpdatedAt Field
	Documents int64
	// Generation tells this collection from another that had its name, or that its alias pointed to.
	Generation string
	// HasVectors says that documents hold embeddings, which are too large to read for nothing.
	HasVectors bool
	// flat holds the declared names whose dots are part of the key.
	flat map[string]bool
	// declared are the fields whose types are known, and detectedText those that become text or a list
	// of text with their first value.
	declared     []Field
	detectedText []string
}

// Field is how a collection stores and indexes one role. An undeclared field is only stored.
type Field struct {
	Name     string
	Type     string // without [], and empty where undeclared
	IsList   bool
	Required bool
	Indexed  bool
	Facet    bool
	Sortable bool
	// Separators split tokens, as spaces do. Symbols are kept in tokens. Other punctuation is dropped.
	Separators, Symbols string
}

// Schema reads the layout's fields from the description of a collection.
func (l *Layout) Schema(description *api.CollectionResponse) *Schema {
	s := &Schema{Layout: l, UpdatedAt: Field{Name: l.updatedAt}, Generation: description.Name, flat: map[string]bool{}}
	if description.CreatedAt != nil {
		s.Generation += "@" + strconv.FormatInt(*description.CreatedAt, 10)
	}
	if description.NumDocuments != nil {
		s.Documents = *description.NumDocuments
	}
	for role := range Roles {
		s.Fields[role].Name = l.names[role]
	}
	for _, declared := range description.Fields {
		s.HasVectors = s.HasVectors || declared.NumDim != nil || declared.Embed != nil
		s.flat[declared.Name] = !isSet(description.EnableNestedFields)
		if declared.Type == "string*" {
			s.detectedText = append(s.detectedText, declared.Name)
		}
		if declared.Type == "auto" || declared.Type == "string*" {
			continue // the type that was detected has an entry of its own
		}
		kind, isList := strings.CutSuffix(declared.Type, "[]")
		field := Field{
			Name: declared.Name, Type: kind, IsList: isList, Required: !isSet(declared.Optional),
			Indexed: declared.Index == nil || *declared.Index, Facet: isSet(declared.Facet), Sortable: isSet(declared.Sort),
			Separators: characters(declared.TokenSeparators, description.TokenSeparators),
			Symbols:    characters(declared.SymbolsToIndex, description.SymbolsToIndex),
		}
		s.declared = append(s.declared, field)
		for role := range Roles {
			if l.names[role] == declared.Name {
				s.Fields[role] = field
			}
		}
		if l.updatedAt == declared.Name {
			s.UpdatedAt = field
		}
	}
	return s
}

func isSet(flag *bool) bool { return flag != nil && *flag }

// characters are the field's own if it has any, else the collection's.
func characters(field, collection *[]string) string {
	for _, list := range []*[]string{field, collection} {
		if list != nil && len(*list) > 0 {
			return strings.Join(*list, "")
		}
	}
	return ""
}

// Selection names the fields worth reading, or none where it is cheaper to read them all.
func (s *Schema) Selection() []string {
	if !s.HasVectors {
		return nil
	}
	fields := slices.Concat(s.names[:], s.written, s.conditionFields())
	if s.updatedAt != "" {
		fields = append(fields, s.updatedAt)
	}
	return fields
}

// FollowsUpdates reports whether documents can be filtered and sorted by the owner's timestamp.
// Typesense's floats are too coarse for one.
func (s *Schema) FollowsUpdates() bool {
	f := &s.UpdatedAt
	return (f.Type == "int32" || f.Type == "int64") && f.Indexed && f.Sortable && !f.IsList
}

// IsText reports whether the field can be searched by its tokens.
func (f *Field) IsText() bool {
	return f.Indexed && f.Type == "string"
}

// IsNumber reports whether the field is declared to hold numbers.
func (f *Field) IsNumber() bool {
	return f.Type == "int32" || f.Type == "int64" || f.Type == "float"
}

// safeSymbols have no meaning in a query or a quoted filter value, but for a leading hyphen.
const safeSymbols = "-_./+#%@'$&"

// Tokens is text as the field indexes it, with a space between tokens. It holds nothing that Typesense
// could read as syntax, and is empty if the text has no letter or digit. Characters outside ASCII stay,
// for the server to fold as it folded the stored text.
func (f *Field) Tokens(text string) string {
	var tokens strings.Builder
	hasSubstance, atBreak := false, false
	for _, r := range text {
		isAlphanumeric := unicode.IsLetter(r) || unicode.IsNumber(r)
		isSymbol := strings.ContainsRune(f.Symbols, r)
		switch {
		case r == utf8.RuneError:
		case isAlphanumeric, r >= utf8.RuneSelf && unicode.IsPrint(r), isSymbol && strings.ContainsRune(safeSymbols, r):
			if atBreak && tokens.Len() > 0 {
				tokens.WriteByte(' ')
			}
			if r < utf8.RuneSelf {
				r = unicode.ToLower(r)
			}
			tokens.WriteRune(r)
			hasSubstance, atBreak = hasSubstance || isAlphanumeric, false
		case unicode.IsSpace(r), !isSymbol && strings.ContainsRune(f.Separators, r):
			atBreak = true
		}
	}
	if !hasSubstance {
		return ""
	}
	return tokens.String()
}

// Joiners lists what may stand between two parts of a stored code and still show in its tokens.
func (f *Field) Joiners() []string {
	var joiners []string
	if f.Separators != "" {
		joiners = append(joiners, " ")
	}
	for _, symbol := range "-_./" {
		if strings.ContainsRune(f.Symbols, symbol) {
			joiners = append(joiners, string(symbol))
		}
	}
	return joiners
}
