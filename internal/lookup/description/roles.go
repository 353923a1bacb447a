package description

import "strings"

// role is the part that a word plays in a line or a name. It is zero for a plain word.
type role uint8

const (
	// generic words say nothing of which good is meant: they join other words, or name a container.
	generic role = iota + 1
	// remark words tell goods apart, but buyers also add them to a line with no such meaning.
	remark
	// decisive words make another good, so a line must not have one that the name lacks.
	decisive
)

var roles = byWord(map[role]string{
	generic: `a an and the of for with in on by to or per one please pls some our your usual same item items product misc qty
		de del la le les el los las du des et en con y und mit der die das von fur van het di da
		each ea case cases cs pack packs pk package pkg box boxes bx bag bags bottle bottles btl btls carton ctn pail pails
		piece pieces pc pcs ct count unit units jar jars can cans tub tubs pouch pouches container size percent`,
	remark:   "new promo sale special retail regular reg standard std fresh imported brand asap urgent rush thanks more again last time week",
	decisive: "without non diet decaf zero unsalted unsweetened sans ohne senza",
})

func byWord(lists map[role]string) map[string]role {
	all := map[string]role{}
	for r, list := range lists {
		for word := range strings.FieldsSeq(list) {
			all[word] = r
		}
	}
	return all
}

// negates reports whether a word of a name reverses the next, as in "without salt".
func negates(word string) bool {
	switch word {
	case "without", "non", "sans", "ohne", "sin", "senza":
		return true
	}
	return false
}
