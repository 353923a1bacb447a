package channels

import "github.com/onepart/onepart/internal/storage/feed"

// WriteTable writes a row for each record: its id, its full SKU and name, and each channel's keys.
func (k *Keys) WriteTable(rows feed.RowWriter) error {
	row := []string{"id", SKU, Name}
	for _, cut := range k.cuts {
		row = append(row, cut.Channel+" "+cut.Field)
	}
	if err := rows.Write(row); err != nil {
		return err
	}
	for i := range k.listings {
		l := &k.listings[i]
		row = append(row[:0], l.id, l.sku, l.name)
		for _, cut := range k.cuts {
			row = append(row, cut.key(l))
		}
		if err := rows.Write(row); err != nil {
			return err
		}
	}
	return rows.Flush()
}
