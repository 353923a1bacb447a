name: BigCommerce (bulk edit)
signs:
  - [Product Code/SKU]
  - [Item Type, Product ID, Product SKU]
  - [Item Type, Product ID, Product Visible?]
fields:
  sku: [Product Code/SKU, Product SKU]
  list_price: [Price]
  upc: [Product UPC/EAN, Global Trade Item Number]
  # Without Allow Purchases? it can still be ordered by phone.
  for_sale: [Product Visible?]
tidy:
  erp_product_id: [{find: '\.0$'}]
  # A SKU's row has its options for a name, as in [RB]Size=Small,[CS]Color=Blue:#0000FF.
  variant_option:
    - {find: ':(#[0-9A-Fa-f]{3,6}(\|#[0-9A-Fa-f]{3,6})*|[^,:]*\.(jpe?g|png|gif))(,|$)', put: "$4"}
    - {find: '(^|,)(\[[A-Z]+\])?[^,=]*=', put: ", "}
    - {find: '^, '}
  list_price:
    - {find: '^\[FIXED\]'}
    - {find: '^\[ADD\]', put: "+"}
    - {find: '^\[REMOVE\]', put: "-"}
rows:
  - {kind: variant, has: {Item Type: [SKU]}}
  - {kind: price_rule, has: {Item Type: [Rule]}}
variants:
  fields: {erp_product_id: ["variant-{Product ID}"], name: [], variant_option: [Product Name, Name]}
  inherit: [list_price]
