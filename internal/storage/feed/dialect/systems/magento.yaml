name: Magento
signs:
  - [sku, store_view_code]
  - [sku, product_online]
  - [sku, attribute_set_code]
fields:
  for_sale: [product_online]
tidy:
  for_sale: [{find: '^2(\.0+)?$', put: "no"}]
parent: {named_in: [sku], keys: [sku]}
rows:
  - {kind: override, filled: [store_view_code]}
  - {kind: ignored, blank: [sku, name, price]}
