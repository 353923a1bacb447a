package searchapi

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"strings"
)

// Key is a caller's key, with what it says of itself. Only Typesense can vouch for that.
type Key struct {
	// Secret is for a request's header and nothing else.
	Secret string
	// Filter and Fixed are a scoped key's parameters. The fixed ones override a search's own.
	Filter string
	Fixed  Params
	// Scope is the same for keys that see the same, and holds nothing of them.
	Scope string
}

// ParseKey reads a scoped key, which is the base64 of a digest, the start of its parent, and JSON.
func ParseKey(secret string) Key {
	const digestAndPrefix = 44 + 4
	key := Key{Secret: secret, Scope: Digest(secret)}
	decoded, _ := base64.RawStdEncoding.DecodeString(base64Start(secret)) // Typesense uses what it could decode.
	if len(decoded) <= digestAndPrefix {
		return key
	}
	key.Fixed = ParseParams(decoded[digestAndPrefix:])
	if key.Fixed == nil {
		return key
	}
	delete(key.Fixed, "expires_at")
	embedded, _ := json.Marshal(key.Fixed) // Text always encodes.
	key.Scope, key.Filter = "scoped "+Digest(string(embedded)), key.Fixed["filter_by"]
	delete(key.Fixed, "filter_by")
	return key
}

func base64Start(text string) string {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	return text[:len(text)-len(strings.TrimLeft(text, alphabet))]
}

// salt keeps a short key from being guessed from its digest.
var salt = rand.Text()

// Digest stands for a key where keys must be told apart. It differs from one process to the next.
func Digest(secret string) string {
	sum := sha256.Sum256([]byte(salt + secret))
	return hex.EncodeToString(sum[:16])
}
