package importer

// phrase is a part of a message that names an option: by its flag, and for someone who fills in a form.
type phrase struct{ withFlag, flagless string }

var (
	mendOrSkip        = phrase{"mend the file, or pass --skip-bad to import the rest", "mend the file, or skip the bad rows to import the rest"}
	force             = phrase{"pass --force", "force the import"}
	theSnapshot       = phrase{"--full", "the snapshot"}
	noEmptySnapshot   = phrase{"--full takes no empty snapshot", "a snapshot cannot be empty"}
	sourceFlag        = phrase{"--source: ", ""}
	theSource         = phrase{"--source", "the chosen source"}
	chooseSource      = phrase{"pass --source with one of: ", "choose one of these sources: "}
	leaveSourceUnread = phrase{"pass --map source= to leave the column unread", "leave the source column unread"}
	leaveIDUnread     = phrase{"pass --map erp_product_id= to go by the SKUs", "leave the id column unread to go by the SKUs"}
	overruleStatus    = phrase{"import again with --set for_sale=yes --set not_for_sale=no", "import again with for_sale set to yes and not_for_sale to no"}
	sayIDOrSKU        = phrase{"say which with --map erp_product_id=COLUMN or --map sku=COLUMN", "choose the column as the id or as the SKU"}
)

func (r *run) word(p phrase) string {
	if r.Read.IsUpload {
		return p.flagless
	}
	return p.withFlag
}

func (r *run) askForSource(among string) string { return r.word(chooseSource) + among }
