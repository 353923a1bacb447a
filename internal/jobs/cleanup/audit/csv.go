package audit

import (
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/onepart/onepart/internal/storage/feed"
)

var csvHeader = []string{"finding", "code", "id", "name", "sku", "upc", "upc_case", "unit_of_measure", "price", "message"}

// WriteCSV writes a row for each record of each finding, so that a spreadsheet can filter by either.
// The rows of one finding share its number.
func (r *Report) WriteCSV(w io.Writer) error {
	rows := feed.NewCSVWriter(w)
	if err := rows.Write(csvHeader); err != nil {
		return err
	}
	return r.writeRows(rows)
}

// FleetCSV is WriteCSV for many connections, with each row's connection in the first column.
type FleetCSV struct{ rows *feed.CSVWriter }

// NewFleetCSV writes the header.
func NewFleetCSV(w io.Writer) (*FleetCSV, error) {
	rows := feed.NewCSVWriter(w)
	if err := rows.Write(slices.Concat([]string{"connection"}, csvHeader)); err != nil {
		return nil, err
	}
	return &FleetCSV{rows}, rows.Flush()
}

// Add writes a connection's rows at once, so that its report need not be kept.
func (f *FleetCSV) Add(connection string, r *Report) error {
	return r.writeRows(f.rows, connection)
}

func (r *Report) writeRows(rows *feed.CSVWriter, firstCells ...string) error {
	for number, finding := range r.Findings {
		for i, record := range finding.records {
			price := ""
			if amount, priced := record.Price(); priced {
				price = amount.String()
			}
			if err := rows.Write(slices.Concat(firstCells, []string{
				strconv.Itoa(number + 1), string(finding.Code), finding.IDs[i],
				record.Name, record.SKU, inOneCell(record.UPCs()), inOneCell(record.UPCCases()), record.Unit, price, finding.Message,
			})); err != nil {
				return err
			}
		}
	}
	return rows.Flush()
}

func inOneCell(barcodes iter.Seq[string]) string {
	return strings.Join(slices.Collect(barcodes), ", ")
}
