package render

import (
	"io"
	"strings"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/render/internal/view"
	"github.com/git-specdiff/git-specdiff/semantic/history"
)

// Changelog writes release notes, in JSON or Markdown if that is the format and otherwise in text.
func Changelog(w io.Writer, log *history.Changelog, f Format, o Options) error {
	switch f {
	case JSON:
		return writeJSON(w, newChangelog(log))
	case Markdown:
		return writeChangelogMarkdown(w, view.NewChangelog(log))
	default:
		return writeChangelogText(w, view.NewChangelog(log), o)
	}
}

func writeChangelogText(w io.Writer, log view.Changelog, o Options) error {
	t := newTerminal(w, o)
	t.line(bold, log.Total)
	for _, note := range log.Notes {
		t.line(aside, note)
	}
	for _, section := range log.Sections {
		t.end()
		t.line(fileName, section.Title)
		for _, entry := range section.Entries {
			t.end()
			t.changelogEntry(entry)
		}
	}
	return t.flush()
}

func (t *terminal) changelogEntry(entry view.ChangelogEntry) {
	t.pad(2)
	t.margin()
	t.put(bold, entry.Title)
	t.line(commitID, "  ", entry.Source)
	t.indented(plain, entry.Why, 4)
	for _, spec := range entry.Specs {
		t.indented(fileName, spec.Name, 4)
		for _, item := range spec.Items {
			t.pad(6)
			t.put(lineStyles[item.Op], view.Sign(item.Op), " ")
			t.margin()
			t.put(lineStyles[item.Op], item.Name)
			t.line(aside, onlyIf(item.Detail != "", "  "), item.Detail)
		}
	}
}

// writeChangelogMarkdown writes a document, which unlike a comment has no limit on its size.
func writeChangelogMarkdown(w io.Writer, log view.Changelog) error {
	var m markdown
	m.paragraph(log.Total, ".")
	for _, note := range log.Notes {
		m.paragraph("<sub>", escapeMarkdown(note), "</sub>")
	}
	for _, section := range log.Sections {
		m.paragraph("## ", section.Title)
		for _, entry := range section.Entries {
			m.paragraph("### ", proseMarkdown(entry.Title), " <sub>", entry.Source, "</sub>")
			if entry.Why != "" {
				m.paragraph(asParagraph(proseMarkdown(entry.Why)))
			}
			for _, spec := range entry.Specs {
				m.put("- <b>", escapeMarkdown(spec.Name), "</b>\n")
				for _, item := range spec.Items {
					verb := item.Op.String()
					m.put("  - ", strings.ToUpper(verb[:1]), verb[1:], ": ", proseMarkdown(item.Name), onlyIf(item.Detail != "", " ("+proseMarkdown(item.Detail)+")"), "\n")
				}
			}
			m.put(onlyIf(len(entry.Specs) > 0, "\n"))
		}
	}
	_, err := io.WriteString(w, strings.TrimSuffix(m.String(), "\n"))
	return err
}

type changelogJSON struct {
	Outcome
	Added       int                  `json:"added"`
	Modified    int                  `json:"modified"`
	Removed     int                  `json:"removed"`
	Changes     []changelogEntryJSON `json:"changes"`
	DirectEdits []effectJSON         `json:"direct_edits"`
	Notes       []string             `json:"notes"`
}

type changelogEntryJSON struct {
	proposalJSON
	Commit       *Commit      `json:"commit"`
	Requirements []effectJSON `json:"requirements"`
	NeverSynced  bool         `json:"never_synced,omitzero"`
}

type effectJSON struct {
	Spec        string    `json:"spec"`
	Path        string    `json:"path"`
	Name        string    `json:"name"`
	Status      string    `json:"status"`
	RenamedFrom string    `json:"renamed_from,omitempty"`
	MovedFrom   string    `json:"moved_from,omitempty"`
	Details     []string  `json:"details"`
	Commits     []*Commit `json:"commits"`
}

func newChangelog(log *history.Changelog) changelogJSON {
	changes := convert(log.Changes, func(entry *history.ChangelogEntry) changelogEntryJSON {
		return changelogEntryJSON{newProposal(entry.Proposal), newCommit(entry.Commit), convert(entry.Effects, newEffect), entry.NeverSynced}
	})
	return changelogJSON{NewOutcome(nil), log.Added, log.Modified, log.Removed, changes, convert(log.Direct, newEffect), orEmpty(log.Notes)}
}

func newEffect(e history.Effect) effectJSON {
	j := effectJSON{
		Spec: mdspec.Locate(e.Path).Capability, Path: e.Path, Name: e.Diff.Part().Name, Status: e.Diff.Op.String(),
		MovedFrom: e.Diff.MovedFrom, Details: view.EffectDetails(e), Commits: convert(e.Commits, newCommit),
	}
	if e.Diff.Renamed {
		j.RenamedFrom = e.Diff.Before.Name
	}
	return j
}
