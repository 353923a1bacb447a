headers:
  sku: [Codice articolo, Cod. articolo, Cod. art., Codice prodotto, Cod. prodotto, Riferimento interno, Codice]
  name: [Nome prodotto, Nome del prodotto, Nome articolo, Nome, Denominazione, Titolo]
  upc: [Codice a barre, Cod. a barre, Codice barre, Codice EAN, Cod. EAN]
  unit_of_measure: [Unità di misura, Unità misura, Unità di misura base, Unità]
  list_price:
    [Prezzo, Prezzo di vendita, Prezzo vendita, Prezzo di listino, Prezzo listino, Prezzo unitario, Prezzo netto, Listino, Listino 1, Prezzo al pubblico, Prezzo ivato]
  currency: [Valuta]
  delete_flag: [Eliminato]
  price_per: [Unità di prezzo, Prezzo per]
  sale_status: [Stato]
  for_sale: [Attivo]
  not_for_sale: [Inattivo, Archiviato, Bloccato, Obsoleto, Fuori catalogo]
fallbacks:
  sku: [Riferimento]
  name: [Descrizione articolo, Descrizione prodotto, Descrizione, Prodotto, Articolo]
  description: [Descrizione, Descrizione articolo, Descrizione prodotto, Descrizione estesa]
last_resorts:
  sku: [Articolo]
orders:
  quantity: [Quantità, Q.tà, Quantità ordinata]
  price: [Prezzo di acquisto]
  total: [Importo, Totale]
  remark: [Sconto]
words:
  "yes": [vero]
  for_sale: [attivo, attiva, disponibile, pubblicato, nuovo]
  not_for_sale: [inattivo, non attivo, disattivato, disattivo, archiviato, eliminato, bloccato, fuori catalogo, fuori produzione, bozza]
