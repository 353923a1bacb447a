package main

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

const pageSize = 20

// request is one search, with the test that onepart's answer must pass.
type request struct {
	connection, text string
	limit, page      int
	isRight          func(parts []gjson.Result) bool
}

// kind is a way of asking for a good.
type kind int

const (
	bySKU kind = iota
	byBarcode
	byWords
	byKeystroke
	byNearMiss
)

var (
	allKinds = []kind{bySKU, byBarcode, byWords, byKeystroke, byNearMiss}
	// everydayKinds make up the 99th percentile and the throughput.
	everydayKinds = allKinds[:byKeystroke]
)

func (k kind) String() string {
	return [...]string{"SKU", "barcode", "words", "first keystroke", "near miss"}[k]
}

// query is a good to ask for.
type query struct {
	connection, sku, upc string
	// price is what a lookup by code must answer. It may be empty.
	price string
	// words start the good's name, and a search by words types the first few.
	words []string
	typed int
}

func (q query) request(k kind) request {
	r := request{connection: q.connection, limit: pageSize, page: 1}
	switch k {
	case bySKU:
		r.text, r.isRight = q.sku, q.comesFirst
	case byBarcode:
		r.text, r.isRight = q.upc, q.comesFirst
	case byWords:
		r.text, r.isRight = strings.Join(q.words[:q.typed], " "), someNameHas(q.words[:q.typed]...)
	case byKeystroke:
		r.text, r.isRight = q.words[0][:1], someNameHas(q.words[0][:1])
	case byNearMiss:
		r.text, r.isRight = "need 2 cs "+strings.Join(q.words, " ")+" pls", someNameHas(q.words...)
	}
	return r
}

// roundsOf asks for each good in each of the ways.
func roundsOf(queries []query, kinds ...kind) [][]request {
	rounds := make([][]request, len(queries))
	for i, q := range queries {
		for _, k := range kinds {
			rounds[i] = append(rounds[i], q.request(k))
		}
	}
	return rounds
}

func (q query) comesFirst(parts []gjson.Result) bool {
	return len(parts) > 0 && q.is(parts[0])
}

func (q query) is(part gjson.Result) bool {
	return part.Get("sku").Str == q.sku && part.Get("price").String() == q.price
}

// someNameHas does not ask for the good itself, since more than a page of others may share its words.
func someNameHas(prefixes ...string) func([]gjson.Result) bool {
	return func(parts []gjson.Result) bool {
		return slices.ContainsFunc(parts, func(part gjson.Result) bool {
			name := " " + strings.ToLower(part.Get("name").Str)
			return !slices.ContainsFunc(prefixes, func(prefix string) bool { return !strings.Contains(name, " "+prefix) })
		})
	}
}
