package searchapi

import (
	"encoding/json"
	"net/url"
)

// MaxQueryString is the longest query string that is sent. Typesense refuses one of 4,000 bytes.
const MaxQueryString = 3900

// OwnRequest is a request for one search of onepart's making. It is a multi_search only where the
// search is too long for a query string.
func OwnRequest(collection string, search Params, key string) *Request {
	// The owner's query statistics are for their own users' searches.
	uncounted := Params{"enable_analytics": "false"}
	params := search.With(uncounted)
	if query, fits := params.queryString(); fits {
		return &Request{Collection: collection, Query: query, Key: key, params: params}
	}
	query, _ := uncounted.queryString()
	body, _ := json.Marshal(map[string][]Params{"searches": {search.With(Params{"collection": collection})}}) // Text always encodes.
	return &Request{Query: query, Key: key, Body: body, params: uncounted}
}

func (p Params) queryString() (query string, fits bool) {
	values := make(url.Values, len(p))
	for name, value := range p {
		if len(value) > MaxQueryString {
			return "", false // This spares a long list of ids its escaping.
		}
		values.Set(name, value)
	}
	query = values.Encode()
	return query, len(query) <= MaxQueryString
}

// Uncurated sets aside the hits that the collection's owner has pinned or hidden for their own app.
// Version 30 renamed the parameter, and each version ignores the name that it lacks.
func Uncurated[P ~map[string]string](params P) P {
	params["enable_overrides"], params["enable_curations"] = "false", "false"
	return params
}
