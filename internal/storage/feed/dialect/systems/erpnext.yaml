name: ERPNext
signs:
  - [Item Code, Default Unit of Measure]
  - [Item Code, Standard Selling Rate]
  - [Item Code, Barcode (Barcodes)]
  - [Item Name, Standard Selling Rate]
  - [Item Code, Has Variants]
  - [item_code, stock_uom]
  - [item_code, standard_rate]
ragged: true
# Among the technical names, this is the id.
misleading: [name]
fields:
  erp_product_id: [ID]
  sku: [Item Code]
  name: [Item Name]
  variant_option: [Attribute Value (Variant Attributes), Attribute Value (Attributes), Attribute Value]
  unit_of_measure: [Default Unit of Measure, stock_uom]
  list_price: [Standard Selling Rate, standard_rate]
  upc: [Barcode (Barcodes), Barcode]
  for_sale: [Allow Sales, Is Sales Item]
  not_for_sale: [Disabled]
tidy:
  erp_product_id: [{find: '^"(.*)"$', put: $1}]
rows:
  # The Data Import Template has notes under its header, each with a label in the first column.
  - {kind: ignored, filled: ["Column Labels:", "Column Name:"]}
  - {kind: continuation, blank: [ID, Item Code, Item Name, Standard Selling Rate, standard_rate]}
