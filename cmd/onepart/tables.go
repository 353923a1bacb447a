package main

import (
	"fmt"
	"strings"

	"github.com/schollz/progressbar/v3"

	"github.com/onepart/onepart/internal/storage/feed"
)

// tableFlags is embedded by the commands that read a catalog or an order.
type tableFlags struct {
	Map      []string `help:"Read a field from this column, from several as in '{Pack}/{Volume} ml', or from none. May be repeated." placeholder:"FIELD=COLUMN" sep:"none"`
	Encoding string   `help:"The text's encoding, such as windows-1252 (default: UTF-8)."                       placeholder:"NAME"`
	Sheet    string   `help:"The workbook's sheet (default: the one that holds the table)."                     placeholder:"NAME"`
	Decimal  string   `help:"The decimal mark, point or comma, where a number such as 1,800 leaves it open."    placeholder:"MARK"         default:"" enum:",point,comma"`
}

func (f *tableFlags) options() (options feed.Options, err error) {
	options = feed.Options{Encoding: f.Encoding, Sheet: f.Sheet, Decimal: f.Decimal}
	options.Map, err = byField("--map", f.Map, "FIELD=COLUMN, as in --map 'sku=Item Number'")
	return options, err
}

// catalogFlags is embedded by the commands that read a catalog.
type catalogFlags struct {
	tableFlags
	Set    []string `help:"Give a field this value in every row. May be repeated."                                              placeholder:"FIELD=VALUE" sep:"none"`
	System string   `help:"The system that exported the file, such as shopify, or none (default: the one that the header shows)." placeholder:"NAME"`
}

func (f *catalogFlags) options() (options feed.Options, err error) {
	if options, err = f.tableFlags.options(); err != nil {
		return options, err
	}
	options.System = f.System
	options.Set, err = byField("--set", f.Set, "FIELD=VALUE, as in --set unit_of_measure=case")
	return options, err
}

func byField(flag string, pairs []string, form string) (map[string]string, error) {
	values := map[string]string{}
	for _, pair := range pairs {
		field, value, found := strings.Cut(pair, "=")
		if !found {
			return nil, usageErrorf("%s: %q must be %s", flag, pair, form)
		}
		if _, repeated := values[field]; repeated {
			return nil, usageErrorf("%s: %q is mapped twice", flag, field)
		}
		values[field] = value
	}
	return values, nil
}

// openInput opens a path, or standard input for "-".
func (p *program) openInput(path string) (*feed.File, error) {
	if path == "-" {
		return feed.OpenStream("standard input", p.stdin)
	}
	return feed.OpenFile(path)
}

// noteReading shows which column each field is read from.
func (p *program) noteReading(file *feed.File, reading feed.Reading) {
	title := file.Name
	if reading.Sheet != "" {
		title += fmt.Sprintf(", sheet %q", reading.Sheet)
	}
	if reading.System != "" {
		title += ", read as an export of " + reading.System
	}
	p.notef("%s:", title)
	for _, field := range reading.Fields {
		p.notef("  %-15s %s", field.Field, originOf(field, reading.IsJSON))
	}
	if len(reading.Unread) > 0 {
		p.notef("  not read: %s", feed.QuoteAll(reading.Unread))
	}
}

func originOf(field feed.FieldReading, isJSON bool) string {
	switch {
	case len(field.Columns) == 0:
		return fmt.Sprintf("=  %q in every row", field.Constant)
	case field.Map == "":
		return "<- " + feed.QuoteAll(field.Columns)
	case len(field.Rivals) == 0:
		return fmt.Sprintf("<- %q", field.Map)
	case isJSON:
		return fmt.Sprintf("<- %q, or where that is missing %s", field.Map, feed.QuoteAll(field.Rivals))
	}
	return fmt.Sprintf("<- %q, not %s (--map chooses)", field.Map, feed.QuoteAll(field.Rivals))
}

// stageBar shows one progress bar at a time, for work that has several stages.
type stageBar struct {
	program *program
	stage   string
	bar     *progressbar.ProgressBar
}

func (b *stageBar) show(stage string, done, total int64) {
	if stage != b.stage {
		b.clear()
		b.stage, b.bar = stage, b.program.progress(stage, total)
	}
	_ = b.bar.Set64(done) // a bar that cannot be drawn is no reason to stop
}

func (b *stageBar) clear() {
	if b.bar != nil {
		_ = b.bar.Finish()
	}
	b.stage, b.bar = "", nil
}
