//go:build unix

package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/storage/collection/collectiontest"
	"github.com/onepart/onepart/search"
)

// importSite is a data folder and a config, on which onepart runs as a process of its own.
type importSite struct {
	testing.TB
	dir      string
	settings config.Config
}

// newImportSite uses the collection, or the embedded engine for nil.
func newImportSite(t testing.TB, c *collectiontest.Collection) *importSite {
	s := &importSite{TB: t, dir: t.TempDir()}
	s.settings.Data = filepath.Join(s.dir, "onepart-data")
	text := "connections: [{id: ck}]\n"
	if c != nil {
		s.settings.Typesense = c.Typesense
		text += fmt.Sprintf("typesense: {nodes: [%q], api_key: %q, collection: %q}\n", c.Nodes[0], c.APIKey, c.Collection)
	}
	s.must(os.WriteFile(filepath.Join(s.dir, "onepart.yaml"), []byte(text), 0o600))
	return s
}

func (s *importSite) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *importSite) command(verb string, args ...string) *exec.Cmd {
	command := exec.CommandContext(s.Context(), "onepart", append([]string{verb, "--connection", "ck"}, args...)...)
	command.Dir = s.dir
	return command
}

func (s *importSite) run(verb string, args ...string) ([]byte, *os.ProcessState) {
	s.Helper()
	command := s.command(verb, args...)
	var stderr bytes.Buffer
	command.Stderr = &stderr
	stdout, err := command.Output()
	if err != nil {
		s.Fatalf("onepart %s: %v\n%s", verb, err, &stderr)
	}
	return stdout, command.ProcessState
}

// catalog writes an invented catalog of the records numbered from first to before end.
func (s *importSite) catalog(first, end, cents int) string {
	file, err := os.CreateTemp(s.dir, "*.csv")
	s.must(err)
	defer file.Close()
	out := bufio.NewWriter(file)
	flavours := strings.Fields("Garlic Caraway Juniper Ginger Smoked Fennel Beet Dill Apple Curry Lemon")
	fmt.Fprintln(out, "Item ID,Product Name,SKU,Barcode,UOM,Price")
	for i := first; i < end; i++ {
		fmt.Fprintf(out, "%d,%s %s Kraut %d/%d oz,KR-%07d,%012d,case,%d.%02d\n",
			i, flavours[i%11], flavours[i/11%11], i%24+1, i%997, i, 700000000000+i*7, i%90+1, cents)
	}
	s.must(out.Flush())
	return file.Name()
}

// killOnce starts an import and sends it SIGKILL as soon as the moment has come.
func (s *importSite) killOnce(moment func() bool, args ...string) (killed bool) {
	command := s.command("import", args...)
	s.must(command.Start())
	for deadline := time.Now().Add(2 * time.Minute); !moment(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.Fatal("the import never came that far")
		}
	}
	_ = command.Process.Kill() // it may just have ended
	return command.Wait() != nil
}

func TestAKilledImportEndsAsAnUnbrokenOne(t *testing.T) {
	const stored, first, end = 600, 200, 11_000
	prepare := func(s *importSite) (snapshot string) {
		s.run("import", s.catalog(0, stored, 10))
		return s.catalog(first, end, 20)
	}
	unbroken := newImportSite(t, nil)
	unbroken.run("import", "--full", prepare(unbroken))
	want, _ := unbroken.run("export")

	test := func(s *importSite) {
		snapshot := prepare(s)
		engine, err := (&app{config: &s.settings}).openEngine(s.Context())
		s.must(err)
		defer engine.Close()
		has := func(id int) func() bool {
			return func() bool {
				found, err := engine.Get(s.Context(), "ck", []string{search.NewHandle("ck", "", strconv.Itoa(id))})
				s.must(err)
				return len(found) > 0
			}
		}
		start := time.Now()
		s.killOnce(func() bool { return time.Since(start) > 60*time.Millisecond }, "--full", snapshot)
		killed := s.killOnce(has(stored), "--full", snapshot)
		s.killOnce(has(end-1000), "--full", snapshot)

		s.run("import", "--full", snapshot)
		if got, _ := s.run("export"); !bytes.Equal(got, want) {
			s.Errorf("%d records after the kills, and %d others after one run", bytes.Count(got, []byte("\n")), bytes.Count(want, []byte("\n")))
		}
		if !killed {
			s.Skip("the import ended before it could be killed while writing")
		}
	}
	t.Run("embedded", func(t *testing.T) { test(newImportSite(t, nil)) })
	t.Run("typesense", func(t *testing.T) { test(newImportSite(t, collectiontest.Missing(t))) })
}

func TestMatchAnswersAnOrderOfAnyLengthInOrder(t *testing.T) {
	const lines, records = 2*search.MaxLines + 1, 50
	s := newImportSite(t, nil)
	s.run("import", s.catalog(0, records, 0))
	order := "sku,ref\n"
	for i := range lines {
		order += fmt.Sprintf("KR-%07d,%d\n", i%records, i)
	}
	s.must(os.WriteFile(filepath.Join(s.dir, "order.csv"), []byte(order), 0o600))
	printed, _ := s.run("match", "--json", "order.csv")
	var answer search.MatchAnswer
	if s.must(json.Unmarshal(printed, &answer)); len(answer.Results) != lines {
		t.Fatalf("%d results, want %d", len(answer.Results), lines)
	}
	for i, result := range answer.Results {
		if string(result.Ref) != fmt.Sprintf(`"%d"`, i) || result.Part == nil || result.Part.ID != strconv.Itoa(i%records) {
			t.Fatalf("result %d is %+v", i, result)
		}
	}
}
