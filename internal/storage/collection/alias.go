package collection

import (
	"context"
	"errors"
	"fmt"
)

// ErrAliasesHidden says that the key, or a proxy, does not let aliases be read.
var ErrAliasesHidden = errors.New("the key lacks " + string(ActionAlias))

// DanglingAlias says that the collection's name is an alias of a collection that does not exist.
type DanglingAlias struct{ Alias, Target string }

func (d *DanglingAlias) Error() string {
	return fmt.Sprintf("the Typesense alias %q points to the collection %q, which does not exist; "+
		"restore that collection, or move or delete the alias", d.Alias, d.Target)
}

// AliasTarget returns what the alias with the collection's name points to, or nothing if there is none.
func (c *Client) AliasTarget(ctx context.Context) (string, error) {
	alias, err := c.server.Alias(c.name).Retrieve(ctx)
	switch err = errorOf(ActionAlias, err); {
	case errors.Is(err, ErrMissing):
		return "", nil
	case IsDenied(err):
		return "", ErrAliasesHidden
	case err != nil:
		return "", err
	case alias.CollectionName == "":
		return "", errUnreadable(ActionAlias)
	}
	return alias.CollectionName, nil
}

// explainMissing tells a free name from a dangling alias, for which Typesense gives the same answer. A
// collection that is created under an alias's name takes precedence over it for good.
func (c *Client) explainMissing(ctx context.Context) error {
	target, err := c.AliasTarget(ctx)
	switch {
	case target != "":
		return &DanglingAlias{Alias: c.name, Target: target}
	case errors.Is(err, ErrAliasesHidden):
		// A key that may create a collection need not be one that may read aliases, so this is no refusal.
		return fmt.Errorf("%w: %q, and %w to tell whether that is an alias", ErrMissing, c.name, err)
	case err != nil:
		return err
	}
	return fmt.Errorf("%w: %q", ErrMissing, c.name)
}
