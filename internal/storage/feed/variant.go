package feed

import (
	"slices"
	"strings"
	"unicode"
)

const optionsMark = " - "

// IsVariantOf reports whether a name is a product's with options after it.
func IsVariantOf(name, product string) bool { return strings.HasPrefix(name, product+optionsMark) }

// options are what tells a variant from its siblings, such as Red and XL.
func (r *Row) options() (options []string) {
	isChosen := r.table.columns[variant].isChosen || r.replaced[variant] != nil
	for header, cell := range r.cells(variant) {
		r.refuseCell(header, cell, cell.Flaw())
		if cell.IsDate() {
			r.refuseCell(header, cell, "was turned into a date: "+keepAsText)
		}
		// A column that only says whether the row is a variant names no option.
		isFlag := slices.Contains([]string{"true", "false", "yes", "no"}, strings.ToLower(cell.Text))
		if cell.Text != "" && cell.Text != "Default Title" && (!isFlag || isChosen) {
			options = append(options, cell.Words())
		}
	}
	// A variant's name may stand beside the values that it is made of.
	if len(options) > 1 && !isChosen && slices.Equal(wordsOf(options[0]), wordsOf(strings.Join(options[1:], " "))) {
		return options[:1]
	}
	return options
}

// withOptions puts the options in the name, or else variants would merge into one good. A name that
// ends in them all stays as it is. That it has them somewhere will not do: "Red and Blue Flag" may come in either.
func withOptions(name string, options []string) string {
	if name == "" || len(options) == 0 {
		return name
	}
	nameWords, optionWords := wordsOf(name), wordsOf(strings.Join(options, " "))
	switch spare := len(nameWords) - len(optionWords); {
	case len(optionWords) > 0 && spare >= 0 && slices.Equal(slices.Sorted(slices.Values(nameWords[spare:])), slices.Sorted(slices.Values(optionWords))):
		return name
	case spare < 0 && len(nameWords) > 0 && slices.Equal(nameWords, optionWords[:len(nameWords)]):
		return strings.Join(options, ", ")
	}
	return name + optionsMark + strings.Join(options, ", ")
}

// wordsOf keeps signs, which may be all that tells S10+ from S10.
func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",/()-–", r) })
}
