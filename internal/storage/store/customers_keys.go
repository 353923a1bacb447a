package store

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"unicode/utf8"

	"github.com/onepart/onepart/internal/ground/domain"
)

// The marks keep a number apart from a wording that reads the same, and list numbers first.
// They are digits, which collations keep in this order.
const (
	numberMark  = "1"
	wordingMark = "2"
	endMark     = "3"
)

// maxPlainKeyBytes is well within PostgreSQL's index row of 2,704 bytes.
const maxPlainKeyBytes = 256

// EntryKey tells one customer's entries apart, and puts them in the order in which they are listed.
func EntryKey(part domain.CustomerPart) string {
	if number := domain.CustomerSKUKey(part.CustomerSKU); number != "" {
		return numberKey(number)
	}
	return wordingMark + indexKey(domain.CustomerNameKey(part.Name))
}

func numberKey(customerSKUKey string) string {
	return numberMark + indexKey(customerSKUKey)
}

// indexKey is the key itself, unless PostgreSQL could not take it. Then its start keeps its place in
// the order, and a digest keeps it apart from all others.
func indexKey(key string) string {
	if len(key) <= maxPlainKeyBytes && utf8.ValidString(key) && !strings.ContainsAny(key, "\x00\x01") {
		return key
	}
	const keptCharacters = 32
	digest := sha256.Sum256([]byte(key))
	return loggable(key, keptCharacters) + "\x01" + hex.EncodeToString(digest[:])
}

// searchText is what a list's query is looked for in. A query holds no line break, so it never spans two texts.
func searchText(texts ...string) string {
	folded := make([]string, len(texts))
	for i, text := range texts {
		folded[i] = domain.CustomerSKUKey(text)
	}
	return strings.Join(folded, "\n")
}

var likeEscaper = strings.NewReplacer(`!`, `!!`, `%`, `!%`, `_`, `!_`)

// containsUnlessEmpty takes the query as plain text, in any case.
func (c *conditions) containsUnlessEmpty(query string) {
	if query = searchText(loggable(query, maxLoggedText)); query != "" {
		c.add(`search_text LIKE ? ESCAPE '!'`, "%"+likeEscaper.Replace(query)+"%")
	}
}

// owner is one customer of one connection.
type owner struct {
	connection, customer string
	// prefix starts each of their stored keys.
	prefix string
}

func ownerOf(connection, customer string) owner {
	digest := sha256.Sum256([]byte(connection + "\x00" + customer))
	return owner{connection, customer, hex.EncodeToString(digest[:16])}
}

// rows picks the owner's by name too, so that not even equal digests could show another's.
func (o owner) rows() conditions {
	var where conditions
	where.add("connection_id = ? AND customer_id = ?", o.connection, o.customer)
	return where
}

// rowsWith picks those that have one of the keys in the column. There must be some keys.
func (o owner) rowsWith(column string, keys []string) conditions {
	where := o.rows()
	where.add(column + " IN " + placeholders(len(where.args)+1, len(keys)))
	for _, key := range keys {
		where.args = append(where.args, o.prefix+key)
	}
	return where
}

// rowsAfter picks those that follow an EntryKey, or all for the empty one.
func (o owner) rowsAfter(key string) conditions {
	where := o.rows()
	where.add("entry_key > ? AND entry_key < ?", o.prefix+key, o.prefix+endMark)
	return where
}
