name: Shopify
signs:
  - [Handle, Variant Price]
  - [Handle, Variant SKU]
  - [Handle, Option1 Value]
  - [Title, Option1 Value, Variant Price]
  - [URL handle, Title]
  - [URL handle, Option1 value]
spare_id:
  - Variant ID
  - "{Handle}--{Option1 Value}--{Option2 Value}--{Option3 Value}"
  - "{URL handle}--{Option1 value}--{Option2 value}--{Option3 value}"
name_as_id: true
fields:
  # The ID in a Matrixify export is the product's, which its variants share.
  erp_product_id: []
  sku: [Variant SKU, SKU]
  name: [Title]
  variant_option: [Option* Value]
  list_price: [Variant Price, Price]
  upc: [Variant Barcode, Variant Barcodes, Barcode, Barcodes]
  # Published only says whether it is in the online store.
  for_sale: [Status]
tidy:
  spare_id: [{find: '--Default Title$'}]
  # An apostrophe keeps a spreadsheet from reading digits as a number.
  sku: [{find: "^'"}]
  upc: [{find: "^'"}, {find: '(?i)\b(upc|ean|gtin|isbn):'}]
parent: {named_in: [Handle, URL handle], keys: [Handle, URL handle]}
rows:
  # A product's first row is its first variant too. Rows for further images have no variant's cells.
  - {kind: ignored, same_parent: true, blank: [Option1 Value, Variant SKU, SKU, Variant Price, Price, Variant Barcode, Barcode]}
  - {kind: ignored, blank: [Title, Option1 Value, Variant SKU, SKU, Variant Price, Price, Variant Barcode, Barcode]}
  - {kind: variant, same_parent: true}
  - {kind: variant, blank: [Title]}
