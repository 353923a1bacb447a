name: Lightspeed (R-Series)
signs:
  - [System ID, Item]
  - [System ID, Custom SKU]
  - [System ID, Manufact. SKU]
fields:
  erp_product_id: [System ID]
  sku: [Custom SKU, Manufact. SKU]
  name: [Item, Description]
  list_price: [Price, Default Price]
