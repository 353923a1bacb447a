package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/onepart/onepart/config"
	"github.com/onepart/onepart/internal/jobs/importer/mappings"
	"github.com/onepart/onepart/internal/storage/store"
)

type mappingCommand struct {
	connectionFlag
	jsonFlag

	List   mappingListCommand   `cmd:"" help:"List the saved mappings, newest first."`
	Show   mappingShowCommand   `cmd:"" help:"Show a mapping's header and settings."`
	Remove mappingRemoveCommand `cmd:"" help:"Remove a mapping."`
}

type (
	mappingListCommand struct{}
	mappingShowCommand struct {
		Name string `arg:"" help:"The mapping's name."`
	}
	mappingRemoveCommand struct {
		Name string `arg:"" help:"The mapping's name."`
	}
)

func (c *mappingCommand) with(ctx context.Context, p *program, work func(*mappings.Service, *config.Connection) error) error {
	a, connection, err := p.openConnection(ctx, c.Connection)
	if err != nil {
		return err
	}
	defer a.Close()
	return work(mappings.New(a.store), connection)
}

func (c *mappingListCommand) Run(ctx context.Context, p *program, mapping *mappingCommand) error {
	return mapping.with(ctx, p, func(service *mappings.Service, connection *config.Connection) error {
		all, err := service.List(ctx, connection.ID)
		switch {
		case err != nil:
			return err
		case mapping.JSON:
			return p.printJSON(map[string]any{"mappings": all})
		case len(all) == 0:
			p.notef("%s has no saved mappings. \"import --save-mapping NAME\" saves one.", connection.ID)
			return nil
		}
		rows := make([][]string, len(all))
		for i, m := range all {
			rows[i] = []string{m.Name, strconv.Itoa(len(m.Header)), m.SavedBy, m.SavedAt.Format(time.RFC3339), strings.Join(flagsOf(m), " ")}
		}
		return p.printTable([]string{"MAPPING", "COLUMNS", "SAVED BY", "AT", "FLAGS"}, rows)
	})
}

func (c *mappingShowCommand) Run(ctx context.Context, p *program, mapping *mappingCommand) error {
	return mapping.with(ctx, p, func(service *mappings.Service, connection *config.Connection) error {
		m, err := service.Get(ctx, connection.ID, c.Name)
		switch {
		case err != nil:
			return explainMissingMapping(err, connection, c.Name)
		case mapping.JSON:
			return p.printJSON(m)
		}
		header := make([]string, len(m.Header))
		for i, column := range m.Header {
			header[i] = strconv.Quote(column)
		}
		rows := [][]string{{"name", m.Name}, {"saved", m.SavedAt.Format(time.RFC3339) + " by " + m.SavedBy}, {"header", strings.Join(header, ", ")}}
		label := "flags"
		for _, flag := range flagsOf(m) {
			rows, label = append(rows, []string{label, flag}), ""
		}
		return p.printTable(nil, rows)
	})
}

func (c *mappingRemoveCommand) Run(ctx context.Context, p *program, mapping *mappingCommand) error {
	return mapping.with(ctx, p, func(service *mappings.Service, connection *config.Connection) error {
		switch err := service.Delete(ctx, connection.ID, c.Name); {
		case err != nil:
			return explainMissingMapping(err, connection, c.Name)
		case mapping.JSON:
			return p.printJSON(map[string]string{"removed": c.Name})
		}
		p.printf("Removed the mapping %q.", c.Name)
		return nil
	})
}

func explainMissingMapping(err error, connection *config.Connection, name string) error {
	if errors.Is(err, store.ErrNotFound) {
		return fmt.Errorf("%s has no saved mapping %q; \"mapping list\" shows them", connection.ID, name)
	}
	return err
}

// flagsOf spells a mapping as the flags of import that say the same.
func flagsOf(m mappings.Mapping) (flags []string) {
	addFields := func(flag string, fields map[string]string) {
		for _, field := range slices.Sorted(maps.Keys(fields)) {
			flags = append(flags, flag+" "+shellWord(field+"="+fields[field]))
		}
	}
	addFields("--map", m.Map)
	addFields("--set", m.Set)
	for _, option := range [][2]string{{"--system", m.System}, {"--sheet", m.Sheet}, {"--encoding", m.Encoding}, {"--decimal", m.Decimal}, {"--source", m.Source}} {
		if option[1] != "" {
			flags = append(flags, option[0]+" "+shellWord(option[1]))
		}
	}
	return flags
}
