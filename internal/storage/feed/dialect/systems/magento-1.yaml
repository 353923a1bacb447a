name: Magento 1
signs:
  - [sku, _store, _type]
  - [sku, _store, _attribute_set]
  - [sku, store, attribute_set]
fields:
  for_sale: [status]
tidy:
  for_sale: [{find: '^2$', put: "no"}]
parent: {named_in: [sku], keys: [sku]}
rows:
  # Import/Export leaves the SKU out of a product's further rows. Dataflow repeats it.
  - {kind: ignored, blank: [sku]}
  - {kind: product, has: {store: [admin]}, filled: [name, type]}
  - {kind: override, filled: [_store, store]}
  - {kind: override, same_parent: true, blank: [name, type, _type]}
