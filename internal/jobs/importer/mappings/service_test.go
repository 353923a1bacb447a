package mappings_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/onepart/onepart/internal/ground/domain"
	"github.com/onepart/onepart/internal/jobs/importer/mappings"
	"github.com/onepart/onepart/internal/storage/store"
	"github.com/onepart/onepart/internal/storage/store/storetest"
)

func save(t *testing.T, s *mappings.Service, connection string, m mappings.Mapping) {
	t.Helper()
	if err := s.Save(t.Context(), connection, m); err != nil {
		t.Fatal(err)
	}
}

func TestAMappingComesBackAsItWasSaved(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		service := mappings.New(s)
		want := mappings.Mapping{
			Name: "Préstamo 週次", Header: []string{"品番", "", "a\x00b", "<Pack>"}, Map: map[string]string{"sku": "品番", "name": ""},
			Set: map[string]string{"currency": "JPY"}, System: "none", Sheet: "Items", Encoding: "shift_jis", Decimal: "point", Source: "jp", SavedBy: "ana",
		}
		save(t, service, "ck", want)
		got, err := service.Get(t.Context(), "ck", want.Name)
		if err != nil || got.SavedAt.IsZero() {
			t.Fatal(got, err)
		}
		want.SavedAt = got.SavedAt
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
		for _, name := range []string{"other", "a\x00", "\xff"} {
			_, err := service.Get(t.Context(), "ck", name)
			if deleteErr := service.Delete(t.Context(), "ck", name); !errors.Is(err, store.ErrNotFound) || !errors.Is(deleteErr, store.ErrNotFound) {
				t.Errorf("%q: %v and %v", name, err, deleteErr)
			}
		}
	})
}

func TestAMappingPastALimitIsRefused(t *testing.T) {
	service, header := mappings.New(storetest.Open(t, "")), []string{"Mark"}
	wantFault := func(parameter string, m mappings.Mapping) {
		t.Helper()
		err := service.Save(t.Context(), "ck", m)
		if fault, isFault := errors.AsType[*domain.InputError](err); !isFault || fault.Parameter != parameter {
			t.Errorf("%.20q: got %v, want a fault in %s", m.Name, err, parameter)
		}
	}
	for _, name := range []string{"", "None", "..", "a/b", "a ", "a\n", strings.Repeat("é", mappings.MaxNameLength+1)} {
		wantFault("name", mappings.Mapping{Name: name, Header: header})
	}
	wantFault("header", mappings.Mapping{Name: "blank", Header: []string{""}})
	wantFault("decimal", mappings.Mapping{Name: "dot", Header: header, Decimal: "dot"})
	wantFault("mapping", mappings.Mapping{Name: "latin", Header: header, Set: map[string]string{"pack": "\xe9"}})
	wantFault("mapping", mappings.Mapping{Name: "large", Header: []string{strings.Repeat("a", mappings.MaxBytes)}})

	for i := range mappings.MaxMappings {
		save(t, service, "ck", mappings.Mapping{Name: fmt.Sprint(i), Header: header})
	}
	wantFault("name", mappings.Mapping{Name: "more", Header: header})
	save(t, service, "ck", mappings.Mapping{Name: "0", Header: header})
	save(t, service, "other", mappings.Mapping{Name: "more", Header: header})
}
