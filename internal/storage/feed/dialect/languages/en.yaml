# More English headers are in feed/fields.go, where orders share them.
headers:
  variant_option:
    [Variant Name, Variation Name, Variant Title, Variant Values, Variant, Option Value,
     Option1 Value, Option2 Value, Option3 Value, Option Value 1, Option Value 2, Option Value 3]
  price_per:
    [Price Unit, Price Units, Pricing Unit, Price Per, Priced Per, Per, Price UOM, Pricing UOM, Price U/M, Price Quantity, Price Qty,
     Price Per Qty, Price Per Quantity, Price Unit Qty, Price Basis, Price Base Qty, Price Divisor]
  sale_status:
    [Status, Item Status, Product Status, Article Status, Part Status, SKU Status, Sales Status, Active Status, Record Status,
     Lifecycle Status, Lifecycle]
  for_sale: [Active, Is Active, Item Active, Active Flag, Enabled, Is Enabled, For Sale, Can Be Sold]
  not_for_sale:
    [Inactive, Is Inactive, Item Inactive, Inactive Flag, Archived, Is Archived, Disabled, Is Disabled, Discontinued, Is Discontinued,
     Obsolete, Is Obsolete, Blocked, Sales Blocked, Retired, Not For Sale]
fallbacks:
  sku: [Custom SKU]
  unit_of_measure: [Default Unit of Measure, Stock UOM, Usage Unit]
  list_price: [Sales Price/Rate, Standard Selling Rate, Selling Rate, Sales Rate, Default Price, Rate]
last_resorts:
  sku: [Item, Article, Part, Material]
words:
  "yes": ["yes", "y", "true", t, x, "1", "-1", "on"]
  "no": ["no", "n", "false", f, "0", "off"]
  for_sale:
    [active, a, enabled, live, published, publish, available, current, released, approved, new, normal, for sale, on sale, unlisted,
     in stock, out of stock, low stock, backorder, preorder]
  not_for_sale:
    [inactive, i, not active, deactivated, disabled, archived, draft, discontinued, obsolete, deleted, trash, blocked, retired, delisted,
     withdrawn, suspended, end of life, eol, not for sale, do not use, do not sell]
