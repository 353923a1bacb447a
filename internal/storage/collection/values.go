package collection

import (
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/onepart/onepart/merge"
)

// barcodeList is a record's UPCs or its case UPCs. Two roles hold it: the field and its overflow.
type barcodeList []string

// valueOf is what a record has for a role: text, a price, a count, a flag, a list or a
// barcodeList. The connection is no part of a record.
func valueOf(role Role, r *merge.Record) any {
	switch role {
	case ID:
		return strings.TrimSpace(r.ID)
	case Name:
		return r.Name
	case SKU:
		return strings.TrimSpace(r.SKU)
	case UPC, MoreUPCs:
		return barcodesOf(r.UPC, r.MoreUPCs)
	case UPCCase, MoreUPCCases:
		return barcodesOf(r.UPCCase, r.MoreUPCCases)
	case Unit:
		return r.Unit
	case UnitsPerCase:
		return r.UnitsPerCase
	case ListPrice:
		return r.ListPrice
	case Price1:
		return r.Price1
	case Deleted:
		return r.Deleted
	case Pack:
		return r.Pack
	case Description:
		return r.Description
	case Source:
		return r.Source
	case RawSource:
		return r.RawSource
	case Currency:
		return r.Currency
	case PriceFrom:
		return r.PriceFrom
	case FormerKeys:
		return r.FormerKeys
	case ReconciledInto:
		return r.ReconciledInto
	case ReconciledPrice:
		return r.ReconciledPrice
	case ReconciledConflicts:
		return r.ReconciledConflicts
	case ImportedInactive:
		// As text, the mark is absent unless it is set, and fits a schema that takes every new field for text.
		if r.Imported.Inactive {
			return "true"
		}
		return ""
	case ImportedID:
		return r.Imported.ID
	case ImportedSource:
		return r.Imported.Source
	}
	return nil
}

func barcodesOf(first string, more []string) (list barcodeList) {
	for _, code := range append([]string{first}, more...) {
		if code = strings.TrimSpace(code); code != "" {
			list = append(list, code)
		}
	}
	return list
}

// differ reports whether two records have different values for the role.
func differ(role Role, a, b *merge.Record) bool {
	other := valueOf(role, b)
	switch value := valueOf(role, a).(type) {
	case decimal.Decimal:
		return !value.Equal(other.(decimal.Decimal))
	case []string:
		return !slices.Equal(value, other.([]string))
	case barcodeList:
		return !slices.Equal(value, other.(barcodeList))
	default:
		return value != other
	}
}

// changedRoles lists the roles for which two records have different values.
func changedRoles(before, after *merge.Record) (roles []Role) {
	for role := range Roles {
		if differ(role, before, after) {
			roles = append(roles, role)
		}
	}
	return roles
}
