package ordertext

import (
	"regexp"
	"strings"
)

var (
	// orderingVerbs ask for goods.
	orderingVerbs = setOf("send ship deliver bring order reorder re-order ordering need needs want like add adding get take require supply " +
		"include provide throw restock")
	// courtesyWords may stand before and after an item without changing what is ordered. Any other word there leaves a doubt.
	courtesyWords = setOf("please pls plz kindly thanks thank thx you asap also and plus then too as well just oh ok okay so p.s ps " +
		"i we us me i'd we'd i'll we'll would will could can may to let's lets gonna going go with do out over in put down place " +
		"for on by before at from of the a an this our my your following next usual regular standing weekly another more additional extra " +
		"today tomorrow tonight morning afternoon noon weekend time week week's delivery truck shipment pickup store again " +
		"monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs fri sat sun " +
		"monday's tuesday's wednesday's thursday's friday's saturday's tomorrow's today's")
	// tailOpeners start the courtesy that may follow an item.
	tailOpeners = setOf("please pls plz thanks thank thx asap too as for on by before to today tomorrow tonight this")
	// fillers stand between a quantity and its good.
	fillers = setOf("of the more your those these that additional extra x")

	// hedges may turn an item into a question, a condition or a report.
	hedges = setOf("not no never dont cant wont didnt if unless or maybe might perhaps possibly either except whether otherwise instead rather " +
		"was were is are had has got gotten received arrived came ordered sent shipped delivered billed charged invoiced bought still already " +
		"yesterday last usually normally previously return returning returned credit refund quote pricing price cost stock available " +
		"replace replacement swap change changed substitute sub damaged broken missing wrong short leaking expired left " +
		"about around approx approximately roughly least max maximum minimum per every half hundred thousand dozen " +
		"cancel cancelled canceled void remove skip hold off back less minus fewer reduce increase only sample samples later tentative tbc tbd")
)

const (
	politely = `(?:(?:please|pls|actually|also|sorry|oops|oh|wait|and|but|so|just|kindly|update|edit|p\.?s\.?|can you|could you|we need to|i need to|i'd like to)[\s,:.!-]+)*`
	withdraw = `cancel+(?:ed|ing|ation)?|void|scratch|strike|disregard|ignore|forget|never ?mind|remove|delete|drop the|skip|omit|hold(?: off)?|take (?:\w+ )?off|leave (?:\w+ )?(?:off|out)|` +
		`(?:not|don[’']?t|won[’']?t|will not|no longer|not to|stop) (?:send|ship|deliver|bring|need|want|order|include|add|book|requir)\w*|no need|instead of|rather than|in place of`
)

var (
	withdrawal = regexp.MustCompile(`(?i)\b(?:` + withdraw + `)\b|^` + politely + `(?:no|not|without|except) `)
	// An order's terms speak of cancelling and holding too.
	terms = regexp.MustCompile(`(?i)\bcancel\w* (?:date|after|by|if|policy|any|(?:all )?back ?-?orders?)|right to|subject to|intended recipient|confidential|` +
		`\b(?:send|ship|deliver) (?:before|after|until|on|to|without|partial|early|late|via|substitut\w+|back ?-?orders?)\b|\bno (?:rush|hurry|problem|worries|later|sub\w*|back ?-?orders?|partials?|deliver\w+)\b`)
	// correction takes back or changes something that was written before.
	correction = regexp.MustCompile(`(?i)^` + politely + `(?:cancel+(?:ed|ation)?|void|scratch|strike|disregard|ignore|forget|never ?mind|correction|make (?:that|it|the|those)|` +
		`change|reduce|increase|i meant|on second thought)\b|\binstead\W*$|^actually\b|\bshould (?:be|have been|read) \d`)
	// A row with such words and no item of its own may say what the items below it are.
	otherPurpose = regexp.MustCompile(`(?i)\b(?:return(?:s|ing|ed)?|credit|refund|rma|rfq|quot(?:e|ation)|pricing|prices?|how much|availab\w+|in stock|out of stock|on hand|` +
		`damaged|missing|short(?:ed)?|received|arrived|last (?:week|time|order|month)|previous|already|maybe|if|might|forecast|next (?:month|quarter|year))\b`)
	onTheQuote   = regexp.MustCompile(`(?i)\b(?:per|on|from|against|at) (?:your|the|our) (?:\w+ )?(?:quot\w+|pric\w+)|\bif (?:you can|possible)`)
	pointsBelow  = regexp.MustCompile(`(?i):$|\b(?:following|these|below)\b`)
	isCurrent    = regexp.MustCompile(`(?i)\b(?:this (?:week|time)|today|now|new)\b`)
	wavers       = regexp.MustCompile(`(?i)\b(?:we|i) (?:may|could)\b`)
	asksForGoods = regexp.MustCompile(`(?i)\b(?:send|ship|deliver|bring|(?:re-?)?order|need|want|like|add|get|usual|same as)\b`)
	// Such words ask for goods that no number names.
	asksLoosely = regexp.MustCompile(`(?i)\b(?:usual|same as|(?:send|bring|add|need|want|like|get|reorder|throw in) (?:us |me )?(?:some|more|an?|the|any|another|few))\b|\b(?:(?:are|re|ran|running) out of|low on|attach\w+)\b`)

	salutation = `(?:hi|hello|hey|dear|greetings|good (?:morning|afternoon|evening|day)|morning)`
	greeting   = regexp.MustCompile(`(?i)^(?:\[external\w*\] ?)?` + salutation + `(?: [\pL.'’]+){0,3}\s*(?:[,!:.–—-]+\s*|$)`)
	closing    = regexp.MustCompile(`(?i)^(?:--|(?:many |with |best |kind |warm |warmest |yours )?(?:thanks?(?: you)?(?: (?:so|very) much| again| a lot| in advance)?|thx|` +
		`regards|wishes|sincerely|truly|cheers|best|br|respectfully)(?: (?:and|&) (?:best )?regards)?(?:(?:[,!.]+| -) ?-? ?\pL+(?: \pL+)?)?[,!. ]*|thanks \pL+[,!.]*|sent from my .*)$`)
	mailHeader = regexp.MustCompile(`(?i)^\*?(from|to|cc|bcc|sent|date|subject|reply-to|importance|attachments|message-id|mime-version|content-[a-z-]+|received|return-path|x-[a-z-]+):\*?(?:\s+(.*))?$`)
	replyMark  = regexp.MustCompile(`(?i)^(?:on\b.*|.*[@>].*|)\bwrote:$|^-+ ?original message ?-+$`)
	forwarding = regexp.MustCompile(`(?i)^-* ?(?:begin )?forwarded message:? ?-*$|^subject: *fwd?:`)
	bullet     = regexp.MustCompile(`^(?:[-*•·◦▪▫■□●○‣–—+\x{F0B7}]+\s+|[•·◦▪▫■□●○‣*]|\[[ xX]?\]\s*|o\s\s*\b|(?:\d{1,3}|[a-z])(?:\.\s+|\)\s*)|(?i:line|item) \d{1,2}[:.)]\s+)`)

	// A label starts a row that gives one of the order's own facts.
	label = regexp.MustCompile(`(?i)^(?:(?:ship|bill|sold|deliver|remit|invoice|send invoices?)[ -]?to|ship via|attn|attention|address|tel|telephone|phone|ph|[tfm]|fax|mobile|cell|office|` +
		`e-?mail|web|(?:\w+ )?date|due|terms|payment terms|fob|vendor|supplier|buyer|customer|account|acct|contact|p\.?o\.?|purchase order|order|invoice|page|store|` +
		`(?:ordered|approved|requested|authori[sz]ed) by|currency|zip|vat|tax id|reference|ref|department|dept|location|route)` +
		`(?:` + numbered + `| name)?\.?\s*(?:[:,;\t]|$)`)
	address = regexp.MustCompile(`^\d{1,6}[A-Za-z]?,? (?:[A-Z\d][\w.'’]* ){1,4}(?i:st|street|ave|avenue|rd|road|blvd|boulevard|dr|drive|ln|lane|way|hwy|highway|pkwy|parkway|` +
		`ct|court|pl|place|sq|square|plaza|circle|cir|terrace|trail|pike|loop)\b\.?(?:$|,|\s\s| (?:[NSEW]{1,2}|(?i:suite|ste|unit|apt|north|south|east|west))\b| #| [A-Z]\w+,)|` +
		`^\d+ (?i:broadway|(?:route|highway|hwy|rue|avenue|calle) )|(?i:\bp\.?o\.? box\b)|\b(?:[A-OQ-Z][A-Z]|P[AR]),? +\d{5}(?:-\d{4})?(?:$|\s\s|,| USA?$)|\b[A-Z]\d[A-Z] \d[A-Z]\d\b|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}$`)
)

// Withdraws reports whether a text takes something back, as "cancelled" or "do not ship" does.
func Withdraws(text string) bool {
	return len(text) <= maxRowBytes && withdrawal.MatchString(text) && !terms.MatchString(text)
}

// IsLabel reports whether a text starts with the name of one of an order's own facts, such as "PO Number".
func IsLabel(text string) bool { return label.MatchString(text) }

// IsMailMarker reports whether a row is a mail's header, or marks or is a quotation.
func IsMailMarker(row string) bool {
	if !strings.ContainsAny(row, ":>") && !strings.Contains(row, "essage") {
		return false
	}
	return mailHeader.MatchString(row) || replyMark.MatchString(row) || forwarding.MatchString(row) || quoteMark.MatchString(row)
}

// IsCourtesy reports whether a row is a greeting or a closing.
func IsCourtesy(row string) bool { return closing.MatchString(row) || greeting.FindString(row) == row }

var quoteMark = regexp.MustCompile(`^\s*>(?:[> ]*$|[> ]+|\b)`)

// Unquote takes the marks of a reply's quotation off a row.
func Unquote(row string) (_ string, wasQuoted bool) {
	marks := quoteMark.FindString(row)
	return row[len(marks):], marks != ""
}

// IsClosing reports whether a row ends a message, as "Thanks" does.
func IsClosing(row string) bool { return closing.MatchString(row) }
