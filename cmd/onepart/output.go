package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

func (p *program) printJSON(value any) error {
	encoder := json.NewEncoder(p.stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// printTable aligns the rows under the header, which may be nil.
func (p *program) printTable(header []string, rows [][]string) error {
	if header != nil {
		rows = append([][]string{header}, rows...)
	}
	var aligned strings.Builder
	table := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = printable(cell)
		}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	if err := table.Flush(); err != nil {
		return err
	}
	for line := range strings.Lines(aligned.String()) {
		if _, err := fmt.Fprintln(p.stdout, strings.TrimRight(line, " \n")); err != nil {
			return err
		}
	}
	return nil
}

// printf prints a result and ends the line.
func (p *program) printf(format string, args ...any) {
	fmt.Fprintln(p.stdout, printableLines(fmt.Sprintf(format, args...)))
}

// notef is printf for standard error.
func (p *program) notef(format string, args ...any) {
	fmt.Fprintln(p.stderr, printableLines(fmt.Sprintf(format, args...)))
}

// progress draws a bar on standard error if that is a terminal. A total of -1 means that it is not
// known. Call Add or Set64 on it, or copy bytes to it, and Finish before printing anything else.
func (p *program) progress(description string, total int64) *progressbar.ProgressBar {
	screen := p.stderr
	if !isTerminal(screen) || total == 0 {
		screen, total = io.Discard, -1
	}
	return progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(screen),
		progressbar.OptionSetDescription(printable(description)),
		progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish(),
		// The library's spinner goroutine reads the bar without its lock, so the spinner turns with each step instead.
		progressbar.OptionSetSpinnerChangeInterval(0),
	)
}

func isTerminal(w io.Writer) bool {
	file, isFile := w.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}

// printable spells out the characters that a terminal would act on, so that a record's text cannot
// move the cursor, add a row or reverse its neighbours.
func printable(text string) string {
	var safe strings.Builder
	for _, r := range text {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			safe.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

func printableLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = printable(line)
	}
	return strings.Join(lines, "\n")
}
