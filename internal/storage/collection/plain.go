package collection

import (
	"slices"
	"strconv"
	"strings"
)

// PlainSearch is the search that an app makes without onepart: the query as typed, with Typesense's
// defaults, over the name and the three codes of one connection's live documents. It is what onepart
// is compared with, and never answers a user.
func (s *Schema) PlainSearch(connection, query string, limit int) Params {
	var fields []string
	for _, role := range []Role{Name, SKU, UPC, UPCCase} {
		if field := &s.Fields[role]; field.IsText() && !slices.Contains(fields, field.Name) {
			fields = append(fields, field.Name)
		}
	}
	filter := s.Name(Connection) + ":=" + connection
	if flag := &s.Fields[Deleted]; flag.Indexed && flag.Type == "bool" && flag.Required {
		filter += " && " + flag.Name + ":=false"
	} else if live := s.LiveFilter(); live != "" {
		filter += " && " + live
	}
	return Params{"q": query, "query_by": strings.Join(fields, ","), "filter_by": filter, "per_page": strconv.Itoa(limit)}
}

// LiveFilter passes the documents that are not deleted. It is empty where the flag cannot be filtered.
func (s *Schema) LiveFilter() string {
	if flag := &s.Fields[Deleted]; flag.Indexed && flag.Type == "bool" {
		return flag.Name + ":!=true" // unlike :=false, this passes a document with no flag
	}
	return ""
}
