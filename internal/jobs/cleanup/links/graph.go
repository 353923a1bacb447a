package links

import (
	"fmt"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/jobs/cleanup/catalog"
	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/merge"
)

// Graph is a connection's links by the records that they name, deleted records included: the next
// sync may bring those back.
type Graph struct {
	policy merge.Policy
	edges  map[merge.Ref][]*edge
}

type edge struct {
	store.Link
	line int // of the file that is being read, for a link that is not stored yet
}

func (e *edge) other(end merge.Ref) merge.Ref {
	if e.First == end {
		return e.Second
	}
	return e.First
}

// NewGraph arranges links under the policy's canonical sources.
func NewGraph(policy merge.Policy, links []store.Link) *Graph {
	g := &Graph{policy: policy, edges: make(map[merge.Ref][]*edge, 2*len(links))}
	for _, link := range links {
		g.add(link, 0)
	}
	return g
}

func (g *Graph) add(link store.Link, line int) {
	e := &edge{Link: link, line: line}
	for _, end := range []*merge.Ref{&e.First, &e.Second} {
		end.Source, _ = g.policy.CanonicalSource(end.Source)
		g.edges[*end] = append(g.edges[*end], e)
	}
}

// Find returns the link that already says the same.
func (g *Graph) Find(link merge.Link) (store.Link, bool) {
	for _, e := range g.edges[link.Second] {
		if e.Link.Link == link || e.Kind == merge.Different && link.Kind == merge.Different && e.other(link.Second) == link.First {
			return e.Link, true
		}
	}
	return store.Link{}, false
}

// reach is the records that same links join to one record, nearest first.
type reach struct {
	refs []merge.Ref
	via  map[merge.Ref]*edge // nil for the first
}

func (g *Graph) reach(from merge.Ref) reach {
	r := reach{refs: []merge.Ref{from}, via: map[merge.Ref]*edge{from: nil}}
	for i := 0; i < len(r.refs); i++ {
		for _, e := range g.edges[r.refs[i]] {
			if next := e.other(r.refs[i]); e.Kind == merge.Same && !r.holds(next) {
				r.refs, r.via[next] = append(r.refs, next), e
			}
		}
	}
	return r
}

func (r reach) holds(ref merge.Ref) bool {
	_, held := r.via[ref]
	return held
}

// path lists the links that lead to one of the records.
func (r reach) path(to merge.Ref) (edges []*edge) {
	for e := r.via[to]; e != nil; e = r.via[to] {
		edges, to = append(edges, e), e.other(to)
	}
	return edges
}

// joinedTo lists the records that same links join to any record with one of the ids.
func (g *Graph) joinedTo(ids map[string]bool) (refs []merge.Ref) {
	for ref := range g.edges {
		if ids[ref.ID] {
			refs = append(refs, g.reach(ref).refs...)
		}
	}
	return refs
}

// admit says why the link cannot stand beside the others, or returns nil.
func (g *Graph) admit(link store.Link, names *catalog.Names) *Refusal {
	first := g.reach(link.First)
	if link.Kind == merge.Different {
		if first.holds(link.Second) {
			return against(Contradiction, link, "it contradicts", first.path(link.Second))
		}
		return nil
	}
	if e := first.via[link.Second]; e != nil && e.First == link.Second && e.Second == link.First {
		return against(Contradiction, link, "the other record is kept by", []*edge{e})
	}
	if first.holds(link.Second) {
		return nil
	}
	second := g.reach(link.Second)
	for _, a := range first.refs {
		for _, e := range g.edges[a] {
			if b := e.other(a); e.Kind == merge.Different && second.holds(b) {
				return against(Contradiction, link, "it contradicts", slices.Concat([]*edge{e}, first.path(a), second.path(b)))
			}
		}
	}
	// A record with no unit could otherwise join a case to a single.
	a, b := g.withUnit(first, names), g.withUnit(second, names)
	if a == nil || b == nil {
		return nil
	}
	if err := g.policy.CheckSame(a, b); err != nil {
		why := fmt.Sprintf("it would join %s and %s, and %v; see", names.Of(a), names.Of(b), err)
		return against(CrossesScope, link, why, append(first.path(g.policy.Ref(a)), second.path(g.policy.Ref(b))...))
	}
	return nil
}

func (g *Graph) withUnit(r reach, names *catalog.Names) *merge.Record {
	for _, ref := range r.refs {
		if record := names.Lookup(ref); record != nil && g.policy.Unit(record.Unit) != "" {
			return record
		}
	}
	return nil
}

func against(cause Cause, link store.Link, why string, edges []*edge) *Refusal {
	var named []string
	var stored []store.Link
	for _, e := range edges {
		if e.line > 0 {
			named = append(named, fmt.Sprintf("line %d (%s %s %s)", e.line, e.Kind, e.First, e.Second))
			continue
		}
		named = append(named, fmt.Sprintf("link %s (%s %s %s, by %s)", e.ID, e.Kind, e.First, e.Second, e.Author))
		stored = append(stored, e.Link)
	}
	refusal := refuse(cause, "second", "cannot link %s and %s as %s: %s %s", link.First, link.Second, link.Kind, why, strings.Join(named, " with "))
	refusal.Links = show(stored)
	return refusal
}
