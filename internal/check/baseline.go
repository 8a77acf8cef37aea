package check

import (
	"path"

	"github.com/git-specdiff/git-specdiff/internal/diff"
	"github.com/git-specdiff/git-specdiff/internal/source"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
)

// This file has the rules on baselines.

// failsValidation warns of a baseline that was valid or is new, and now fails openspec validate. It names the first fault.
func failsValidation(d *diff.Diff, f file) []finding.Finding {
	if !f.IsListedBaseline() || f.After == nil || len(f.After.Conflicts) > 0 || f.inMergeCommit {
		return nil
	}
	faults := d.Validate(f.After)
	if len(faults) == 0 || f.Before != nil && len(d.Validate(f.Before)) > 0 {
		return nil
	}
	return []finding.Finding{finding.At(faults[0].Line, "openspec validate now fails: "+faults[0].Fact, faults[0].Advice)}
}

// invalidBaseline returns every fault for which OpenSpec fails a baseline, however old.
func invalidBaseline(d *diff.Diff, f file) []finding.Finding {
	if !f.IsListedBaseline() {
		return nil
	}
	return d.Validate(f.After)
}

// unreadableRequirements counts the requirements of a baseline that has become binary as removed.
// Such a file has no diffs of its parts, and so would otherwise pass any gate on removals.
func unreadableRequirements(_ *diff.Diff, f file) (found []finding.Finding) {
	if f.Kind != semantic.BaselineDiff || !f.After.OrEmpty().Binary {
		return nil
	}
	for _, p := range f.Before.OrEmpty().Requirements {
		found = append(found, finding.About(mdspec.Mention{Name: p.Name, Line: 1},
			"requirement "+finding.Quote(p.Name)+" can no longer be read", "save the file as UTF-8 text"))
	}
	return found
}

// linkedBaselineFault refuses a spec.md that is a link out of the specs, as OpenSpec does. Its folder may be such a link.
func linkedBaselineFault(project *source.Project, baseline string) []finding.Finding {
	if !project.LinksOutOf(baseline, project.Root+"/specs", path.Dir(baseline)) {
		return nil
	}
	fault := onFile(baseline, "OpenSpec 1.13.2 refuses a spec.md that is a link out of the specs folder (since 1.14.3 it may lead to elsewhere in the project)", "link the capability's folder instead")
	fault.Rule = finding.InvalidBaseline
	return []finding.Finding{fault}
}
