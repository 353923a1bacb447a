name: Zoho
signs:
  - [Item ID, Item Name, Product Name]
  - [Item ID, Item Name, Selling Price, Purchase Price, Status]
  - [Item ID, Item Name, Rate]
  - [Item Name, AttributeOption1]
  - [Item Name, Rate, Usage unit]
  - [Item Name, Rate, Purchase Rate]
  - [Item Name, Selling Price, Sales Account]
name_as_id: true
fields:
  # Product ID and Product Name are the group's. An item's own name has its options.
  erp_product_id: [Item ID]
  name: [Item Name]
  description: [Sales Description, Description, Item Description]
  list_price: [Selling Price, Rate]
  unit_of_measure: [Unit, Usage unit]
  upc: [UPC, EAN, ISBN]
  for_sale: [Status, Sellable]
