name: Business Central
signs:
  - [No., Description, Base Unit of Measure]
  - [No., Description, Base Unit of Measure, Unit Price]
  - [No., Description, Unit Price, Blocked]
  - [Nr., Beschreibung, Basiseinheitencode]
  - [Nr., Beschreibung, Basiseinheit]
  - [number, displayName, unitPrice]
fields:
  sku: [No., Nr., number]
  name: [Description, Beschreibung, displayName]
  # The unit price is that of the base unit, whatever it is sold in.
  unit_of_measure: [Base Unit of Measure, Basiseinheitencode, Basiseinheit, baseUnitOfMeasureCode]
