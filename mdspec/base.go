package mdspec

import (
	"crypto/sha256"
	"encoding/hex"
	"iter"
	"slices"
	"strings"
)

// This file reads and writes base comments, in which a delta records what the author of a block has seen of the baseline.
// This is a stored format, which every later release must read. Version 2 has a comment for each block:
//
//	<!-- specdiff-base v2: 5d41402abc4b2a76,7d793037a0760186 Stock hold -->
//
// It has the fingerprints of some versions of the requirement, and the requirement's name. Version 1 is no longer
// written. It speaks for all blocks, and has the id of the baseline's git blob:
//
//	<!-- specdiff-base: 8f94139338f9404f26296befa88755fc2598c289 -->
//
// Each has a line of its own above the first level 2 heading, from where archive copies nothing. The comments
// are not spec text: no block holds them, and a preamble that has nothing else is not in the outline.

const (
	baseLabel         = "specdiff-base v2:"
	blobBaseLabel     = "specdiff-base:"
	fingerprintLength = 16
)

// Fingerprint identifies a version of a requirement, given its Wording. It is the start
// of the SHA-256 of that text, with one space in place of each run of white space.
func Fingerprint(wording string) string {
	sum := sha256.Sum256([]byte(strings.Join(strings.Fields(wording), " ")))
	return hex.EncodeToString(sum[:])[:fingerprintLength]
}

// A baseComment has either a blob id, or fingerprints and a name.
type baseComment struct {
	blobID       string
	fingerprints []string
	name         string
}

func parseBaseComment(line string) (c baseComment, ok bool) {
	inner, opens := strings.CutPrefix(strings.TrimSpace(line), "<!--")
	inner, closes := strings.CutSuffix(inner, "-->")
	if !opens || !closes || strings.Contains(inner, "-->") {
		return c, false
	}
	inner = strings.TrimSpace(inner)
	if id, labelled := strings.CutPrefix(inner, blobBaseLabel); labelled {
		const sha1Length, sha256Length = 40, 64
		c.blobID = strings.TrimSpace(id)
		return c, isHex(c.blobID, sha1Length) || isHex(c.blobID, sha256Length)
	}
	rest, labelled := strings.CutPrefix(inner, baseLabel)
	list, name, _ := strings.Cut(strings.TrimSpace(rest), " ")
	c = baseComment{fingerprints: strings.Split(list, ","), name: name}
	return c, labelled && !slices.ContainsFunc(c.fingerprints, func(f string) bool { return !isHex(f, fingerprintLength) })
}

func isHex(text string, length int) bool {
	return len(text) == length && strings.Trim(text, "0123456789abcdef") == ""
}

func isBaseComment(line string) bool {
	_, ok := parseBaseComment(line)
	return ok
}

// onlyBaseComments reports whether a text has nothing but base comments and blank lines.
func onlyBaseComments(text string) bool {
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) != "" && !isBaseComment(line) {
			return false
		}
	}
	return true
}

// mayHoldBase reports whether a base comment can stand in the part's own text.
func (p *Part) mayHoldBase() bool { return p.Kind == Preamble || p.Kind == Title }

// baseComments yields each base comment with its line, less the line break.
func (s *Spec) baseComments() iter.Seq2[Span, baseComment] {
	return func(yield func(Span, baseComment) bool) {
		for i := 0; i < len(s.Parts()) && s.parts[i].Level != 2; i++ {
			p := &s.parts[i]
			at := p.bodyStart
			for line := range strings.Lines(p.Body) {
				c, ok := parseBaseComment(line)
				if ok && p.mayHoldBase() && !yield(Span{at, at + len(strings.TrimSuffix(line, "\n"))}, c) {
					return
				}
				at += len(line)
			}
		}
	}
}

// BaseBlob returns the blob id in a base comment of version 1, or "" if there is none.
func (s *Spec) BaseBlob() string {
	for _, c := range s.baseComments() {
		if c.blobID != "" {
			return c.blobID
		}
	}
	return ""
}

// BaseFingerprints returns the fingerprints in all base comments. Each covers a heading too, so it fits one requirement only.
func (s *Spec) BaseFingerprints() (all []string) {
	for _, c := range s.baseComments() {
		all = append(all, c.fingerprints...)
	}
	return all
}

// BaseEdit returns the replacement that records a block's base: the requirement as the baseline has it now.
// Further versions are for a clone that will lack that one. block is the name that the block has had so far.
//
// A new comment goes among the others in the order of the names, with a blank line
// between, so that git can merge those of two branches. Edits for two blocks do not overlap.
func (s *Spec) BaseEdit(block string, requirement Entry, older ...Entry) (span Span, text string) {
	var fingerprints []string
	for _, e := range append([]Entry{requirement}, older...) {
		fingerprints = append(fingerprints, Fingerprint(e.Wording()))
	}
	escape := func(name string) string { return strings.ReplaceAll(name, ">", "&gt;") }
	name := escape(requirement.Name)
	text = "<!-- " + baseLabel + " " + strings.Join(slices.Compact(fingerprints), ",") + " " + name + " -->"
	var below Span
	for line, c := range s.baseComments() {
		if c.name == name || c.name == escape(block) {
			return line, text
		} else if c.name < name {
			below = line
		}
	}
	if below.End > 0 {
		return Span{below.End, below.End}, "\n\n" + text
	}
	top := frontMatterLength(s.OrEmpty().Text)
	return Span{top, top}, text + "\n\n"
}

// SetBase records that a block is based on a requirement as the baseline has it now.
func (e *Editor) SetBase(requirement Entry) {
	e.Replace(e.spec.BaseEdit(requirement.Name, requirement))
}

// MergeBaseComments gives three versions of a delta the same base comments of version 2: those that either side
// added, and those that both kept. If both wrote one for the same block, both stay, and the newer base counts.
func MergeBaseComments(ours, base, theirs *Spec) (_, _, _ *Spec) {
	oursLines, baseLines, theirsLines := ours.baseLines(), base.baseLines(), theirs.baseLines()
	if slices.Equal(oursLines, baseLines) && slices.Equal(theirsLines, baseLines) {
		return ours, base, theirs
	}
	var merged []string
	for _, line := range slices.Concat(oursLines, theirsLines) {
		kept := slices.Contains(oursLines, line) && slices.Contains(theirsLines, line)
		if (kept || !slices.Contains(baseLines, line)) && !slices.Contains(merged, line) {
			merged = append(merged, line)
		}
	}
	return ours.withBaseLines(merged), base.withBaseLines(merged), theirs.withBaseLines(merged)
}

func (s *Spec) baseLines() (lines []string) {
	for line, c := range s.baseComments() {
		if c.blobID == "" {
			lines = append(lines, s.Text[line.Start:line.End])
		}
	}
	return lines
}

func (s *Spec) withBaseLines(lines []string) *Spec {
	editor, top := s.Edit(), frontMatterLength(s.Text)
	for _, line := range lines {
		editor.Replace(Span{top, top}, line+"\n\n")
	}
	for line, c := range s.baseComments() {
		if c.blobID == "" {
			editor.Remove(Span{line.Start, len(s.Text) - len(strings.TrimLeft(s.Text[line.End:], "\n"))})
		}
	}
	return Parse(editor.Apply())
}
