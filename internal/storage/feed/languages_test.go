package feed

import (
	"strings"
	"testing"
)

func TestHeadersInOtherLanguages(t *testing.T) {
	for _, header := range []string{
		"Art.-Nr.;Bezeichnung;EAN;ME;EK-Preis;VK-Preis",
		"ARTIKELNUMMER;Beschreibung;Strichcode;Einheit;Einkaufspreis;Preis",
		"Référence;Désignation;Code-barres;Unité;Prix d'achat;Prix de vente HT",
		"REFERENCE;LIBELLE;GENCOD;UNITE;PRIX TTC;PRIX HT",
		"Código;Descripción;Código de barras;Unidad;Precio de compra;Precio",
		"Cod. articolo;Descrizione;Codice a barre;U.M.;Costo;Prezzo",
		"Código;Descrição;GTIN/EAN;Unidade;Preço de custo;Preço",
		"Artikelnr;Omschrijving;Streepjescode;Eenheid;Inkoopprijs;Verkoopprijs",
		"商品コード;商品名;JANコード;単位;仕入単価;単価（税抜）",
		"商品ｺｰﾄﾞ;品名;ＪＡＮ;単位;原価;販売価格",
	} {
		wantEntries(t, header+"\n0031;Tee;4000000000228;kg;1;2\n", Options{}, "0031 | Tee | sku 0031 | upc 4000000000228 | price 2 | unit kg")
	}
}

func TestOneForeignWordAmongEnglishHeaders(t *testing.T) {
	wantEntries(t, "id,name,price,Reference\n1,Shirt,10,PO-1\n", Options{}, "1 | Shirt | price 10")
	wantEntries(t, "Code,Description,Bestellnummer\nS,Shirt,77\n", Options{}, "S | Shirt | sku S")
	wantEntries(t, "Item Number,Description,Nombre\nS,Shirt,Juan\n", Options{}, "S | Shirt | sku S")
	wantEntries(t, "Reference,Name\nS,Shirt\n", Options{}, "S | Shirt | sku S")
	wantEntries(t, "No.,商品コード,商品名,単価\n1,S,緑茶,\"1,200円\"\n", Options{}, "S | 緑茶 | sku S | price 1200 JPY")
}

func TestAVagueHeaderAsTheOnlyKey(t *testing.T) {
	for _, header := range []string{"Artikel;Bezeichnung", "Nr.;Beschreibung", "N°;Description", "Item;Description", "Articolo;Descrizione"} {
		wantEntries(t, header+"\n4410;Tee\n", Options{}, "4410 | Tee | sku 4410")
		wantError(t, textFile("items.csv", header+"\n1;Tee\n2;Kaffee\n"), Options{}, "no header names a column for sku")
	}
	wantError(t, textFile("items.csv", "Item;Price\nTea;2\n"), Options{}, "no header names a column for sku")
}

func TestACurrencyInAPricesHeader(t *testing.T) {
	for header, want := range map[string]Mark{
		"Preis (EUR)": "EUR", "Preis in €": "EUR", "Prix HT €": "EUR", "VK [CHF]": "CHF", "単価（円）": "JPY", "price_usd": "USD", "Price ($)": "$", "Price€": "EUR", "Preis/€": "EUR",
	} {
		if entry := firstEntry(t, "sku;"+header+"\nA;2\n", Extras{}, Options{}); entry.Mark != want || entry.Record.ListPrice.String() != "2" {
			t.Errorf("%s: %s in %q, want 2 in %q", header, entry.Record.ListPrice, entry.Mark, want)
		}
	}
}

func TestNamesInAColumnThatIsNotRead(t *testing.T) {
	for _, c := range []struct {
		text    string
		mapping map[string]string
		want    string
	}{
		{"sku,Tuote,Ryhmä,price\nA,Musta tee,Juomat,2\nB,Kahvi,Juomat,3\nC,Kaakao,Juomat,3\n", nil, `though "Tuote" could hold it, among "sku", "Tuote", "Ryhmä", "price": pass --map "name=Tuote"`},
		{"sku,Title,Description\nA,,Black tea\n", nil, `though "Description" could`},
		{"sku,品目\nA,緑茶\n", nil, `though "品目" could`},
		{"sku,Tuote\nA,Musta tee\n", map[string]string{"name": ""}, ""},
		{"sku,name,Tuote\nA,Tea,Musta tee\n", nil, ""},
		{"sku,price,Row ID,Photo\nA,2,ab7cdef1gh,https://example.com/tea.jpg\n", nil, ""},
	} {
		catalog, err := OpenCatalog(textFile("items.csv", c.text), nil, Options{Map: c.mapping})
		must(t, err)
		if err := catalog.MissingNames(); (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: %v, want %q", c.text, err, c.want)
		}
	}
}
