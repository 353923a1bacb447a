headers:
  sku: [Artikelnummer, Artikel-Nr., Art.-Nr., Art.-Nummer, Artikelcode, Produktnummer, Produkt-Nr., Materialnummer, Teilenummer, Sachnummer, Bestellnummer, Bestell-Nr., Best.-Nr., Interne Referenz]
  name:
    [Artikelname, Artikelbezeichnung, Bezeichnung, Bezeichnung 1, Artikelbezeichnung 1, Produktname, Produktbezeichnung, Kurztext, Artikeltext, Artikeltext 1,
     Materialkurztext, Kurzbezeichnung, Benennung, Titel]
  upc: [EAN-Nummer, EAN-Nr., EAN/GTIN, GTIN/EAN, EAN/Barcode, Strichcode]
  upc_case: [Karton-EAN, EAN Karton, EAN VPE, Kolli-Barcode, Koli-Barcode]
  unit_of_measure: [Einheit, Mengeneinheit, Verkaufseinheit, Maßeinheit, Masseinheit, Basiseinheit, Basiseinheitencode, ME]
  list_price:
    [Preis, Verkaufspreis, Listenpreis, VK-Preis, VK, VK netto, Netto-VK, Std. VK Netto, Verkaufspreis netto, Preis netto, Nettopreis, Einzelpreis, Stückpreis,
     Stueckpreis, Regulärer Preis, VK brutto, Brutto-VK, Verkaufspreis brutto, Preis brutto, Bruttopreis]
  currency: [Währung, Waehrung]
  delete_flag: [Gelöscht, Geloescht]
  variant_option: [Variante, Variantenname, Variantenbezeichnung, Variantenwerte]
  price_per: [Preiseinheit, PE, Preis pro, Preis per, Preis je, Preisbasis, Preismenge]
  sale_status: [Artikelstatus]
  for_sale: [Aktiv, Ist aktiv, Verkäuflich]
  not_for_sale: [Inaktiv, Gesperrt, Verkauf gesperrt, Archiviert, Deaktiviert]
fallbacks:
  name: [Artikelbeschreibung, Produktbeschreibung, Beschreibung, Produkt, Artikel]
  description: [Beschreibung, Artikelbeschreibung, Produktbeschreibung, Langtext, Bezeichnung 2, Artikelbezeichnung 2, Beschreibung 2]
last_resorts:
  sku: [Nr., Artikel]
orders:
  quantity: [Menge, Bestellmenge, Anzahl, Stückzahl, Stueckzahl]
  price: [E-Preis, EK-Preis, Einkaufspreis]
  total: [Gesamtpreis, Gesamt, Summe, Betrag, G-Preis]
  remark: [Bemerkung, Hinweis, Rabatt, Liefertermin]
words:
  "yes": [ja, j, wahr]
  "no": [nein, falsch]
  for_sale: [aktiv, lieferbar, verfügbar, freigegeben, neu]
  not_for_sale: [inaktiv, nicht aktiv, deaktiviert, gesperrt, archiviert, gelöscht, geloescht, ausgelaufen, ausgelistet, eingestellt, Entwurf]
