package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/schollz/progressbar/v3"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/cleanup/audit"
	"github.com/onepart/onepart/internal/jobs/cleanup/catalog"
	"github.com/onepart/onepart/internal/jobs/cleanup/reconcile"
	"github.com/onepart/onepart/internal/jobs/control/access"
	"github.com/onepart/onepart/internal/storage/feed"
	"github.com/onepart/onepart/search/typesense"
)

type reconcileCommand struct {
	connectionFlag
	jsonFlag
	Out   *string `help:"Write the clean catalog to a file: JSON Lines, .csv or .xlsx. - is standard output." placeholder:"FILE" xor:"target"`
	Into  *string `help:"Write the clean catalog into an empty connection, to try it out."                    placeholder:"ID"   xor:"target"`
	Apply bool    `help:"Change the catalog in place, or finish a run that was cut short."                    xor:"target"`
}

// reconcileAnswer is the audit of a catalog, with what was done to it.
type reconcileAnswer struct {
	*audit.Report
	*reconcile.Outcome
}

func (c *reconcileCommand) Run(ctx context.Context, p *program) error {
	toStdout := c.Out != nil && *c.Out == "-"
	switch {
	case c.Out != nil && *c.Out == "", c.Into != nil && *c.Into == "":
		return usageErrorf("--out and --into need a value")
	case c.JSON && toStdout:
		return usageErrorf("--json and --out - can't be used together")
	}
	a, connection, err := p.openConnection(ctx, c.Connection)
	if err != nil {
		return err
	}
	defer a.Close()
	if err := p.logRead(ctx, a.store, access.Attempt{Action: access.ActionReconcile, ConnectionID: connection.ID}); err != nil {
		return err
	}
	found, outcome, err := c.reconcile(ctx, p, a, connection)
	if err != nil {
		return err
	}
	if toStdout {
		reportSkipped(p.notef, outcome)
		return nil
	}
	answer := reconcileAnswer{audit.Run(found), outcome}
	if c.JSON {
		return p.printJSON(answer)
	}
	if c.Out == nil && c.Into == nil && !c.Apply && len(outcome.Changes) > 0 {
		if err := p.printChanges(outcome.Changes); err != nil {
			return err
		}
		p.printf("")
	}
	if err := p.printCounts(answer.Report); err != nil {
		return err
	}
	p.printf("\n%s", c.conclusion(outcome))
	reportSkipped(p.printf, outcome)
	return nil
}

func (c *reconcileCommand) reconcile(ctx context.Context, p *program, a *app, connection *config.Connection) (*catalog.Catalog, *reconcile.Outcome, error) {
	reconciler, finish := p.reconciler(a)
	defer finish()
	reconciler.OnFields = func(names []string) { p.warnOfNewFields(ctx, a, names) }
	if c.Apply {
		return reconciler.Apply(ctx, connection)
	}
	var sandbox *config.Connection
	var err error
	if c.Into != nil {
		if sandbox, err = a.connection(*c.Into); err != nil {
			return nil, nil, err
		}
	}
	found, err := catalog.Load(ctx, a.engine, a.store, connection)
	if err != nil {
		return nil, nil, err
	}
	plan := reconcile.NewPlan(found)
	if sandbox != nil {
		if err := a.ensureOwnCollection(ctx, sandbox); err != nil {
			return nil, nil, err
		}
		outcome, err := reconciler.Into(ctx, plan, connection, sandbox)
		if err == nil && !reflect.DeepEqual(connection.Policy(), sandbox.Policy()) {
			p.notef("warning: %s differs from %s in its currency, sources, units or intermediates, so it may answer differently", sandbox.ID, connection.ID)
		}
		return found, outcome, err
	}
	if c.Out == nil {
		p.warnOfNewFields(ctx, a, plan.Fields())
	} else {
		err = p.saveAs(*c.Out, func(w io.Writer) error {
			records, clean := feed.NewRecordWriterWith(w, *c.Out, a.importer(connection).Extras()), plan.CleanFile()
			for i := range clean {
				records.Expect(&clean[i])
			}
			for i := range clean {
				if err := records.Write(&clean[i]); err != nil {
					return err
				}
			}
			return records.Flush()
		})
	}
	return found, plan.Diff(), err
}

// warnOfNewFields is for a collection that indexes whatever it is sent, so that a write alters its schema.
func (p *program) warnOfNewFields(ctx context.Context, a *app, written []string) {
	engine, ok := a.engine.(*typesense.Engine)
	if !ok || len(written) == 0 {
		return
	}
	if fields, err := engine.WouldIndex(ctx, written); err != nil {
		p.notef("warning: cannot tell whether this adds fields to the collection's schema: %v", err)
	} else if len(fields) > 0 {
		p.notef("warning: the collection detects its fields, so writing this adds %s to its schema and its index, and an undo does not remove them. "+
			`To prevent that, its owner can declare each with "index": false.`, strings.Join(fields, ", "))
	}
}

// reconciler shows its progress until finish is called.
func (p *program) reconciler(a *app) (reconciler *reconcile.Reconciler, finish func()) {
	reconciler = &reconcile.Reconciler{Engine: a.engine, Store: a.store, Author: operator(), Notice: reconcile.ServerNotice, OnWait: p.noteWait}
	reconciler.UsualLag, reconciler.LongestLag = a.followerLag()
	reconciler.OnStart = func(run string, resumed bool) {
		if resumed {
			p.notef("Finishing run %s.", run)
		} else {
			p.notef("Starting run %s.", run)
		}
	}
	var bar *progressbar.ProgressBar
	reconciler.OnWrite = func(records int) {
		if bar == nil {
			bar = p.progress("writing", -1)
		}
		_ = bar.Add(records) // a bar that cannot be drawn is no reason to stop
	}
	return reconciler, func() {
		if bar != nil {
			_ = bar.Finish()
		}
	}
}

func (c *reconcileCommand) conclusion(outcome *reconcile.Outcome) string {
	switch {
	case c.Out != nil:
		return fmt.Sprintf("Wrote the clean catalog to %s.", *c.Out)
	case outcome.Run != "":
		return fmt.Sprintf("Records written: %s. To take that back: onepart undo %s", countChanges(outcome.Changes), outcome.Run)
	case len(outcome.Changes) == 0:
		return "Nothing to change."
	}
	return fmt.Sprintf("Records to write: %s. Nothing was written; add --apply, --into or --out.", countChanges(outcome.Changes))
}

func countChanges(changes []reconcile.Change) string {
	counts := map[string]int{}
	for _, change := range changes {
		counts[change.Action]++
	}
	var parts []string
	for _, action := range []string{"create", "update", "restore", "delete"} {
		if counts[action] > 0 {
			parts = append(parts, fmt.Sprintf("%d %sd", counts[action], action))
		}
	}
	return cmp.Or(strings.Replace(strings.Join(parts, ", "), "deleted", "flagged deleted", 1), "none")
}

func (p *program) printChanges(changes []reconcile.Change) error {
	rows := make([][]string, len(changes))
	for i, change := range changes {
		var fields []string
		for _, field := range change.Fields {
			if field.Name != "delete_flag" && !strings.HasPrefix(field.Name, "reconciled_") {
				fields = append(fields, fmt.Sprintf("%s: %s -> %s", field.Name, cmp.Or(field.From, "none"), cmp.Or(field.To, "none")))
			}
		}
		rows[i] = []string{change.Action, change.ID, change.Name, strings.Join(fields, "; ")}
	}
	return p.printTable([]string{"ACTION", "ID", "NAME", "CHANGES"}, rows)
}

func reportSkipped(say func(string, ...any), outcome *reconcile.Outcome) {
	for _, skipped := range outcome.Skipped {
		say("Left alone %s: %s.", printable(firstIDs(skipped.IDs)), skipped.Reason)
	}
}
