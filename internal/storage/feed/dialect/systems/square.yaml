name: Square
signs:
  - [Token, Item Name]
  - [Item Name, Variation Name]
spare_id: [Token, Reference Handle]
name_as_id: true
fields:
  name: [Item Name]
  variant_option: [Variation Name]
  list_price: [Price]
  unit_of_measure: [Unit and Precision]
  # Its visibility only says whether it is in the online store.
  for_sale: [Sellable]
  not_for_sale: [Archived]
tidy:
  variant_option: [{find: '^Regular$'}]
  # The price of such an item is typed in at the till.
  list_price: [{find: '(?i)^variable$'}]
  unit_of_measure: [{find: ' +1(\.0*)?$'}]
