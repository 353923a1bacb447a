package proxy

import (
	"slices"
	"strconv"
	"strings"

	"github.com/onepart/onepart/internal/storage/searchapi"
)

type params = searchapi.Params

// matching is the caller's search without its page and its facets.
func (m *merger) matching() params {
	p := m.search.Params.With(nil)
	for name := range p {
		if strings.Contains(name, "facet") || slices.Contains([]string{
			"collection", "preset", "page", "per_page", "offset", "limit", "limit_hits", "use_cache", "x-typesense-user-id",
		}, name) {
			delete(p, name)
		}
	}
	return p.With(m.projection())
}

// plain finds what passes a filter, whatever the words and the owner's curation.
func (m *merger) plain(filter string) params {
	p := searchapi.Uncurated(params{"q": "*"})
	for _, name := range []string{"validate_field_names", "max_filter_by_candidates", "search_cutoff_ms"} {
		if value := m.search.Params[name]; value != "" {
			p[name] = value
		}
	}
	return p.With(params{"filter_by": filter})
}

// projection is the caller's choice of fields, and the id.
func (m *merger) projection() params {
	p := params{"include_fields": m.search.Params["include_fields"]}
	if p["include_fields"] != "" && !p.Shows("id") {
		p["include_fields"] += ",id"
	}
	excluded := slices.DeleteFunc(searchapi.SplitList(m.search.Params["exclude_fields"]), func(field string) bool { return field == "id" })
	p["exclude_fields"] = strings.Join(excluded, ",")
	return p
}

// brief asks for no more of a hit than its id, its connection and these fields.
func (m *merger) brief(p params, fields ...string) params {
	if m.fields.connection != "" {
		fields = append(slices.Clip(fields), m.fields.connection)
	}
	return p.With(params{
		"include_fields": strings.Join(append([]string{"id"}, fields...), ","), "exclude_fields": "",
		"highlight_fields": "none", "highlight_full_fields": "", "enable_highlight_v1": "false",
	})
}

func stretch(p params, offset, size int) params {
	p = p.With(params{"per_page": strconv.Itoa(size)})
	if offset > 0 {
		p["offset"] = strconv.Itoa(offset)
	}
	return p
}

// pins is a pinned_hits for these documents, from a position on.
func pins(ids []string, first int) string {
	positioned := make([]string, len(ids))
	for i, id := range ids {
		positioned[i] = id + ":" + strconv.Itoa(first+i)
	}
	return strings.Join(positioned, ",")
}
