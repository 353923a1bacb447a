package search

import (
	"hash/maphash"

	"github.com/onepart/onepart/merge"
)

// linkIndex finds a record's links by its ERP id. It stands apart from the twin index, so that a
// new link needs no scan.
type linkIndex struct {
	revision int64
	byID     map[hash][]*merge.Link
}

func newLinkIndex(seed maphash.Seed, revision int64, links []merge.Link) *linkIndex {
	index := &linkIndex{revision: revision, byID: make(map[hash][]*merge.Link, 2*len(links))}
	for i, link := range links {
		for _, ref := range []merge.Ref{link.First, link.Second} {
			id := hashOf(seed, ref.ID)
			index.byID[id] = append(index.byID[id], &links[i])
		}
	}
	return index
}

// closure gathers all that the merge must see to be right about some records: their groups, the
// groups that links lead to, and the rivals of each.
type closure struct {
	index *twinIndex
	links *linkIndex

	seenGroups map[hash]bool
	seenLinks  map[*merge.Link]bool
	queue      []ordinal

	wanted  []ordinal
	crossed []merge.Link
}

func newClosure(index *twinIndex, links *linkIndex) *closure {
	return &closure{index: index, links: links, seenGroups: map[hash]bool{}, seenLinks: map[*merge.Link]bool{}}
}

// addLive starts from a record as the engine holds it now, which may be newer than the index.
func (c *closure) addLive(id string, key merge.Key) (oversized bool) {
	c.followLinks(hashOf(c.index.seed, id))
	if key.Name == "" {
		return false
	}
	group := hashOf(c.index.seed, key)
	c.openGroup(group)
	return c.index.oversized(group)
}

// addIndexed starts from a record that only the index has named so far.
func (c *closure) addIndexed(record ordinal) {
	c.queue = append(c.queue, record)
}

// take returns the records that were added or reached since the last call.
func (c *closure) take() []ordinal {
	for len(c.queue) > 0 {
		record := c.queue[len(c.queue)-1]
		c.queue, c.wanted = c.queue[:len(c.queue)-1], append(c.wanted, record)
		c.followLinks(c.index.records[record].id)
		c.openGroup(c.index.records[record].group)
	}
	wanted := c.wanted
	c.wanted = nil
	return wanted
}

func (c *closure) openGroup(group hash) {
	if group == 0 || c.seenGroups[group] || c.index.oversized(group) {
		return
	}
	c.seenGroups[group] = true
	for _, member := range c.index.members.under(group).all() {
		c.queue = append(c.queue, member)
	}
	for _, rival := range c.index.rivals.under(group).all() {
		c.wanted = append(c.wanted, rival)
	}
}

func (c *closure) followLinks(id hash) {
	for _, link := range c.links.byID[id] {
		if c.seenLinks[link] {
			continue
		}
		c.seenLinks[link], c.crossed = true, append(c.crossed, *link)
		if link.Kind == merge.Same {
			c.queue = append(c.queue, c.index.find(c.index.ids, link.First.ID, link.Second.ID)...)
		}
	}
}
