name: Odoo
signs:
  - [default_code]
  - [name, lst_price]
  - [name, list_price, standard_price]
  - [Name, Internal Reference]
  - [Name, Variant Values]
  - [External ID, Riferimento interno]
spare_id: [External ID, Barcode]
name_as_id: true
# That is a price list's, or 0.
misleading: [price]
fields:
  sku: [default_code, Internal Reference]
  # lst_price has a variant's extra in it.
  list_price: [lst_price, list_price, Sales Price, Public Price]
  unit_of_measure: [Unit of Measure, Unità di misura, uom_id, uom_id/name, uom_name]
  upc: [Barcode]
  variant_option: [Variant Values, Variantenwerte, Valeurs de la variante, Attribute Values, product_template_variant_value_ids, product_template_attribute_value_ids]
  for_sale: [Active, sale_ok, Can be Sold]
tidy:
  # Older versions write an empty field so.
  sku: [{find: '^False$'}]
  upc: [{find: '^False$'}]
  spare_id: [{find: '^False$'}]
  unit_of_measure: [{find: '^\w+\.product_uom_'}]
  variant_option: [{find: '(^|,)[^,:]*: ', put: ", "}, {find: '^(, |False$)'}]
rows:
  # Each further value of a list has a row to itself.
  - kind: continuation
    blank: [ID, External ID, Name, Nome, default_code, Internal Reference, Barcode, lst_price, list_price, Sales Price]
