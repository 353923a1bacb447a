name: BigCommerce
signs:
  - [Item, ID, Name, Options]
  - [Item, ID, Name, SKU]
  - [Item, Name, SKU, Options]
  - [Item, Name, Is Visible]
ragged: true
fields:
  name: [Name]
  list_price: [Price]
  upc: [UPC/EAN, Global Trade Number]
  for_sale: [Is Visible]
tidy:
  erp_product_id: [{find: '\.0$'}]
  # Options run together, as in Type=Rectangle|Name=Size|Value=XSType=Swatch|Name=Color|Value=Silver[#cccccc].
  variant_option:
    - {find: '\[(#|https?:)[^\]]*\]'}
    - {find: '\s*Type=[^|]*\|Name=[^|]*\|Value=', put: ", "}
    - {find: '^, '}
rows:
  - {kind: variant, has: {Item: [Variant]}}
  - {kind: ignored, has: {Item: [Image, Video]}}
variants:
  # Products and variants are numbered apart, so one number may be both's.
  fields: {erp_product_id: ["variant-{ID}"], variant_option: [Options]}
  inherit: [list_price]
