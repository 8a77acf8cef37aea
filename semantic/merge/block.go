package merge

import "github.com/git-specdiff/git-specdiff/mdspec"

// Requirement merges three versions of one requirement, each a heading with all
// that follows it. No text merge stands behind this one, so on any doubt the
// result is one conflict of the whole texts.
func Requirement(oursText, baseText, theirsText string) *Result {
	r, doubt := Specs(mdspec.Parse(oursText), mdspec.Parse(baseText), mdspec.Parse(theirsText))
	if doubt != nil {
		return WholeConflict(doubt.Error(), oursText, baseText, theirsText)
	}
	return r
}

// WholeConflict returns one conflict of three versions of a requirement.
func WholeConflict(reason, oursText, baseText, theirsText string) *Result {
	r := &Result{}
	r.conflict(reason, [3]string{"\n" + oursText, "\n" + baseText, "\n" + theirsText})
	return r
}
