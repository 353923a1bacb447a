package gtin

// ExpandUPCE returns the UPC-A that a UPC-E stands for. It takes all eight digits, or the code less
// its check digit, or the six in the middle. A wrong check digit is no UPC-E.
func ExpandUPCE(code string) (string, bool) {
	if len(code) == 6 {
		code = "0" + code
	}
	if len(code) < 7 || len(code) > 8 || !IsDigits(code) || code[0] > '1' {
		return "", false
	}
	// The sixth digit says where the zeros were taken out.
	var body string
	switch system, d := code[:1], code[1:7]; d[5] {
	case '0', '1', '2':
		body = system + d[:2] + d[5:] + "0000" + d[2:5]
	case '3':
		body = system + d[:3] + "00000" + d[3:5]
	case '4':
		body = system + d[:4] + "00000" + d[4:5]
	default:
		body = system + d[:5] + "0000" + d[5:]
	}
	check := CheckDigit(body)
	if len(code) == 8 && code[7] != check {
		return "", false
	}
	return body + string(check), true
}
