connections:
  - id: ck
    type: wherefour
    currency: USD
    channels:
      marketplace: {sku_length: 20, name_length: 25}
