name: NetSuite
signs:
  - [Internal ID, Name, Display Name]
  - [Internal ID, Display Name, Base Price]
  - [Name, Display Name, Base Price]
  - [Internal ID, Name, Description, Type, Base Price]
  - [Internal ID, Name, Price Level]
  - [Item Name/Number]
spare_id: [Item Name/Number, Name]
fields:
  sku: [SKU, Item Number, Item Name/Number, Name]
  name: [Display Name, Display Name/Code, Sales Description, Description, Item Name/Number, Name]
  description: [Description, Sales Description]
  list_price: [Base Price, Unit Price]
  unit_of_measure: [Primary Sale Unit, Sale Unit]
tidy:
  # A matrix item is listed under its parent, as in A1106 : A1106-09.
  sku: [{find: '^.* : '}]
parent: {named_in: [Internal ID, Name], keys: [Internal ID, Name]}
rows:
  # A search that is joined to pricing has a row for each level.
  - {kind: product, has: {Price Level: [Base Price]}}
  - {kind: override, filled: [Price Level]}
