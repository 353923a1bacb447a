package description_test

import (
	"math"
	"slices"

	"github.com/onepart/onepart/internal/ground/text/words"
)

// trigramIndex ranks names by the cosine of their TF-IDF vectors, over the trigrams of each padded word.
type trigramIndex struct {
	postings map[string][]weighted
	size     int
}

type weighted struct {
	name   int
	weight float64
}

func trigrams(text string) map[string]float64 {
	counts := map[string]float64{}
	for _, word := range words.Pieces(words.Fold(text)) {
		padded := []rune(" " + word + " ")
		for i := range len(padded) - 2 {
			counts[string(padded[i:i+3])]++
		}
	}
	return counts
}

func newTrigramIndex(names []string) *trigramIndex {
	index := &trigramIndex{map[string][]weighted{}, len(names)}
	for i, name := range names {
		for gram, count := range trigrams(name) {
			index.postings[gram] = append(index.postings[gram], weighted{i, count})
		}
	}
	squares := make([]float64, len(names))
	for gram, list := range index.postings {
		for i := range list {
			list[i].weight *= index.idf(gram)
			squares[list[i].name] += list[i].weight * list[i].weight
		}
	}
	for _, list := range index.postings {
		for i := range list {
			list[i].weight /= math.Sqrt(squares[list[i].name])
		}
	}
	return index
}

func (x *trigramIndex) idf(gram string) float64 {
	return 1 + math.Log(float64(1+x.size)/float64(1+len(x.postings[gram])))
}

func (x *trigramIndex) best(text string) int {
	scores := make([]float64, x.size)
	for gram, count := range trigrams(text) {
		weight := count * x.idf(gram)
		for _, p := range x.postings[gram] {
			scores[p.name] += weight * p.weight
		}
	}
	return slices.Index(scores, slices.Max(scores))
}
