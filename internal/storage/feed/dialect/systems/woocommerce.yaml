name: WooCommerce
signs:
  - [Regular price, Published]
  - [Regular price, Parent]
  - [Name, Attribute 1 value(s)]
  - [Name, Published, Visibility in catalog]
  - [Regulärer Preis, Veröffentlicht]
  - [Tarif régulier, Publié]
  - [Precio normal, Publicado]
  - [Prezzo di listino, Pubblicato]
  - [Preço, Publicado, Tipo]
  - [Reguliere prijs, Gepubliceerd]
# The exporter adds a column when a product first needs it, and does not pad the rows above.
ragged: true
fields:
  list_price: [Regular price]
  upc: ["GTIN, UPC, EAN, or ISBN", GTIN12 / UPC, GTIN13 / EAN, GTIN8]
  for_sale: [Published, Veröffentlicht, Publié, Publicado, Pubblicato, Gepubliceerd]
tidy:
  # -1 is a draft, 2 waits for review, and 0 is private or, for a variation, disabled.
  for_sale: [{find: '^(-1|2)(\.0)?$', put: "no"}]
parent:
  named_in: [Parent, Übergeordnetes Produkt, Superior, Genitore, Ascendente, Hoofd]
  keys: ["id:{ID}", SKU, Artikelnummer, UGS]
rows:
  - {kind: variant, has: {Type: [variation]}}
  - {kind: variant, has: {Typ: [variation]}}
  - {kind: variant, has: {Tipo: [variation]}}
variants:
  # In a product's own row these columns list the values of all its variations.
  fields:
    variant_option:
      [Attribute * value(s), Attribut * Wert(e), Valeur(s) de l'attribut *, Valor(es) del atributo *, Valore dell'attributo *, Valores do atributo *,
       Attribuut * waarde(n)]
