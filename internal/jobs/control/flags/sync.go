package flags

import "context"

// Sync takes in the changes of other processes now, and not at Run's next poll.
func (f *Flags) Sync(ctx context.Context) error {
	return f.mirror.Sync(ctx)
}
