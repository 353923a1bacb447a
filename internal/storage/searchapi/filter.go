package searchapi

import (
	"errors"
	"iter"
	"slices"
	"strings"
)

// Filter is a filter_by as a tree. Its clauses stay text, for Typesense to evaluate.
type Filter struct {
	// Clause is set on a leaf, such as "brand:=[`Acme`]".
	Clause string
	// Operator is "&&" or "||" on any other node.
	Operator    string
	Left, Right *Filter
}

// maxFilterParts bounds the depth of a tree. Typesense takes 100 unless it is told otherwise.
const maxFilterParts = 2000

var errFilterSyntax = errors.New("the filter could not be read")

// ParseFilter returns nil for a blank filter. As in Typesense, && and || bind alike, from the left.
func ParseFilter(text string) (*Filter, error) {
	p := filterParser{rest: strings.TrimSpace(text)}
	if p.rest == "" {
		return nil, nil
	}
	filter := p.sequence()
	if filter == nil || p.rest != "" {
		return nil, errFilterSyntax
	}
	return filter, nil
}

type filterParser struct {
	rest  string
	parts int
}

func (p *filterParser) skip(token string) bool {
	rest, found := strings.CutPrefix(p.rest, token)
	p.rest = strings.TrimSpace(rest)
	return found
}

func (p *filterParser) sequence() *Filter {
	left := p.operand()
	for left != nil {
		operator := p.rest[:min(2, len(p.rest))]
		if !p.skip("&&") && !p.skip("||") {
			break
		}
		right := p.operand()
		if right == nil {
			return nil
		}
		left = &Filter{Operator: operator, Left: left, Right: right}
	}
	return left
}

func (p *filterParser) operand() *Filter {
	if p.parts++; p.parts > maxFilterParts {
		return nil
	}
	if p.skip("(") {
		if inner := p.sequence(); p.skip(")") {
			return inner
		}
		return nil
	}
	end := len(p.rest)
	for i := range outsideBrackets(p.rest, "({", ")}") {
		if rest := p.rest[i:]; rest[0] == ')' || strings.HasPrefix(rest, "&&") || strings.HasPrefix(rest, "||") {
			end = i
			break
		}
	}
	clause := strings.TrimSpace(p.rest[:end])
	p.rest = p.rest[end:]
	if clause == "" {
		return nil
	}
	return &Filter{Clause: clause}
}

// outsideBrackets yields the places in text that are neither quoted nor within brackets.
func outsideBrackets(text, opening, closing string) iter.Seq[int] {
	return func(yield func(int) bool) {
		depth, isQuoted := 0, false
		for i := range len(text) {
			switch c := text[i]; {
			case c == '`':
				isQuoted = !isQuoted
			case isQuoted:
			case strings.IndexByte(opening, c) >= 0:
				depth++
			case depth > 0 && strings.IndexByte(closing, c) >= 0:
				depth--
			case depth == 0 && !yield(i):
				return
			}
		}
	}
}

// String is the filter as Typesense reads it.
func (f *Filter) String() string {
	if f.Clause != "" {
		return f.Clause
	}
	return "(" + f.Left.String() + " " + f.Operator + " " + f.Right.String() + ")"
}

// Conjuncts lists the parts that must all hold.
func (f *Filter) Conjuncts() []*Filter {
	switch {
	case f == nil:
		return nil
	case f.Operator == "&&":
		return append(f.Left.Conjuncts(), f.Right.Conjuncts()...)
	}
	return []*Filter{f}
}

// Clauses lists the leaves.
func (f *Filter) Clauses() []*Filter {
	switch {
	case f == nil:
		return nil
	case f.Clause != "":
		return []*Filter{f}
	}
	return append(f.Left.Clauses(), f.Right.Clauses()...)
}

// Field is the field that a leaf tests, or the object whose fields it tests.
func (f *Filter) Field() string {
	field, _, _ := strings.Cut(f.Clause, ":")
	field, _, _ = strings.Cut(field, ".{")
	return strings.TrimSpace(field)
}

func (f *Filter) test() string {
	_, test, _ := strings.Cut(f.Clause, ":")
	return strings.TrimSpace(test)
}

// IsJoin reports whether a leaf tests another collection.
func (f *Filter) IsJoin() bool {
	return strings.HasPrefix(strings.TrimPrefix(f.Clause, "!"), "$")
}

// IsNegated reports whether a leaf passes the documents that lack its values.
func (f *Filter) IsNegated() bool {
	return strings.HasPrefix(f.test(), "!")
}

// Value is the one value that a leaf asks for. It reports false for any other test.
func (f *Filter) Value() (string, bool) {
	value := strings.TrimSpace(strings.TrimPrefix(f.test(), "="))
	if strings.HasPrefix(value, "[") {
		value = strings.Trim(value, "[] ")
	}
	value = strings.Trim(value, "`")
	return value, value != "" && !strings.ContainsAny(value, "!<>*,`") && !strings.Contains(value, "..")
}

// And joins the filters that are not empty.
func And(filters ...string) string {
	filters = slices.DeleteFunc(slices.Clone(filters), func(filter string) bool { return filter == "" })
	if len(filters) < 2 {
		return strings.Join(filters, "")
	}
	return "(" + strings.Join(filters, ") && (") + ")"
}

// Join is the filter that holds where all of these do.
func Join(conjuncts []*Filter) string {
	texts := make([]string, len(conjuncts))
	for i, conjunct := range conjuncts {
		texts[i] = conjunct.String()
	}
	return strings.Join(texts, " && ")
}

// CanFilter reports whether IDs can name the document.
func CanFilter(id string) bool {
	return id != "*" && id == strings.TrimSpace(id) && !strings.ContainsAny(id, "`\\")
}

// CanList reports whether pinned_hits and hidden_hits can name the document.
func CanList(id string) bool {
	return id == strings.TrimSpace(id) && !strings.Contains(id, ",")
}

// IDs is the filter that passes these documents, each of which must meet CanFilter.
func IDs(ids []string) string {
	if len(ids) == 0 {
		return "id:[`no document has this id`]"
	}
	return "id:[`" + strings.Join(ids, "`,`") + "`]"
}

// NotIDs is the opposite of IDs. It is empty for none.
func NotIDs(ids []string) string {
	if len(ids) == 0 {
		return ""
	}
	return "id:!=" + strings.TrimPrefix(IDs(ids), "id:")
}
