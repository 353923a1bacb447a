name: Lightspeed (X-Series)
signs:
  - [handle, sku, retail_price]
  - [handle, name, variant_option_one_value]
name_as_id: true
fields:
  name: [name]
  variant_option: [variant_option_one_value, variant_option_two_value, variant_option_three_value]
  list_price: [retail_price]
  # active_online only says whether it is in the online store.
  for_sale: [active]
tidy:
  variant_option: [{find: '^Default$'}]
rows:
  # A bundle's components repeat its SKU under their own ids.
  - {kind: ignored, filled: [composite_sku], blank: [name, retail_price]}
