package match

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// This file finds signs that two parts are different cases, however much text they share.

// contrastsWith reports whether the parts are about different named things, or one is a success and the other a failure.
func (p *profile) contrastsWith(q *profile) bool {
	ours, theirs := p.namesNotIn(q), q.namesNotIn(p)
	unmentioned := func(names []term, by *profile) bool {
		return slices.ContainsFunc(names, func(t term) bool { return !by.text.has(t) })
	}
	otherSubject := len(ours) > 0 && len(theirs) > 0 && (unmentioned(ours, q) || unmentioned(theirs, p))
	return otherSubject || p.failsUnlike(q) || q.failsUnlike(p)
}

// namesNotIn returns the proper names and identifiers in p's heading that q's lacks, such as the "Zeta" of "Export for Zeta".
// One that is in several of the headings that went or came is left out, since that is how a change of vocabulary looks.
func (p *profile) namesNotIn(q *profile) []term {
	own := slices.DeleteFunc(slices.Clone(p.ownNameTerms), q.name.has)
	if len(own) == 0 {
		return nil
	}
	proper := properTerms(p.part.Body)
	if !isTitleCase(p.part.Name) {
		proper = append(proper, properTerms(p.part.Name)...)
	}
	return slices.DeleteFunc(own, func(t term) bool { return !slices.Contains(proper, t) })
}

// properTerms returns the terms that are in code spans, or have a capital in mid-sentence.
func properTerms(text string) []term {
	var terms []term
	for start, end := range mdspec.CodeSpans(text) {
		terms = appendTerms(terms, text[start:end])
	}
	for line := range strings.Lines(text) {
		previous := "."
		for word := range strings.FieldsSeq(line) {
			if startsWithCapital(word) && !strings.ContainsAny(previous[len(previous)-1:], ".:*-") {
				terms = appendTerms(terms, word)
			}
			previous = word
		}
	}
	return terms
}

func isTitleCase(name string) bool {
	const longestParticle = len("with")
	return !slices.ContainsFunc(strings.Fields(name), func(word string) bool { return len(word) > longestParticle && unicode.IsLower([]rune(word)[0]) })
}

func startsWithCapital(word string) bool { return unicode.IsUpper([]rune(word)[0]) }

const (
	failureWords = `fail failure error invalid reject refuse deny denies denied forbidden unauthorized unauthorised unauthenticated
unknown unsupported unavailable unrecognized unsuccessful malformed missing wrong incorrect bad expired timeout exceed
400 401 403 404 409 422 429 500 502 503 失败 错误 无效 拒绝 失敗`
	successWords = `success successful succeed valid accept correct happy 成功 有效`
)

var (
	failureTerms = sync.OnceValue(func() []term { return keyTerms(failureWords) })
	successTerms = sync.OnceValue(func() []term { return keyTerms(successWords) })
)

// failsUnlike reports whether p's heading names a failure, while q's names a success or q mentions no failure at all.
func (p *profile) failsUnlike(q *profile) bool {
	fails := func(b *bag) bool { return slices.ContainsFunc(failureTerms(), b.has) }
	return fails(&p.name) && !fails(&q.name) && (!fails(&q.text) || slices.ContainsFunc(successTerms(), q.name.has))
}
