package doctor

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// named is how many connections a summed-up finding names. So few are not summed up at all.
const named = 3

// particulars are what differs between two connections that have the same finding.
var particulars = regexp.MustCompile(`"(\\.|[^"\\])*"|[0-9]+(\.[0-9]+)?`)

// Summary is the checks for a person to read: a finding that many connections share comes once, where
// the first of them stood.
func (r *Report) Summary() (summary []Check) {
	var groups [][]Check
	places := map[Check]int{}
	for _, check := range r.Checks {
		kind := Check{Status: check.Status, Detail: particulars.ReplaceAllString(check.Detail, "")}
		if !check.isOfConnectionItself() {
			kind.Subject = check.Subject
		}
		if place, isKnown := places[kind]; isKnown && check.Connection != "" {
			groups[place] = append(groups[place], check)
			continue
		}
		if check.Connection != "" {
			places[kind] = len(groups)
		}
		groups = append(groups, []Check{check})
	}
	for _, group := range groups {
		if len(group) > named {
			summary = append(summary, sumUp(group))
			continue
		}
		for _, check := range group {
			if check.Connection != "" && !check.isOfConnectionItself() {
				check.Detail = "in " + check.Connection + ": " + check.Detail
			}
			summary = append(summary, check)
		}
	}
	return summary
}

func (c *Check) isOfConnectionItself() bool {
	return c.Connection != "" && c.Subject == subjectOf(c.Connection)
}

func sumUp(group []Check) Check {
	sum, ids := group[0], make([]string, named)
	for i := range ids {
		ids[i] = group[i].Connection
	}
	who := fmt.Sprintf("%s and %d more", strings.Join(ids, ", "), len(group)-named)
	differs := slices.ContainsFunc(group, func(other Check) bool { return other.Detail != sum.Detail })
	switch {
	case sum.isOfConnectionItself() && differs:
		sum.Subject, sum.Detail = fmt.Sprint(len(group), " connections"), fmt.Sprintf("%s: for example, %s %s", who, sum.Connection, sum.Detail)
	case sum.isOfConnectionItself():
		sum.Subject, sum.Detail = fmt.Sprint(len(group), " connections"), fmt.Sprintf("%s: each %s", who, sum.Detail)
	case differs:
		sum.Detail = fmt.Sprintf("in %s; for example in %s: %s", who, sum.Connection, sum.Detail)
	default:
		sum.Detail = fmt.Sprintf("in %s: %s", who, sum.Detail)
	}
	sum.Connection = ""
	return sum
}
