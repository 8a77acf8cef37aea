package view

import (
	"slices"
	"strconv"
	"strings"

	"github.com/git-specdiff/git-specdiff/semantic"
)

// ChangeNames names some changes within a line, such as "change add-login", or returns "" if there are none.
func ChangeNames(proposals []*semantic.Proposal) string {
	const mostNamed = 3
	var ids []string
	for _, p := range proposals[:min(len(proposals), mostNamed)] {
		ids = append(ids, p.Change)
	}
	switch n := len(proposals); {
	case n == 0:
		return ""
	case n == 1:
		return "change " + ids[0]
	case n > mostNamed:
		return "changes " + strings.Join(ids, ", ") + " and " + strconv.Itoa(n-mostNamed) + " more"
	}
	return "changes " + strings.Join(ids, ", ")
}

// BaselineTallies counts the requirements that a report changes in its baselines.
func BaselineTallies(r *semantic.Report) []Tally {
	return tallies(semantic.Count(slices.DeleteFunc(slices.Clone(r.Files), func(f *semantic.File) bool { return f.Change != "" })...))
}
