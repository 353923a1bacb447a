name: QuickBooks Desktop
signs:
  - [Active Status, Item]
  - [Active Status, Type, COGS Account]
  - [Item, Description, COGS Account]
fields:
  erp_product_id: [Item]
  sku: [Item]
  name: [Description, Item]
  unit_of_measure: [U/M]
  list_price: [Price]
tidy:
  # A subitem is listed under its parent, as in Labor:Binding.
  sku: [{find: '^.*:'}]
  unit_of_measure: [{find: ' *\(.*\)$'}]
  list_price: [{find: '^.*%$'}]
rows:
  - {kind: ignored, has: {Type: [Sales Tax Item, Sales Tax Group, Discount, Subtotal, Payment]}}
