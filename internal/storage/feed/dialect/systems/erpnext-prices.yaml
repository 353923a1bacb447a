name: ERPNext (item prices)
signs:
  - [Item Code, Price List, Rate]
  - [item_code, price_list, price_list_rate]
ragged: true
misleading: [name]
fields:
  # The ID is the price's, not the item's.
  erp_product_id: []
  sku: [Item Code]
  name: [Item Name]
  list_price: [Rate, price_list_rate]
rows:
  - {kind: ignored, filled: ["Column Labels:", "Column Name:"]}
  # A cost, or one customer's price, is no list price.
  - {kind: ignored, has: {Selling: ["0", "No"]}}
  - {kind: ignored, has: {Price List: [Standard Buying]}}
  - {kind: ignored, has: {Selling: ["1", "Yes"]}, filled: [Customer]}
