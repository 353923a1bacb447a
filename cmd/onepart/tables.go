package main

import (
	"fmt"
	"strings"

	"github.com/schollz/progressbar/v3"

	"github.com/onepart/onepart/internal/storage/feed"
)

// tableFlags is embedded by the commands that read a catalog or an order.
type tableFlags struct {
	Map      []string `help:"Read a field from this column, or from none if COLUMN is empty. May be repeated." placeholder:"FIELD=COLUMN" sep:"none"`
	Encoding string   `help:"The text's encoding, such as windows-1252 (default: UTF-8)."                       placeholder:"NAME"`
	Sheet    string   `help:"The workbook's sheet (default: the one that holds the table)."                     placeholder:"NAME"`
	Decimal  string   `help:"The decimal mark, point or comma, where a number such as 1,800 leaves it open."    placeholder:"MARK"         default:"" enum:",point,comma"`
}

func (f *tableFlags) options() (feed.Options, error) {
	options := feed.Options{Encoding: f.Encoding, Sheet: f.Sheet, Decimal: f.Decimal, Map: map[string]string{}}
	for _, pair := range f.Map {
		field, column, found := strings.Cut(pair, "=")
		if !found {
			return options, usageErrorf("--map: %q must be FIELD=COLUMN, as in --map 'sku=Item Number'", pair)
		}
		if _, repeated := options.Map[field]; repeated {
			return options, usageErrorf("--map: %q is mapped twice", field)
		}
		options.Map[field] = column
	}
	return options, nil
}

// openInput opens a path, or standard input for "-".
func (p *program) openInput(path string) (*feed.File, error) {
	if path == "-" {
		return feed.OpenStream("standard input", p.stdin)
	}
	return feed.OpenFile(path)
}

// noteColumns shows which column each field is read from.
func (p *program) noteColumns(file *feed.File, table *feed.Table) {
	title := file.Name
	if table.Sheet != "" {
		title += fmt.Sprintf(", sheet %q", table.Sheet)
	}
	p.notef("%s:", title)
	shown := make([]bool, len(table.Header))
	for _, column := range table.Columns {
		shown[column.Index] = true
		var rivals []string
		for _, i := range column.Rivals {
			rivals, shown[i] = append(rivals, table.Header[i]), true
		}
		switch line := fmt.Sprintf("  %-15s <- %q", column.Field, column.Header); {
		case len(rivals) == 0:
			p.notef("%s", line)
		case table.IsJSON():
			p.notef("%s, or where that is missing %s", line, feed.QuoteAll(rivals))
		default:
			p.notef("%s, not %s (--map chooses)", line, feed.QuoteAll(rivals))
		}
	}
	var unread []string
	for i, header := range table.Header {
		if !shown[i] && header != "" {
			unread = append(unread, header)
		}
	}
	if len(unread) > 0 {
		p.notef("  not read: %s", feed.QuoteAll(unread))
	}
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
