package main

func Example() {
	main()
	// Output:
	// 775252 1616RG Roasted Garlic Kraut 6/16 oz Pack
	//   absorbed 109031 by the rule single_anchor
	//   costs 18.00 USD
	//   has its price from 109031
	// 775249 0116RG Roasted Garlic Kraut 1/16 oz pouch
	//   warning: no_price
}
