package ordertext

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/internal/storage/feed"
)

// Amount is a quantity or a price as it was written.
type Amount struct {
	Value json.Number
	// Unit is what a quantity counts. A price is for Per of it, or for one.
	Unit     string
	Per      json.Number
	Currency string
	// Flaw is a phrase to follow the quoted text. There may be a Value all the same.
	Flaw string
}

// Doubt words the flaw of a quantity, a price or the like as a sentence.
func Doubt(field, text, flaw string) string {
	return fmt.Sprintf("The %s %s %s.", field, feed.Quote(text), flaw)
}

func readNumber(numbers *feed.Numbers, cell feed.Cell) Amount {
	if flaw := cell.Flaw(); flaw != "" {
		return Amount{Flaw: flaw}
	}
	value, currency, flaw := numbers.Read(cell)
	if flaw != "" {
		return Amount{Flaw: flaw}
	}
	return Amount{Value: json.Number(value.String()), Currency: currency}
}

var (
	// The groups are the number, a slash and the unit.
	quantityParts = regexp.MustCompile(`^(?i)(?:[x×]\s*)?([-+]?[\d.,/½¼¾ ]*[\d½¼¾]|[a-z]+(?:[- ][a-z]+)??\b)\s*(?:[x×]|(/)?\s*([a-z]+(?:\(s\))?\.?))?$`)
	fraction      = regexp.MustCompile(`^(?:(\d{1,6})[ -])?([1-7])/([248])$`)
	vulgar        = strings.NewReplacer(" ½", " 1/2", " ¼", " 1/4", " ¾", " 3/4", "½", " 1/2", "¼", " 1/4", "¾", " 3/4")
)

// ReadQuantity reads a cell such as 4, "2 cs", "1 1/2" or "two".
func ReadQuantity(numbers *feed.Numbers, cell feed.Cell) Amount {
	whole := readNumber(numbers, cell)
	if whole.Currency != "" {
		return Amount{Flaw: "is an amount of money"}
	}
	parts := quantityParts.FindStringSubmatch(cell.Words())
	if whole.Flaw == "" || parts == nil || parts[1] == cell.Text && cell.IsDate() {
		return whole
	}
	if value, is := spelledNumber(cell.Text); is {
		return Amount{Value: value}
	}
	amount := readCount(numbers, parts[1])
	switch amount.Unit = UnitOf(parts[3]); {
	case amount.Flaw != "":
	case parts[3] != "" && amount.Unit == "":
		amount.Unit, amount.Flaw = parts[3], "has a unit that is not known"
	case parts[2] != "":
		amount.Flaw = "may be the pack, and not the number ordered"
	}
	return amount
}

// readCount reads a number in digits, in words or as a fraction.
func readCount(numbers *feed.Numbers, text string) Amount {
	if dozens, is := strings.CutSuffix(strings.ToLower(text), "dozen"); is {
		amount := readCount(numbers, strings.TrimRight(dozens, " -"))
		if amount.Value != "" {
			amount.Value = json.Number(decimal.RequireFromString(string(amount.Value)).Mul(decimal.NewFromInt(12)).String())
		}
		return amount
	}
	if value, is := spelledNumber(text); is {
		return Amount{Value: value}
	}
	if parts := fraction.FindStringSubmatch(strings.TrimSpace(vulgar.Replace(text))); parts != nil && parts[2] < parts[3] {
		value := decimal.RequireFromString(parts[2]).Div(decimal.RequireFromString(parts[3])).Add(decimal.RequireFromString("0" + parts[1]))
		return Amount{Value: json.Number(value.String())}
	}
	return readNumber(numbers, feed.Cell{Text: text})
}

var numberWords = func() map[string]int {
	values := map[string]int{}
	for i, word := range strings.Fields("one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen") {
		values[word] = i + 1
	}
	for i, word := range strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety") {
		values[word] = (i + 2) * 10
	}
	return values
}()

// spelledNumber reads "two", "twenty-four", "a hundred" or "half a".
func spelledNumber(text string) (json.Number, bool) {
	words := strings.Fields(strings.ReplaceAll(strings.ToLower(text), "-", " "))
	switch phrase := strings.Join(words, " "); phrase {
	case "half", "half a", "a half", "half an":
		return "0.5", true
	case "":
		return "", false
	}
	value := 0
	for i, word := range words {
		switch next := numberWords[word]; {
		case i == 0 && next > 0, i == 1 && value >= 20 && value%10 == 0 && next > 0 && next < 10:
			value += next
		case i == 0 && (word == "a" || word == "an"):
			value = 1
		case i > 0 && i == len(words)-1 && word == "hundred":
			value *= 100
		case i > 0 && i == len(words)-1 && word == "thousand":
			value *= 1000
		default:
			return "", false
		}
	}
	return json.Number(strconv.Itoa(value)), true
}

// The groups are the price and what it is for.
var priceParts = regexp.MustCompile(`^(?i)@?\s*(.*?\d[^/]*?)(?:\s*(?:/|\bper\b|\ban?\s)\s*(.+)|\s*([a-z]+\.?))?$`)

// ReadPrice reads a cell such as 18, "EUR 21.00", "$18.00/case" or "4.50 per 100".
func ReadPrice(numbers *feed.Numbers, cell feed.Cell) Amount {
	whole := readNumber(numbers, cell)
	if whole.Flaw == "" || cell.IsDate() {
		return whole
	}
	parts := priceParts.FindStringSubmatch(cell.Words())
	if parts == nil || parts[1] == cell.Text {
		return whole
	}
	per, unit, isBasis := ReadBasis(parts[2] + parts[3])
	if _, isCurrency := feed.MarkOf(parts[3]); isCurrency && !isBasis {
		return readNumber(numbers, feed.Cell{Text: parts[1] + " " + parts[3]})
	}
	if !isBasis {
		return whole
	}
	amount := readNumber(numbers, feed.Cell{Text: parts[1]})
	// "18.00 each" is said of cases too, where "3.00/ea" is not.
	if amount.Per, amount.Unit = per, unit; parts[3] != "" && unit == "each" {
		amount.Unit = ""
	}
	return amount
}

var basisParts = regexp.MustCompile(`^(?i)(?:/|per\b)?\s*(1(?:[,. ]?0){0,5})?\s*([a-z]+\.?)?$`)

// ReadBasis reads what a price is for, as in "100", "C", "1,000 ft" or "case". Either result may be empty.
func ReadBasis(text string) (per json.Number, unit string, ok bool) {
	parts := basisParts.FindStringSubmatch(text)
	if parts == nil {
		return "", "", false
	}
	if zeros := strings.Count(parts[1], "0"); zeros > 0 {
		per = json.Number("1" + strings.Repeat("0", zeros))
	}
	switch word := strings.ToLower(parts[2]); {
	case word == "" || word == "unit" || word == "units":
		return per, "", true
	case per != "":
	case word == "c" || word == "hundred" || word == "hu":
		return "100", "", true
	case parts[2] == "M" || word == "thousand" || word == "th" || word == "k":
		return "1000", "", true
	case word == "cwt":
		return "100", "lb", true
	case word == "e":
		return "", "each", true
	}
	return per, UnitOf(parts[2]), UnitOf(parts[2]) != ""
}

var unitWithCount = regexp.MustCompile(`^(?i)(?:(\d{1,4})\s*(?:/|per )\s*([a-z]+)|([a-z]+)\s*(?:[-/(]|of )?\s*(\d{1,4})\)?)$`)

// ReadUnit reads a cell such as "CS", or one that also has the pack, such as "12/cs" or "case of 12".
func ReadUnit(text string) (unit, pack string) {
	if parts := unitWithCount.FindStringSubmatch(text); parts != nil && IsContainer(parts[2]+parts[3]) {
		return UnitOf(parts[2] + parts[3]), parts[1] + parts[4] + " pack"
	}
	return text, ""
}
