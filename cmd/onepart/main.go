// Command onepart serves, imports and cleans up ERP catalogs, one row per good.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
)

const (
	exitOK      = 0
	exitFailure = 1
	exitUsage   = 2
)

// cli lists the commands. Each has a method Run(context.Context, *program) error.
type cli struct {
	Config string `help:"Config file (default: onepart.yaml, if it exists)." placeholder:"FILE"`
	Data   string `help:"Data folder (default: ./onepart-data)."             placeholder:"DIR"`

	Serve  serveCommand  `cmd:"" help:"Serve the API, the search modal and the console."`
	Search searchCommand `cmd:"" help:"Look up parts by name, SKU or barcode, as the route does."`
	Match  matchCommand  `cmd:"" help:"Match the lines of a purchase order to parts."`

	Import  importCommand  `cmd:"" help:"Import catalogs from CSV, TSV, XLSX, JSON or JSON Lines."`
	Mapping mappingCommand `cmd:"" help:"List, show or remove the mappings that import has saved."`
	Export  exportCommand  `cmd:"" help:"Print a connection's live records."`
	Rekey   rekeyCommand   `cmd:"" help:"Move records from alias sources to the canonical ones, and fold exact copies."`
	Keys    keysCommand    `cmd:"" help:"Find the SKUs and names that collide once a channel cuts them."`

	Customer customerCommand `cmd:"" help:"Import, export, list or forget what customers call goods."`

	Audit     auditCommand     `cmd:"" help:"Count a catalog before and after the merge, and list what needs a person."`
	Suggest   suggestCommand   `cmd:"" help:"Rank the likeliest anchors for each twin that the merge leaves."`
	Link      linkCommand      `cmd:"" help:"Say that two records are the same good, or different ones."`
	Pointer   pointerCommand   `cmd:"" help:"Make an old code or a phrase find a good."`
	Reconcile reconcileCommand `cmd:"" help:"Store each good as one record. Without --out, --into or --apply it only shows the changes."`
	Undo      undoCommand      `cmd:"" help:"Take back a reconcile run."`
	Runs      runsCommand      `cmd:"" help:"List the reconcile runs, or prune their journals."`

	Doctor   doctorCommand   `cmd:"" help:"Say what is wrong with the config, store, key, collection or fields, and what to do."`
	Discover discoverCommand `cmd:"" help:"List the connections in a collection, with what the merge would do and config to paste."`
	Compare  compareCommand  `cmd:"" help:"Run real queries through a plain search and through onepart, and report what changes."`

	Flag      flagCommand      `cmd:"" help:"Show or set the merge mode of one connection or all, or the kill switch."`
	Token     tokenCommand     `cmd:"" help:"Print a token for the HTTP API."`
	AccessLog accessLogCommand `cmd:"" help:"Print the access log, newest first, as CSV."`
	Version   versionCommand   `cmd:"" help:"Print the version."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first signal asks the command to finish. A second one ends the process.
	context.AfterFunc(ctx, stop)
	os.Exit(run(ctx, os.Args[1:], os.Environ(), os.Stdin, os.Stdout, os.Stderr))
}

// run carries out one command line and returns its exit status.
func run(ctx context.Context, args, environ []string, stdin io.Reader, stdout, stderr io.Writer) int {
	var line cli
	helped := false
	parser := kong.Must(&line,
		kong.Name("onepart"),
		kong.Description("Search for ERP catalogs that answers one row per good."),
		kong.Writers(stdout, stderr),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Exit(func(int) { helped = true }),
		kong.BindTo(ctx, (*context.Context)(nil)),
	)
	if len(args) == 0 {
		parser.Stdout = stderr
		_, _ = parser.Parse([]string{"--help"}) // what it would report is that no command was given
		return exitUsage
	}
	command, err := parser.Parse(args)
	switch {
	case helped:
		return exitOK
	case err != nil:
		err = usageError{err}
	default:
		err = command.Run(&program{
			configFile: line.Config, dataDir: line.Data, environ: environ,
			stdin: stdin, stdout: stdout, stderr: stderr,
		})
	}
	return report(ctx, stderr, err)
}

func report(ctx context.Context, stderr io.Writer, err error) int {
	if err == nil {
		return exitOK
	}
	message := printableLines(err.Error())
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		message = "interrupted: " + message
	}
	fmt.Fprintln(stderr, "onepart:", message)
	if errors.As(err, new(usageError)) {
		fmt.Fprintln(stderr, "Add --help to see the usage.")
		return exitUsage
	}
	return exitFailure
}

// usageError is a fault in the command line itself.
type usageError struct{ error }

func usageErrorf(format string, args ...any) error {
	return usageError{fmt.Errorf(format, args...)}
}
