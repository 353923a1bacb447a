typesense:
  nodes: [http://127.0.0.1:8108]
  collection: pantry
  proxy: true
  fields: {erp_product_id: id}
connections:
  - id: pantry
    merge: on
