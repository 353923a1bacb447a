name: QuickBooks Online
signs:
  - [Product/Service Name]
  - [Product/Service, Sales Price]
  - [Product/Service, Type]
name_as_id: true
fields:
  # A name keeps its category, as in Shirts:Large, which may be all that tells it from another.
  name: [Product/Service Name, Product/Service]
  variant_option: [Variant Name]
  description: [Sales Description]
  list_price: [Sales Price / Rate, Sales Price, Price]
rows:
  - {kind: variant, has: {"Single,parent or variant?": [Variant]}}
