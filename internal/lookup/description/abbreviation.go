package description

const (
	costOfShortening  = 1.2
	costOfCut         = 0.5 // the word's end is left off
	costOfVowel       = 0.15
	costOfFirstVowel  = 1.0
	costOfSoftLetter  = 0.8
	costOfConsonant   = 1.2
	costOfLongGap     = 2.4 // the most for one gap, as in "dept"
	costOfLateVowel   = 0.8 // people who have dropped a letter rarely keep a later vowel
	costOfSoundAlike  = 1.2
	costOfStrayLetter = 4.5
)

// costOfBrevity is for abbreviations of one, two and three letters.
var costOfBrevity = [...]float64{1.8, 0.7, 0.1}

var costOfDropping = func() (costs [256]float64) {
	for i := range costs {
		costs[i] = costOfConsonant
	}
	for letters, cost := range map[string]float64{"aeiouаеиоуыэюя": costOfVowel, "yhь": costOfSoftLetter / 2, "nrlcgw": costOfSoftLetter} {
		for _, letter := range []byte(spell(letters).letters) {
			costs[letter] = cost
		}
	}
	return costs
}()

func isVowel(letter byte) bool { return costOfDropping[letter] == costOfVowel }

func hasVowel(letters string) bool {
	for i := range len(letters) {
		if isVowel(letters[i]) {
			return true
		}
	}
	return false
}

// fromFirstConsonant is what is left for those who drop every vowel, and write "RGNC" for organic.
func (s spelling) fromFirstConsonant() spelling {
	for len(s.letters) > 1 && isVowel(s.letters[0]) {
		s.letters = s.letters[1:]
	}
	return s
}

// mayLackFirstVowel is for a word that has no vowel, or starts as "XTRA" does.
func (s spelling) mayLackFirstVowel() bool {
	return len(s.letters) > 1 && (s.letters[0] == 'x' || !hasVowel(s.letters))
}

// guessWithoutFirstVowel takes a word that starts at its first consonant.
func guessWithoutFirstVowel(written, rest spelling) guess {
	if written.letters[0] != rest.letters[0] || len(written.letters) > len(rest.letters) || len(rest.letters) > longestSpelling {
		return noGuess
	}
	return guessOf(costOfAbbreviating(written.letters, rest.letters, false), len(written.letters)).plus(costOfFirstVowel)
}

// standsFor has the letters that stand in for others in "CHZ", "PKL" and "CHX". addable is the mask
// of the letters that a spelling may have though its word lacks them: those, and a plural's.
var (
	standsFor = [256]byte{'z': 's', 'k': 'c', 'x': 'k'}
	addable   = maskOf("zkxsy")
)

// costOfAbbreviating finds the cheapest way to pick the short form's letters from the word, in order.
// Both start with the same letter.
func costOfAbbreviating(short, word string, mayStray bool) float64 {
	if !mayStray && !canPick(short, word) {
		return never
	}
	a := abbreviation{short: short, word: word, mayStray: mayStray, best: mostSpellingCost + 1}
	start := costOfShortening
	if len(short) <= len(costOfBrevity) {
		start += costOfBrevity[len(short)-1]
	}
	a.extend(1, 1, start, false)
	return a.best
}

// canPick reports whether the word has the letters in order, but for a plural's last.
func canPick(short, word string) bool {
	i := 0
	for j := 0; i < len(short) && j < len(word); j++ {
		if word[j] == short[i] || word[j] == standsFor[short[i]] {
			i++
		}
	}
	return i == len(short) || isPluralEnding(short, i)
}

func isPluralEnding(short string, at int) bool {
	const shortestStem = 3
	return at >= shortestStem && short[at:] == "s"
}

type abbreviation struct {
	short, word string
	mayStray    bool
	best        float64
	steps       int
}

// extend goes on from so many letters of each, which have cost so much.
func (a *abbreviation) extend(i, j int, cost float64, hasDropped bool) {
	const mostSteps = 200
	if a.steps++; cost >= a.best || a.steps > mostSteps {
		return
	}
	if i == len(a.short) {
		a.best = min(a.best, cost+a.costOfDroppingEnd(j))
		return
	}
	letter, gap := a.short[i], 0.0
	for k := j; k < len(a.word); k++ {
		if found := a.word[k]; found == letter || found == standsFor[letter] {
			next := cost + min(gap, costOfLongGap)
			if found != letter {
				next += costOfSoundAlike
			}
			if (hasDropped || k > j) && isVowel(letter) {
				next += costOfLateVowel
			}
			a.extend(i+1, k+1, next, hasDropped || k > j)
		}
		if a.word[k] != a.word[k-1] {
			gap += costOfDropping[a.word[k]]
		}
	}
	if isPluralEnding(a.short, i) {
		a.extend(i+1, j, cost+2*costOfEnding, hasDropped)
	} else if a.mayStray {
		a.extend(i+1, j, cost+costOfStrayLetter, hasDropped)
	}
}

func (a *abbreviation) costOfDroppingEnd(from int) (cost float64) {
	for k := from; k < len(a.word) && cost < costOfCut; k++ {
		cost += costOfDropping[a.word[k]]
	}
	return min(cost, costOfCut)
}
