headers:
  sku: [Productnummer, Productcode, Interne referentie]
  name: [Artikelnaam, Productnaam, Naam, Benaming]
  upc: [Streepjescode]
  unit_of_measure: [Eenheid, Verkoopeenheid, Maateenheid, Basiseenheid]
  list_price:
    [Prijs, Verkoopprijs, Verkoopprijs excl. btw, Prijs excl. btw, Prijs ex. btw, Stukprijs, Eenheidsprijs, Prijs per stuk, Catalogusprijs, Reguliere prijs, Brutoprijs, Nettoprijs,
     Adviesprijs, Verkoopprijs incl. btw, Prijs incl. btw]
  currency: [Munteenheid]
  delete_flag: [Verwijderd]
  price_per: [Prijseenheid, Prijs per]
  for_sale: [Actief]
  not_for_sale: [Inactief, Geblokkeerd, Gearchiveerd, Vervallen]
fallbacks:
  sku: [Nummer, Referentie]
  name: [Artikelomschrijving, Productomschrijving, Omschrijving, Beschrijving]
  description: [Omschrijving, Artikelomschrijving, Beschrijving]
orders:
  quantity: [Aantal, Hoeveelheid, Bestelaantal]
  price: [Inkoopprijs]
  total: [Totaal, Bedrag]
  remark: [Opmerking, Korting]
words:
  "yes": [waar]
  "no": [nee, onwaar]
  for_sale: [actief, leverbaar, nieuw]
  not_for_sale: [inactief, niet actief, geblokkeerd, gearchiveerd, verwijderd, vervallen, uit assortiment]
