package semantic

import (
	"slices"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
)

// A Proposal names an OpenSpec change and gives its reason.
type Proposal struct {
	// Change is the change's id, and Folder its path.
	Change, Folder string
	Archived       bool
	// Path is that of its proposal.md, or "" if it has none.
	Path string
	// Why is the first paragraph of the proposal's Why, on one line. It may be empty.
	Why string
}

// ProposalFile leads from a change's folder to its proposal.
const ProposalFile = "/proposal.md"

// ProposalOf names the change that holds a file. Its proposal has not been read yet.
func ProposalOf(file string) *Proposal {
	at := mdspec.Locate(file)
	parent := at.Root + "/changes/"
	if at.Archived {
		parent += "archive/"
	}
	name, _, _ := strings.Cut(strings.TrimPrefix(file, parent), "/")
	return &Proposal{Change: at.Change, Folder: parent + name, Archived: at.Archived}
}

// Read fills in the path and the reason from the change's proposal, which is nil if it has none.
func (p *Proposal) Read(content *mdspec.Spec) {
	if content != nil {
		p.Path, p.Why = p.Folder+ProposalFile, Why(content)
	}
}

// whyHeadings has the first words of the headings under which proposals give their reason, the best first.
var whyHeadings = []string{"why", "为什么", "motivation", "problem", "summary"}

// Why returns the first paragraph of a proposal's Why, or "" if it has none.
func Why(proposal *mdspec.Spec) string {
	parts := proposal.Parts()
	for _, heading := range whyHeadings {
		for i := range parts {
			// A level 1 heading is the change's title, unless it is just the word.
			name := strings.TrimLeft(mdspec.FoldName(parts[i].Name), "0123456789. ")
			if name == heading || parts[i].Level > 1 && strings.HasPrefix(name, heading) {
				return openingOfSection(parts[i:])
			}
		}
	}
	return ""
}

// openingOfSection returns the first paragraph of the first part, or else of the parts below it.
func openingOfSection(parts []mdspec.Part) string {
	for i := 0; i < len(parts) && (i == 0 || parts[i].Level > parts[0].Level); i++ {
		if text := firstParagraph(parts[i].Blocks()); text != "" {
			return text
		}
	}
	return ""
}

// firstParagraph returns the first paragraph or list. A paragraph that ends in a colon includes the list or the code that it announces.
func firstParagraph(blocks []mdspec.Block) string {
	start := slices.IndexFunc(blocks, func(b mdspec.Block) bool {
		return b.Kind == mdspec.Prose && !b.Commented && !strings.HasPrefix(b.Text, "<!--")
	})
	if start < 0 {
		return ""
	}
	text, rest := blocks[start].Text, blocks[start+1:]
	announces := strings.HasSuffix(text, ":")
	if announces && len(rest) > 0 && rest[0].Kind == mdspec.Fence {
		return text + " " + asCodeSpan(rest[1:])
	}
	for _, b := range rest {
		if b.Kind != mdspec.Prose || b.Depth == 0 || !announces && blocks[start].Depth == 0 {
			break
		}
		if strings.TrimRight(text, ".:;,!?") == text {
			text += ";"
		}
		text += " " + b.Text
	}
	return text
}

// asCodeSpan puts the lines of code that some blocks start with on one line.
func asCodeSpan(blocks []mdspec.Block) string {
	var words []string
	for i := 0; i < len(blocks) && blocks[i].Kind == mdspec.Code; i++ {
		words = append(words, strings.Fields(blocks[i].Text)...)
	}
	code := strings.Join(words, " ")
	if strings.Contains(code, "`") {
		return "``` " + code + " ```"
	}
	return "`" + code + "`"
}
