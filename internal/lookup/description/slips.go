package description

// guessWithSlips allows typos, and a stray letter in an abbreviation.
func guessWithSlips(written, word spelling) guess {
	const shortest = 4
	a, b := written.letters, word.letters
	strays := written.straysFrom(word)
	if len(a) < shortest || strays > 2 || len(b) > longestSpelling {
		return noGuess
	}
	g := noGuess
	if word.straysFrom(written) <= 2 {
		g = guessMistyped(a, b)
	}
	if g.cost > costOfTypo && a[0] == b[0] && strays <= 1 && len(a) <= len(b) {
		g = g.or(guessOf(costOfAbbreviating(a, b, true), len(a)))
	}
	return g
}

func guessMistyped(written, word string) guess {
	const shortestWithTwo, shortestWithOtherStart = 8, 7
	length, startsAlike := min(len(written), len(word)), written[0] == word[0]
	switch {
	case length < 3:
	case isWithinTypos(written, word, 1):
		cost := costOfTypo
		if maskOf(written) == maskOf(word) {
			cost = costOfSwap
		}
		g := guessOf(cost, len(written))
		g.isLoose = g.isLoose || !startsAlike && length < shortestWithOtherStart // "malted" is not "salted"
		return g
	case startsAlike && length >= shortestWithTwo && isWithinTypos(written, word, 2):
		return guess{cost: costOfTypo + costOfSecondTypo}
	}
	return noGuess
}

// isWithinTypos is words.Typos for a spelling's bytes and one or two typos, where trying each is fastest.
func isWithinTypos(a, b string, typos int) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	switch {
	case a == "" || b == "":
		return len(a)+len(b) <= typos
	case typos == 0 || max(len(a)-len(b), len(b)-len(a)) > typos:
		return false
	}
	return isWithinTypos(a[1:], b[1:], typos-1) || isWithinTypos(a[1:], b, typos-1) || isWithinTypos(a, b[1:], typos-1) ||
		len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] && isWithinTypos(a[2:], b[2:], typos-1)
}
