name: Lightspeed (eCom)
signs:
  - [Article_Code, Price_Old]
  - [Internal_ID, Internal_Variant_ID]
name_as_id: true
fields:
  erp_product_id: [Internal_Variant_ID]
  sku: [SKU, Article_Code]
  name: [US_Title_Short, EN_Title_Short, NL_Title_Short, DE_Title_Short, FR_Title_Short]
  variant_option: [US_Variant, EN_Variant, NL_Variant]
  for_sale: [Visible]
  # Price_Unit and Unit are a price to compare by, such as that of a litre.
  price_per: []
  unit_of_measure: []
tidy:
  variant_option: [{find: '^(Default|Standaard)$'}, {find: '"'}]
