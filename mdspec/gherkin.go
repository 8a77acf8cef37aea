package mdspec

import "strings"

// This file reads steps that stand in a code fence. They are compared as code, and listed as steps.

// holdsGherkin reports whether a fence in a scenario says that it has steps, or names no language and starts with one.
func holdsGherkin(f fence, following string) bool {
	switch strings.ToLower(f.info) {
	case "gherkin", "feature", "cucumber":
		return true
	case "", "text":
		line, _ := cutLine(following)
		keyword, _ := cutStep(strings.TrimSpace(line), capitalised, false)
		return keyword.step == "GIVEN" || keyword.step == "WHEN"
	}
	return false
}

// unfenceSteps gives each step in such a fence its keyword, and drops the fence
// and its blank lines. A fence under a step is that step's example, and stays.
func unfenceSteps(blocks []Block) []Block {
	kept := blocks[:0]
	var step Block
	translated, inFence, inDocString := false, false, false
	for i, b := range blocks {
		switch {
		case b.Kind == Fence && inFence:
			inFence = false
			continue
		case b.Kind == Fence && step.Keyword == "" && i+1 < len(blocks) && blocks[i+1].Gherkin:
			inFence, inDocString = true, false
			continue
		case inFence:
			if b.Text = strings.TrimSpace(b.Text); b.Text == "" {
				continue
			}
			inDocString = inDocString != strings.HasPrefix(b.Text, `"""`)
			if keyword, rest := cutStep(b.Text, capitalised, translated); keyword.text != "" && !inDocString {
				b.Keyword, b.Text, translated = keyword.text, rest, !keyword.english
			}
		case b.Keyword != "":
			step = b
		}
		kept = append(kept, b)
	}
	return kept
}
