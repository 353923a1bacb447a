package orderfile

import (
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"github.com/onepart/onepart/internal/storage/feed"
)

// role is what a column is read as. Most are named as the map option names them.
type role string

const (
	unknown     role = ""
	sku         role = "sku"
	upc         role = "upc"
	caseUPC     role = "upc_case"
	customerSKU role = "customer_sku"
	name        role = "name"
	pack        role = "pack"
	size        role = "size"
	unit        role = "unit"
	price       role = "price"
	pricePer    role = "price_per"
	currency    role = "currency"
	quantity    role = "quantity"
	ref         role = "ref"
	// A line's total only confirms how a row was split, and a remark may take its line back.
	total  role = "total"
	remark role = "remark"
)

var (
	fields = []role{sku, upc, caseUPC, customerSKU, name, pack, size, unit, price, pricePer, currency, quantity, ref}
	keys   = []role{sku, upc, caseUPC, customerSKU, name}
)

// meaning is what a header says of its column. The cells may still say otherwise.
type meaning struct {
	role role
	// rank is lower for the likelier of two columns with one role.
	rank int
	// unit is what a quantity counts, and a price is for per of it.
	unit     string
	per      json.Number
	currency string

	isAsked   bool // the user named the column
	isSellers bool
	// mayNumberLines is for Item and No., which head line numbers as often as SKUs.
	mayNumberLines bool
	// mayNameVendor is for Vendor #, which is the same on every row if it is no SKU.
	mayNameVendor bool
	// isVague is for a header that is no usual one, but has "qty" in it.
	isVague      bool
	numbersLines bool
	// orElse is the role that the column has if its cells, or the columns beside it, rule out the first.
	orElse role
}

// phrases lists every way to join one choice from each part. A part's choices are separated by commas.
func phrases(parts ...string) []string {
	all := []string{""}
	for _, part := range parts {
		var longer []string
		for _, start := range all {
			for choice := range strings.SplitSeq(part, ",") {
				longer = append(longer, start+choice)
			}
		}
		all = longer
	}
	return all
}

// vocabulary has the usual headers in their folded form, so spaces do not count. The first meaning that
// a header is given stands.
var vocabulary = sync.OnceValue(func() map[string]meaning {
	known := map[string]meaning{}
	add := func(m meaning, headers ...[]string) {
		for _, header := range slices.Concat(headers...) {
			if _, has := known[feed.FoldHeader(header)]; !has {
				m.rank = len(known) + 1
				known[feed.FoldHeader(header)] = m
			}
		}
	}
	addCodes(add)
	addAmounts(add)
	add(meaning{role: name}, phrases("name"), feed.NameHeaders, phrases("item description,product description,description,desc"),
		phrases("item,product,part,material,article,goods,line,vendor,supplier,", "description,desc,descr,name,details"), phrases("description of goods,short text"))
	add(meaning{role: name, orElse: sku}, phrases("product,products,goods,items,material,article"))
	add(meaning{role: unit}, phrases("unit,unit of measure"), feed.UnitHeaders, phrases("order,purchase,purch,qty,quantity,buy,sell,selling,", "unit,uom,um,unit of measure"),
		phrases("unit of measure code,uom code,measure,unit type,uofm"))
	add(meaning{role: pack}, phrases("pack,pk,pack size,pk sz,pk size,case pack,cs pk,case size,packing,packaging,pack qty,size pack,case count"),
		phrases("units,qty,pcs,pieces,each,bottles,count", "per", "case,cs,box,pack"), phrases("units/case,units/cs,pcs/case"))
	add(meaning{role: size}, phrases("size,unit size,item size,bottle size"))
	add(meaning{role: currency}, phrases("currency,currency code,curr,cur,ccy"))
	add(meaning{role: ref}, phrases("ref,reference,line ref"))
	add(meaning{role: ref, numbersLines: true}, phrases("line,line number,line no,line #,po line"),
		phrases("line,ln,pos,position,seq,sequence,row,sr,sl,s,index,idx,po line,order line", ",#,no,nr,number"))
	add(meaning{role: total}, phrases("ext,extended,extd,total,line,net", "price,cost,amount,amt,total,value"), phrases("total,extension,ext,extended,subtotal,value"))
	add(meaning{role: total, orElse: quantity}, phrases("amount,amt"))
	add(meaning{role: remark}, phrases("note,notes,comment,comments,remark,remarks,status,line status,action,memo,brand,tax,vat,disc,discount,disc %,weight,rev"),
		phrases("due,delivery,ship,need,required,req,promise,", "date"), phrases("due,need by"))
	addOtherLanguages(add)
	return known
})

type addHeaders = func(m meaning, headers ...[]string)

func addCodes(add addHeaders) {
	const (
		nouns   = "item,part,product,prod,article,art,material,catalog,catalogue,cat,stock,sku,style,model"
		numbers = "number,no,#,num,nr,nbr,code,id"
	)
	owned := func(owners string) []string {
		return slices.Concat(phrases(owners, ",s", nouns, ","+numbers), phrases(owners, ",s", "pn"))
	}
	add(meaning{role: sku, isSellers: true}, owned("vendor,vend,vndr,supplier,supp,seller,your"), phrases("your", numbers), phrases("vpn"))
	add(meaning{role: customerSKU}, owned("customer,cust,buyer,client,our,my"), phrases("our", numbers), phrases("cpn"))

	counting := append(phrases("item", "number,no,#,num,nr,nbr,id"), "code")
	for _, header := range slices.Concat([]string{"sku"}, feed.SKUHeaders, phrases(nouns, numbers), phrases("pn,code,order code,reorder #")) {
		add(meaning{role: sku, mayNumberLines: slices.Contains(counting, feed.FoldHeader(header))}, []string{header})
	}
	add(meaning{role: sku, mayNumberLines: true, orElse: name}, phrases("item,part,line item"))
	add(meaning{role: sku, mayNumberLines: true}, phrases("no,#,number,nr,num,line item #,line item no,line item number"))
	add(meaning{role: sku, mayNameVendor: true}, phrases("vendor,supplier", "code,#,no,number,ref"))
	add(meaning{role: sku, orElse: remark}, owned("mfr,mfg,manufacturer"), phrases("mpn,model"))

	add(meaning{role: upc}, phrases("upc"), feed.UPCHeaders, phrases("upc,ean,gtin,barcode", numbers), phrases("each,consumer,retail,bottle", "upc,ean,gtin,barcode"),
		phrases("upc/gtin,gtin/upc,ean/gtin,upc-12"))
	add(meaning{role: caseUPC}, phrases("upc case"), feed.CaseUPCHeaders, phrases("case,carton,cs,outer", "upc,ean,gtin,barcode", ",code,#"), phrases("scc,scc-14"))
}

func addAmounts(add addHeaders) {
	const prices, amounts = "price,cost", "qty,quantity"
	add(meaning{role: price}, phrases("price,unit price,price each,unit cost,list price,cost,rate"),
		phrases("price,cost,rate", "per unit,each,ea,per each"), phrases("net,net unit,unit net,po,purchase,agreed,contract,quoted,your,our,item,each,wholesale,u,direct unit", prices),
		phrases("unit rate,cost/unit"))
	add(meaning{role: pricePer, orElse: price}, phrases("price per,cost per,price unit"))
	add(meaning{role: pricePer}, phrases("per,price basis,price uom,pricing unit,pricing uom,price um,price unit of measure"))
	add(meaning{role: price, per: "100"}, phrases("price,cost,unit price", "per,", "100,c,hundred", ",pcs,ea,units"), phrases("per 100"))
	add(meaning{role: price, per: "1000"}, phrases("price,cost,unit price", "per,", "1000,m,k,thousand", ",pcs,ea,units"), phrases("per 1000"))

	add(meaning{role: quantity}, phrases("quantity,qty,order qty,order quantity,qty ordered,quantity ordered,ordered"),
		phrases("ord,ordered,po,req,requested,required,total,purchase,reorder,item", amounts), phrases(amounts, "ord,order,req,reqd,requested,required,needed,to order"),
		phrases("qnty,quan,quant,qte,how many,to order,order amount,amount ordered"))
	for _, counted := range [][3]string{
		{"case", "cases,cs", "case,cs"}, {"each", "eaches,pieces,pcs", "piece,pc"}, {"box", "boxes", "box,bx"}, {"carton", "cartons,ctns", "carton,ctn"},
		{"pack", "packs", "pack"}, {"bottle", "bottles,btls", "bottle,btl"}, {"bag", "bags", "bag"}, {"roll", "rolls", "roll"}, {"dozen", "dozens,doz", "dozen,doz,dz"},
		{"pallet", "pallets", "pallet"}, {"lb", "lbs,pounds", "lb,pound"}, {"kg", "kg,kgs", "kg,kilo"}, {"ft", "feet", "ft,foot"},
	} {
		one, plural, singular := counted[0], counted[1], counted[2]
		add(meaning{role: quantity, unit: one}, phrases(",order,total,no of,# of,#,number of", plural), phrases(plural, "ordered,ord,to order,needed,requested"),
			phrases("qty,quantity,order qty,qty ordered,quantity ordered", ",in", plural+","+singular+","+one))
		// "Case Qty" beside a quantity is how many a case holds.
		add(meaning{role: quantity, unit: one, orElse: remark}, phrases(singular+","+plural, amounts))
		add(meaning{role: price, unit: one}, phrases(singular, prices), phrases("price,cost,unit price", "per,", singular), phrases("per", singular))
	}
	add(meaning{role: quantity, orElse: unit}, phrases("units,units ordered,order units,total units,no of units,# of units,# units,unit qty"))
	add(meaning{role: quantity, unit: "each", orElse: price}, phrases("each,ea"))
	add(meaning{role: quantity, orElse: remark}, phrases("order,count,need,needed,requested"))
}
