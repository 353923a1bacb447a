package compare

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/onepart/onepart/internal/storage/searchapi"
)

// Params are a search's parameters, under Typesense's names.
type Params = searchapi.Params

var (
	parameterName = regexp.MustCompile(`^[a-z][a-z0-9_-]*$`)
	camelCaseName = regexp.MustCompile(`^[a-z]+([A-Z][a-z]+)+$`)
	// urlStart is what stands before a query string.
	urlStart = regexp.MustCompile(`^(https?://|/)[^?]*\??|^\?`)
)

// ReadParams reads a team's parameters from a pasted URL, query string or JSON object, and from pairs
// such as query_by=name, which override those. A scoped key among them gives its parameters. No key is
// kept, and no error quotes a value, since that may hold one.
func ReadParams(pasted string, pairs []string) (Params, error) {
	params, err := readPasted(strings.TrimSpace(pasted))
	if err != nil {
		return nil, err
	}
	for _, pair := range pairs {
		name, value, isPair := strings.Cut(pair, "=")
		if !isPair {
			return nil, errors.New("--param takes NAME=VALUE, as in query_by=name,brand")
		}
		params[strings.TrimSpace(name)] = strings.TrimSpace(value)
	}
	params = withKeysParams(params)
	for name, value := range params {
		switch {
		case camelCaseName.MatchString(name):
			return nil, fmt.Errorf("the parameter %s would be ignored: Typesense's names are written like query_by", name)
		case !parameterName.MatchString(name), strings.Contains(strings.ToLower(value), searchapi.KeyName):
			return nil, errors.New("the search parameters hold something that is no parameter: give only a URL, a query string, a JSON object or NAME=VALUE")
		case value == "":
			delete(params, name)
		}
	}
	return params, nil
}

func readPasted(text string) (Params, error) {
	if strings.HasPrefix(text, "{") {
		return readJSON(text)
	}
	query := urlStart.ReplaceAllString(text, "")
	if text != "" && !strings.Contains(query, "=") {
		return nil, errors.New("--params holds no parameter: give a URL, a query string or a JSON object")
	}
	search := searchapi.NewRequest("pasted", query, "", nil).Searches(nil)[0]
	return search.Params.With(Params{searchapi.KeyName: search.Key.Secret, "collection": ""}), nil
}

// readJSON takes the first search of a multi_search, which is the one that InstantSearch shows.
func readJSON(text string) (Params, error) {
	if !gjson.Valid(text) {
		return nil, errors.New("--params is not valid JSON: put names and text in double quotes")
	}
	object := gjson.Parse(text)
	if searches := object.Get("searches"); searches.Exists() {
		object = searches.Get("0")
		if !object.IsObject() {
			return nil, errors.New("--params holds a multi_search with no search")
		}
	}
	params := Params{}
	for name, value := range object.ForEach {
		// Typesense's clients take a list for what they send with commas.
		var items []string
		for _, item := range value.Array() {
			items = append(items, item.String())
		}
		params[name.Str] = strings.Join(items, ",")
	}
	return params, nil
}

// withKeysParams puts a scoped key's parameters in the place of the key.
func withKeysParams(params Params) Params {
	for name, value := range params {
		if strings.EqualFold(name, searchapi.KeyName) {
			key := searchapi.ParseKey(value)
			params = params.With(key.Fixed).With(Params{name: "", "filter_by": searchapi.And(params["filter_by"], key.Filter)})
		}
	}
	return params
}
