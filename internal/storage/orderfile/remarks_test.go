package orderfile

import (
	"slices"
	"testing"

	"github.com/onepart/onepart/internal/storage/feed"
)

// placings puts a remark above and below the lines of a message, after its closing, and under a table.
func placings(remark string) []string {
	const lines, table = "4 x A-1\n2 x A-2\n", "SKU\tQty\nA-1\t4\nA-2\t2\n"
	return []string{remark + "\n\n" + lines, lines + "\n" + remark, lines + "\nThanks\nJo\n" + remark, table + "\n" + remark}
}

func heldLines(t *testing.T, text string) (held int, order *Order) {
	order, err := Read(t.Context(), textFile("mail.txt", text), feed.Options{})
	must(t, err)
	if len(order.Lines) != 2 {
		t.Fatalf("%q gives\n%s", text, summary(order))
	}
	for _, line := range order.Lines {
		held += min(1, len(line.Doubts))
	}
	return held, order
}

func TestARemarkOnTheWholeOrderHoldsBackEveryLine(t *testing.T) {
	for _, remark := range []string{
		"same again for the other store",
		"Double all of that please",
		"Please halve these quantities.",
		"Twice that for the holidays",
		"That is for each of our stores.",
		"These go to both locations, each.",
		"Ditto for the airport shop.",
		"Same for the uptown store please",
		"All quantities are in eaches, not cases.",
		"Quantities are in singles.",
		"Those are jars",
		"Please just quote these for now.",
		"This is only a draft, I will confirm tomorrow.",
		"Do not ship yet.",
		"Please wait for my confirmation.",
		"Not an order yet.",
		"Hold until I call.",
		"Can you give me a price on these?",
		"Are these in stock?",
		"These are returns.",
		"This replaces my earlier order.",
		"This is a duplicate of the order I phoned in.",
		"I already phoned this in.",
		"Repeat every week until March.",
		"Pick whichever one you have.",
		"Only one of them, whichever is cheaper",
		"All of these arrived damaged.",
		"Please credit us for the above.",
		"Confirming order, do not duplicate.",
		"P.S. QUANTITIES ARE SINGLES",
	} {
		for _, text := range placings(remark) {
			held, order := heldLines(t, text)
			if held != 2 || !slices.ContainsFunc(order.Skipped, func(row Skipped) bool { return row.NeedsReview }) {
				t.Errorf("%q gives\n%s", text, summary(order))
			}
		}
	}
}

func TestSmallTalkAndTermsHoldBackNoLine(t *testing.T) {
	for _, remark := range []string{
		"Please confirm receipt.",
		"Let me know if anything is out of stock.",
		"Please deliver to the back door.",
		"Hope the kids are well.",
		"Please double check the address.",
		"Same address as always.",
		"Prices per your quote.",
		"Please notify us if this order is a duplicate.",
		"Please enter this order in accordance with the prices, terms and specifications listed above.",
		"Submit invoices in duplicate.",
		"Damaged goods will be returned at the vendor's expense.",
		"Here is our repeat order.",
		"Just in case, the gate code is the same as last time.",
		"That is all for this week.",
		"It's a busy week.",
		"Happy holidays to all of you!",
		"Do not ship until Monday.",
		"This is in case the truck is late.",
		"The bags are all in the back.",
		"That is all set.",
	} {
		for _, text := range placings(remark) {
			if held, order := heldLines(t, text); held != 0 {
				t.Errorf("%q gives\n%s", text, summary(order))
			}
		}
	}
}
