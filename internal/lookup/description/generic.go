package description

import "strings"

// genericWords say nothing of which good is meant: they join other words, or name a container.
var genericWords = setOf(`
	a an and the of for with in on by to or per one please pls some our your usual same item items product misc qty
	de del la le les el los las du des et en con y und mit der die das von fur van het di da
	each ea case cases cs pack packs pk package pkg box boxes bx bag bags bottle bottles btl btls carton ctn pail pails
	piece pieces pc pcs ct count unit units jar jars can cans tub tubs pouch pouches container size percent`)

func isGeneric(word string) bool { return genericWords[word] }

func setOf(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

// shorthand is what the trade writes alike, and that no rule of shortening gives.
var shorthand = [][]string{
	{"xl", "xlg", "extra large", "x large"}, {"xs", "extra small", "x small"}, {"extra", "xtra", "xtr", "ex"},
	{"light", "lite"}, {"night", "nite"}, {"and", "n"}, {"without", "wo"}, {"number", "no", "nr"},
	{"barbecue", "barbeque", "bbq"}, {"christmas", "xmas"}, {"ounce", "oz"}, {"pound", "lb"},
}
