package ordertext

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// rule matches a token. Its pattern may have a group for the value, and one for the unit after it.
type rule struct {
	kind    kind
	pattern *regexp.Regexp
	// needsUnit spares a slow pattern the text that has no unit in it.
	needsUnit bool
}

func newRule(kind kind, pattern string) rule {
	const boundary = `(?:$|[\s,;:!?()\[\]=@"”…]|\.+(?:$|\s))`
	return rule{kind: kind, pattern: regexp.MustCompile(`^(?i)(` + pattern + `)` + boundary)}
}

func unitRule(kind kind, pattern string) rule {
	r := newRule(kind, pattern)
	r.needsUnit = true
	return r
}

const (
	digits   = `\d+(?:[.,]\d+)*`
	count    = `(?:(?:\d+[ -])?[1-7]/[248]|\d* ?[½¼¾]|` + digits + `)`
	ones     = `(?:one|two|three|four|five|six|seven|eight|nine)`
	spelled  = `(?:(?:twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety)(?:[- ]` + ones + `)?|(?:thir|four|fif|six|seven|eigh|nine)teen|ten|eleven|twelve|` + ones + `)(?: hundred| thousand)?|a (?:hundred|thousand)`
	times    = `[x×*]`
	sign     = `(?:(?:US|CA?|AU?)?\$|[€£¥]|(?:USD|EUR|GBP|CAD|AUD|MXN|CHF|JPY) ?)`
	month    = `(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)`
	numbered = `\.? ?(?:(?:number|num|no|nr|id|code)\b\.?|#)`
	idDigit  = `(?:[a-z][\w./-]*)?\d(?:[\w./-]*\w)?`
	itemWord = `(?:sku|item|part|upc|ean|gtin|barcode|code|p/n|art|article|cat|product)`
)

var (
	container = anyOf(containers)
	measure   = `(?:fl\.? ?oz|` + anyOf(bulkMeasures, sizeMeasures) + `|["”'%#])`
	anyUnit   = anyOf(containers, bulkMeasures, sizeMeasures)
	per       = `(?: ?(?:/|per ) ?(?:(?:1,?0+ ?)?` + anyUnit + `|1,?0+|c|hundred|thousand|cwt)| (?:each|ea|an? ` + anyUnit + `))?`

	// numberRules are tried in order at a digit.
	numberRules = []rule{
		newRule(reference, `\d{1,2}[/.-]\d{1,2}[/.-](?:\d\d|20\d\d)|20\d\d-\d\d-\d\d|\d\d?(?::\d\d){1,2}(?: ?[ap]m)?|\d\d?(?:-\d\d?)? ?[ap]\.?m|\d\d?(?:st|nd|rd|th)|`+
			`\d\d? `+month+`(?: 20\d\d)?|(?:1[-. ])?\d{3}[-. ]\d{3}[-. ]\d{4}(?: ?(?:x|ext\.?) ?\d+)?|`+digits+` (?:minute|min|hour|hr|day|week|month|year)s?`),
		newRule(vague, `\d+ ?(?:-|–|to|or) ?\d+ ?`+times),
		unitRule(vague, `\d+ ?(?:-|–|to|or) ?\d+ ?`+container),
		unitRule(quantity, `(`+count+` dozen) (`+container+`)`),
		unitRule(quantity, `(`+count+`) ?(`+anyUnit+`)\.? of`),
		unitRule(size, `(?:`+digits+` ?[x×/-] ?){0,2}(?:`+count+`)[ -]?`+measure+`|\d+[ -]?(?:pk|pack)|\d+ ?(?:/|per )`+container),
		unitRule(quantity, `(`+count+`)(?: more| ?`+times+`)? ?(`+container+`)(?:\(s\)|\.)?`),
		unitRule(price, `(`+digits+` ?(?:€|USD|EUR|GBP|CAD)`+per+`|\d+\.\d\d ?(?:/|per )`+anyUnit+`)`),
		newRule(size, `\d\d?(?: ?[x×] ?\d\d?){1,2}|\d{1,3}(?:[x×]\d{1,3}){1,2}|\d\d?[/-]\d\d?`),
		newRule(quantity, `(`+count+`) ?`+times),
	}
	// signRules are tried in order at a sign or a bracket.
	signRules = []rule{
		newRule(price, `(?:@ ?)?(`+sign+` ?\.?`+digits+`(?: (?:USD|CAD|AUD))?`+per+`)`),
		newRule(price, `@ ?(\.?`+digits+`(?: ?(?:€|USD|EUR|GBP|CAD))?`+per+`)`),
		newRule(price, `@ ?(\pL+|\?+)`),
		newRule(reference, `\(\d{3}\) ?\d{3}[-. ]\d{4}(?: ?(?:x|ext\.?) ?\d+)?|\+\d[\d ().-]{6,}\d`),
		newRule(quantity, `\((\d{1,4})\)(?: (`+container+`))?`),
		newRule(quantity, `×\s?(`+count+`)(?: ?(`+container+`))?`),
		newRule(quantity, `(`+count+`) ?(`+container+`)`),
		newRule(labelledCode, `# ?(\d[\w./-]+\w|(?-i:[A-Z][A-Z\d_./-]+[A-Z\d]))`),
	}
	// wordRules are tried in order at the words that they may start with.
	wordRules = indexRules(map[string][]rule{
		"qty quantity quan qnty": {newRule(quantity, `(?:qty|quantity|quan|qnty)\.?(?: of)?\s*[:=-]?\s*(`+count+`)(?: ?(`+anyUnit+`))?`)},
		"at price cost usd eur gbp cad aud mxn chf jpy us": {
			newRule(price, `(?:at |price:? |cost:? )?(`+sign+` ?`+digits+per+`)`),
			newRule(price, `(?:at|price:?|cost:?) (\d+[.,]\d\d+`+per+`)`),
		},
		"sku item part upc ean gtin barcode code p art article cat product your vendor supplier our my customer cust": {
			newRule(buyersCode, `(?:our|my|customer|cust\.?) `+itemWord+`(?:`+numbered+`)?:? ?(`+idDigit+`)`),
			newRule(buyersCode, `(?:our|my)`+numbered+`:? ?(`+idDigit+`)`),
			newRule(labelledCode, `(?:(?:your|vendor|supplier) )?(?:`+itemWord+`(?:`+numbered+`:? ?|: ?)|(?:sku|upc|ean|gtin|p/n) )(`+idDigit+`|(?-i:[A-Z][A-Z._/-]+[A-Z]))`),
			newRule(labelledCode, `(?:your|(?:your |vendor |supplier )?`+itemWord+`)(?:`+numbered+`)? (`+`[a-z\d]?[\w./-]*\d[\w./-]*\w\w|\w\w[\w./-]*\d`+`)`),
		},
		"description desc name item product": {newRule(mark, `(?:description|desc|name|item|product):`)},
		"po p purchase order invoice inv acct account customer cust store ref reference quote job dock door suite ste room page ext net week tel phone fax cell": {
			newRule(reference, `(?:p\.?o\.?|purchase order|inv)(?:`+numbered+`)?(?: is|:|-)? ?[a-z]{0,4}-?\d[\w/-]*|order(?:`+numbered+`:? ?[\w-]+|:? \d{3,}:)|`+
				`(?:invoice|acct|account|customer|cust|store|ref|reference|quote|job|dock|door|suite|ste|room|page|ext|net|week|tel|phone|fax|cell)(?:`+numbered+`:? ?|[.:]? )[a-z]{0,3}-?\d[\w-]*(?: of \d+)?`),
		},
		"jan january feb february mar march apr april may jun june jul july aug august sep sept september oct october nov november dec december": {
			newRule(reference, month+`\.? \d\d?(?:st|nd|rd|th)?(?:,? 20\d\d)?`),
		},
		"a an half couple few several some one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen " +
			"seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety": {
			newRule(vague, `(?:(?:a )?(?:couple|few)(?: of)?|several|some|(?:`+spelled+`) (?:or|to) (?:`+spelled+`))(?: more)?(?: `+container+`)?`),
			newRule(size, `(?:`+spelled+`)[ -](?:pack|gal|gallon|oz|ounce|inch|liter|litre)`),
			newRule(quantity, `((?:`+spelled+`|half an?|a half|a)[ -]dozen) (`+container+`)`),
			newRule(quantity, `(`+spelled+`|half an?|a half|half|an?)(?: more| `+times+`)?[ -](`+container+`)`),
			newRule(quantity, `(`+spelled+`|half an?|an?) (`+anyUnit+`) of`),
			newRule(quantity, `(`+spelled+`) `+times),
			newRule(number, `(`+spelled+`)`),
		},
		"x": {
			newRule(size, `x ?`+digits+` ?`+measure),
			newRule(quantity, `x ?(`+count+`)(?: ?(`+container+`))?`),
		},
	})
)

func indexRules(byWords map[string][]rule) map[string][]rule {
	byWord := map[string][]rule{}
	for words, rules := range byWords {
		for word := range strings.FieldsSeq(words) {
			byWord[word] = append(byWord[word], rules...)
		}
	}
	// Where a word has rules from several entries, a bare label is tried last.
	for _, rules := range byWord {
		slices.SortStableFunc(rules, func(a, b rule) int { return cmp.Compare(min(b.kind, reference), min(a.kind, reference)) })
	}
	return byWord
}
