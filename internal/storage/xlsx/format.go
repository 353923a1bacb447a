package xlsx

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// format is a number format, such as #,##0.00 "€";[Red]-#,##0.00 "€".
type format struct {
	// sections are for positive numbers, negative ones and zero, unless they have conditions.
	sections []section
	// text is for cells that hold text. It may have no tokens.
	text section
	// currency is the first that a section names.
	currency string
}

type section struct {
	tokens   []token
	currency string
	// operator is empty unless the section has a condition, such as [<=99999].
	operator string
	operand  float64

	isDate bool
	digits digitLayout
}

type token struct {
	kind tokenKind
	text string
}

type tokenKind uint8

const (
	literal     tokenKind = iota
	declared              // the sign in [$€-407]
	placeholder           // 0, # or ?
	symbol                // one of . , % / @ or an exponent
	general
	datePart // in lower case, such as yyyy, [h] or am/pm
)

var (
	// Each match is one token. The last choice takes whatever the others leave.
	formatToken = regexp.MustCompile(`(?is)"[^"]*"?|\[[^\]]*\]?|[\\_*].|general|am/pm|a/p|e[-+]|y+|m+|d+|h+|s+|.`)
	condition   = regexp.MustCompile(`^(<=|>=|<>|<|>|=) *(-?[\d.]+)$`)
	elapsedTime = regexp.MustCompile(`^\[(h+|m+|s+)\]$`)
)

func parseFormat(code string, currencyIn func(text string, isDeclared bool) string) *format {
	sections := []section{{}}
	for _, text := range formatToken.FindAllString(code, -1) {
		if text == ";" {
			sections = append(sections, section{})
		} else {
			sections[len(sections)-1].add(text)
		}
	}
	f := &format{}
	for _, s := range sections[:min(len(sections), 4)] {
		if s.has(symbol, "@") {
			f.text = s
			continue
		}
		s.settle(currencyIn)
		f.sections, f.currency = append(f.sections, s), cmp.Or(f.currency, s.currency)
	}
	return f
}

func (s *section) add(text string) {
	t, lower := token{literal, text}, strings.ToLower(text)
	switch first := text[0]; {
	case first == '"':
		t.text = strings.Trim(text, `"`)
	case first == '\\':
		t.text = text[1:]
	case first == '_' || first == '*':
		return // they only align the cell
	case strings.HasPrefix(text, "[$"):
		t.kind = declared
		t.text, _, _ = strings.Cut(strings.TrimSuffix(text[2:], "]"), "-")
	case elapsedTime.MatchString(lower), strings.ContainsAny(lower[:1], "ymdhs"), lower == "am/pm", lower == "a/p":
		t = token{datePart, lower}
	case first == '[':
		if parts := condition.FindStringSubmatch(strings.Trim(text, "[]")); parts != nil {
			s.operator = parts[1]
			s.operand, _ = strconv.ParseFloat(parts[2], 64) // a malformed one compares with zero
		}
		return
	case lower == "general":
		t.kind = general
	case strings.ContainsAny(text, "0#?"):
		t.kind = placeholder
	case strings.ContainsAny(text, ".,%/@"), lower == "e+", lower == "e-":
		t = token{symbol, lower[:1]}
	}
	if t.kind == datePart {
		t.text = text // it may yet turn out to be a letter
	}
	if t.text != "" {
		s.tokens = append(s.tokens, t)
	}
}

func (s *section) has(kind tokenKind, text string) bool {
	return slices.ContainsFunc(s.tokens, func(t token) bool { return t.kind == kind && (text == "" || t.text == text) })
}

// settle works out what the section is for, once it has all its tokens.
func (s *section) settle(currencyIn func(text string, isDeclared bool) string) {
	// Scripts write formats such as 0.00 USD with no quotes. A time has digits only after its seconds.
	hasDigits := false
	for i, t := range s.tokens {
		isOfSeconds := i > 1 && s.tokens[i-1].text == "." && s.tokens[i-2].kind == datePart && strings.ContainsAny(s.tokens[i-2].text, "sS")
		if hasDigits = t.kind == placeholder && !isOfSeconds || t.kind == general; t.kind == placeholder || hasDigits {
			break
		}
	}
	var words strings.Builder
	for i := range s.tokens {
		t := &s.tokens[i]
		switch {
		case t.kind == datePart && hasDigits:
			t.kind = literal
		case t.kind == datePart:
			t.text, s.isDate = strings.ToLower(t.text), true
		case t.kind == declared:
			s.currency = cmp.Or(s.currency, currencyIn(strings.TrimSpace(t.text), true))
		}
		if t.kind == literal {
			words.WriteString(t.text)
		} else {
			words.WriteByte(' ')
		}
	}
	if s.isDate {
		s.currency = ""
		return
	}
	for _, word := range strings.FieldsFunc(words.String(), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("+-()/,", r) }) {
		s.currency = cmp.Or(s.currency, currencyIn(word, false))
	}
	s.digits = newDigitLayout(s)
}

// sectionFor is nil if the format has none for the number.
func (f *format) sectionFor(value float64) *section {
	for i := range f.sections {
		s, isLast := &f.sections[i], i == len(f.sections)-1
		holds := isLast || i == 0 && (value > 0 || value == 0 && len(f.sections) == 2) || i == 1 && value < 0 || i == 2
		if s.operator != "" {
			holds = strings.ContainsRune(s.operator, rune("<=>"[cmp.Compare(value, s.operand)+1]))
		}
		if holds {
			return s
		}
	}
	return nil
}

// around puts the text where the section has a place for it, with the section's literal text on either side.
func (s *section) around(text string) string {
	var shown strings.Builder
	isPlaced := false
	for _, t := range s.tokens {
		switch isPlace := t.kind == general || t == (token{symbol, "@"}); {
		case !isPlace:
			shown.WriteString(t.text)
		case !isPlaced:
			shown.WriteString(text)
			isPlaced = true
		}
	}
	return strings.TrimSpace(shown.String())
}
