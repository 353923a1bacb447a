name: Square
signs:
  - [Token, Item Name]
  - [Item Name, Variation Name]
spare_id: [Token, Reference Handle, "{Item Name}--{Variation Name}"]
fields:
  name: [Item Name]
  variant_option: [Variation Name]
  list_price: [Price]
tidy:
  variant_option: [{find: '^Regular$'}]
  # The price of such an item is typed in at the till.
  list_price: [{find: '(?i)^variable$'}]
