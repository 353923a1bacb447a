package orderfile

import (
	"regexp"
	"slices"
	"strings"

	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/internal/storage/ordertext"
)

// lastRank is behind that of every usual header.
const lastRank = 1 << 30

var (
	// An aside is a note in brackets or a currency at a header's end.
	aside         = regexp.MustCompile(`^(.*\S)\s*[(\[]([^()\[\]]*)[)\]]$|^(.*[^\s_])[\s_]+(\S+)$`)
	harmlessAside = regexp.MustCompile(`(?i)^(?:required|optional|net|ex(?:cl)?\.? (?:vat|tax|gst))$`)

	mentionsQuantity = regexp.MustCompile(`(?i)(?:^|[^a-z])(?:qty|quantity)(?:$|[^a-z])`)
	mentionsPrice    = regexp.MustCompile(`(?i)(?:^|[^a-z])(?:price|cost)(?:$|[^a-z])`)
	// With such a word, a quantity or a price is another than the one ordered.
	otherAmount = regexp.MustCompile(`(?i)hand|stock|avail|shipp|receiv|rcv|back|b/o|min|max|pack|invoic|cancel|open|break|last|prev|old|` +
		`total|ext|retail|msrp|srp|list|compare|sell|sale|cent(?:er|re)|code|level|group|type|class|source|freight|match|booking|[:?]`)
)

// meaningOf has the role unknown for a header that says nothing of an order.
func meaningOf(header string) meaning {
	const longest = 64
	if header == "" || len(header) > longest {
		return meaning{}
	}
	whole := vocabulary()[feed.FoldHeader(header)]
	if whole.role != unknown && whole.role != price || !strings.ContainsAny(header, "([ _/") || startsWithDigit(header) {
		return whole
	}
	if m := meaningBeforeAside(header); m.role != unknown && (whole.role == unknown || m.currency != "") {
		return m
	}
	// An amount that went unread would go unchecked.
	const mostWords = 5
	switch {
	case whole.role != unknown || strings.Count(header, " ") >= mostWords:
	case mentionsQuantity.MatchString(header) && !otherAmount.MatchString(header):
		return meaning{role: quantity, rank: lastRank, orElse: remark, isVague: true}
	case mentionsPrice.MatchString(header) && !otherAmount.MatchString(header):
		return meaning{role: price, rank: lastRank, isVague: true}
	}
	return whole
}

func meaningBeforeAside(header string) meaning {
	parts := aside.FindStringSubmatch(header)
	if parts == nil {
		return meaning{}
	}
	m, note := vocabulary()[feed.FoldHeader(strings.TrimSuffix(parts[1]+parts[3], " in"))], parts[2]+parts[4]
	mark, isCurrency := feed.MarkOf(note)
	per, basis, isBasis := ordertext.ReadBasis(note)
	switch {
	case isCurrency && (m.role == price || m.role == total):
		m.currency = string(mark)
	case m.role == quantity && ordertext.UnitOf(note) != "":
		m.unit = ordertext.UnitOf(note)
	case m.role == price && isBasis:
		m.per, m.unit = per, basis
	case parts[1] == "" || !slices.Contains(keys, m.role) && !harmlessAside.MatchString(note):
		return meaning{}
	}
	return m
}
