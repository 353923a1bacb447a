package typesense

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/ground/text/words"
	"github.com/onepart/onepart/internal/storage/collection"
	"github.com/onepart/onepart/merge"
)

// cursor is a place among a search's hits.
type cursor struct {
	offset int
	// dead is the number of hits that the words found as typed, where none of them could be used.
	dead int
}

func (c cursor) String() string {
	return strconv.Itoa(c.offset) + "/" + strconv.Itoa(c.dead)
}

func parseCursor(text string) (c cursor, err error) {
	if text == "" {
		return c, nil
	}
	if _, err := fmt.Sscanf(text, "%d/%d", &c.offset, &c.dead); err != nil || c.offset < 0 || c.dead < 0 {
		return c, fmt.Errorf("%q is not a cursor of this engine", text)
	}
	return c, nil
}

// reader reads a stretch of one plan's hits, page by page. Deleted records are dropped here, since
// a filter on the flag is evaluated over the whole collection and would double the cost of a search.
type reader struct {
	engine     *Engine
	schema     *collection.Schema
	connection string
	plan

	at, start cursor
	limit     int
	// found is the server's count of hits, and negative until it has answered.
	found   int
	records []merge.Record
}

func newReader(e *Engine, schema *collection.Schema, connection string, p plan, start cursor, limit int) reader {
	r := reader{engine: e, schema: schema, connection: connection, plan: p, at: start, start: start, limit: max(limit, 1), found: -1}
	if p.params == nil {
		r.found = 0
	}
	return r
}

// pages lists the searches to run next: the first page alone, then all the others that there are.
func (r *reader) pages() []collection.Params {
	if r.foundOnlyDead() {
		r.start.dead = r.found
		r.at, r.found = r.start, -1
	}
	end := r.start.offset + r.limit
	if r.found < 0 {
		end = min(end, r.at.offset+collection.MaxHits)
	} else {
		end = min(end, r.found)
	}
	var pages []collection.Params
	for offset := r.at.offset; offset < end; offset += collection.MaxHits {
		pages = append(pages, r.page(offset, min(end-offset, collection.MaxHits)))
	}
	return pages
}

// foundOnlyDead reports whether deleted records, or a lookalike's, may have kept Typesense from
// trying typos, as any hit on the words as typed does.
func (r *reader) foundOnlyDead() bool {
	return r.words != "" && r.params["num_typos"] != "0" && r.start == cursor{} && r.found > 0 && len(r.records) == 0 &&
		(r.at.offset >= r.found || r.liveFilter() != "")
}

// liveFilter is empty where no filter can drop all the records that count as deleted.
func (r *reader) liveFilter() string {
	if r.engine.extras.Conditioned(r.connection) != nil {
		return ""
	}
	return r.schema.LiveFilter()
}

func (r *reader) page(offset, size int) collection.Params {
	params := maps.Clone(r.params)
	params["offset"], params["limit"] = strconv.Itoa(offset), strconv.Itoa(size)
	if fields := r.schema.Selection(); fields != nil {
		params["include_fields"] = "id," + strings.Join(fields, ",")
	}
	if r.at.dead > 0 {
		if live := r.liveFilter(); live != "" {
			params["filter_by"] += " && " + live
		} else {
			params["typo_tokens_threshold"] = strconv.Itoa(r.at.dead + 1)
		}
	}
	return params
}

// take reads the answer to the next page.
func (r *reader) take(result *collection.Result) {
	r.found = result.Found
	r.at.offset += len(result.Hits)
	mistyped, hasStray := 0, false
	for _, hit := range result.Hits {
		switch record, isOwn := r.engine.recordOf(r.connection, hit.Get("document")); {
		case !isOwn:
			r.engine.noteLookalike(r.connection, true)
		case record.Deleted:
		case r.lacksCode(&record):
			mistyped++
		case r.isStray(hit, &record):
			hasStray = true
		default:
			r.records = append(r.records, record)
		}
	}
	// Hits all have their typos in the same words, so the later pages would be no better. After a
	// stray they would be the whole connection.
	if mistyped == len(result.Hits) || hasStray {
		r.found = 0
	}
}

// lacksCode reports whether the record was found by a typo in a word such as "16oz". No setting
// prevents that: enable_typos_for_alpha_numerical_tokens only covers tokens that hold symbols.
func (r *reader) lacksCode(record *merge.Record) bool {
	if !words.HasDigit(r.words) {
		return false
	}
	text := joined(textOf(record))
	for word := range strings.FieldsSeq(r.words) {
		if words.HasDigit(word) && isASCII(word) && isASCII(text) && !strings.Contains(text, joined(word)) {
			return true
		}
	}
	return false
}

// isStray reports whether the record was only found because the server folded the words to nothing,
// which matches every document.
func (r *reader) isStray(hit gjson.Result, record *merge.Record) bool {
	if r.words == "" || strings.ContainsFunc(r.words, survivesFolding) || hit.Get("text_match_info.tokens_matched").Bool() {
		return false
	}
	text := textOf(record)
	return slices.ContainsFunc(strings.Fields(strings.ToLower(r.words)), func(word string) bool { return !strings.Contains(text, word) })
}

func textOf(record *merge.Record) string {
	return strings.ToLower(record.Name + " " + record.Pack + " " + record.SearchText + " " + record.Description)
}

func (r *reader) hits() domain.Hits {
	hits := domain.Hits{Records: r.records, Truncated: r.isCut || r.cutAt > 0 && r.found >= r.cutAt}
	if r.at.offset < r.found {
		hits.Next, hits.Remaining = r.at.String(), r.found-r.at.offset
	}
	return hits
}
