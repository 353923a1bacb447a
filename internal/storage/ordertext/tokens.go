package ordertext

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

type kind uint8

const (
	word      kind = iota
	mark           // punctuation
	reference      // a date, a time, a phone number, an order's number or the like
	size           // 6/16 oz
	price
	quantity // a number that a unit, an x or a label marks as one
	vague    // "a few", "2-3 cases"
	number   // with nothing to say what it is
	code
	labelledCode
	buyersCode
)

// token is a word, or several that make one thing.
type token struct {
	kind kind
	// text is the token with the space that follows it, so that tokens join into what was written.
	text string
	// value is a quantity's number, a price or a code without its label, or else the token in lower case.
	value string
	unit  string
}

var (
	plainToken = regexp.MustCompile(`^[\pL\pN](?:[\pL\pN\pM_'’&+#/.@-]*[\pL\pN\pM+])?`)
	wholeCount = regexp.MustCompile(`^\d{1,3}(?:,\d{3})+(?:\.\d+)?\b|^\d+,\d\d?\b`)
	// A code such as 1616G, 200BX or X100 is spelled like a size or a quantity.
	codeInDisguise = regexp.MustCompile(`(?:^|[ x×])(?:\d{4,}(?:[A-Z]|[A-LN-Z][A-Z]+)|\d{3,}` + strings.ToUpper(container) + `)$|^X\d{3,}$`)
	// An x that is run into a code, as in 4x1616RG and 1616RGx4, is told from the code's own by its case.
	runOnBefore = regexp.MustCompile(`(^|\s)(\d{1,4})[x×]([A-Z][A-Z\d-]*\d[A-Z\d-]*|\d{3,}[A-Z][A-Z\d-]+|\d{5,})\b`)
	runOnAfter  = regexp.MustCompile(`\b([A-Z\d-]*\d[A-Z\d-]*[A-Z]{2}|\d{5,})[x×](\d{1,4})($|[\s,;.])`)
)

func tokenize(text string) (tokens []token) {
	if strings.ContainsAny(text, "x×") {
		text = runOnAfter.ReplaceAllString(runOnBefore.ReplaceAllString(text, "$1$2 x $3"), "$1 x $2$3")
	}
	for text = strings.TrimSpace(text); text != ""; {
		next := nextToken(text)
		rest := strings.TrimLeftFunc(text[len(next.text):], unicode.IsSpace)
		next.text, text = text[:len(text)-len(rest)], rest
		tokens = append(tokens, next)
	}
	return tokens
}

func nextToken(text string) token {
	// A pattern's time grows with its text, of which a token is only the start.
	const longest = 300
	text = text[:min(len(text), longest)]
	ahead := text[:min(len(text), longest/5)]
	first, width := utf8.DecodeRuneInString(text)
	var rules []rule
	switch {
	case unicode.IsDigit(first):
		rules = numberRules
	case unicode.IsLetter(first):
		rules = wordRules[strings.ToLower(text[:len(text)-len(strings.TrimLeftFunc(text, unicode.IsLetter))])]
	case strings.ContainsRune("@$€£¥(+×#½¼¾", first):
		rules = signRules
	}
	hasUnit := unicode.IsDigit(first) && isUnitNext(ahead)
	for _, rule := range rules {
		if rule.needsUnit && !hasUnit {
			continue
		}
		if found := rule.pattern.FindStringSubmatch(ahead); found != nil && (len(found[1]) < len(ahead) || ahead == text) && (rule.kind != size && rule.kind != quantity || !codeInDisguise.MatchString(found[1])) {
			found = append(found, "", "")
			return token{kind: rule.kind, text: found[1], value: found[2], unit: found[3]}
		}
	}
	var plain string
	if unicode.IsDigit(first) {
		plain = wholeCount.FindString(text)
	}
	if plain == "" {
		plain = plainToken.FindString(text)
	}
	switch {
	case plain == "":
		return token{kind: mark, text: text[:width], value: text[:width]}
	case strings.Contains(plain, "@") || strings.HasPrefix(strings.ToLower(plain), "www."):
		return token{kind: reference, text: plain}
	case strings.Trim(plain, "0123456789.,") == "" && strings.Count(plain, ".") < 2:
		return token{kind: number, text: plain, value: plain}
	case IsCode(plain):
		return token{kind: code, text: plain, value: plain}
	}
	return token{kind: word, text: plain, value: strings.ReplaceAll(strings.ToLower(plain), "’", "'")}
}

var unitLeads = setOf("to or more per fl usd eur gbp cad")

// isUnitNext reports whether the first word after the numbers that a text starts with may be, or lead to, a unit.
func isUnitNext(text string) bool {
	rest := strings.TrimLeft(text, "0123456789.,/-– ×*½¼¾xX")
	letters := rest[:len(rest)-len(strings.TrimLeftFunc(rest, unicode.IsLetter))]
	return UnitOf(letters) != "" || unitLeads[strings.ToLower(letters)] || letters == "" && strings.IndexAny(rest, `"”'%#€`) == 0
}

func joined(tokens []token) string {
	var text strings.Builder
	for _, t := range tokens {
		text.WriteString(t.text)
	}
	return strings.TrimSpace(text.String())
}
