package source

import (
	"slices"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

// SpecRecords keeps the records of a diff that are about specs, and counts the others.
// It corrects git's renames: git pairs files by their text, and so may take a new
// baseline for the delta that it came from.
func SpecRecords(records []git.Record) (specs []git.Record, otherFiles int) {
	for _, record := range records {
		wasSpec, isSpec := IsSpec(record.Old), IsSpec(record.New)
		if wasSpec && isSpec && sameRole(record.Old.Path, record.New.Path) || record.Unmerged && mdspec.IsSpec(record.New.Path) {
			specs = append(specs, record)
			continue
		}
		if wasSpec {
			specs = append(specs, git.Record{Old: record.Old, New: git.Side{Path: record.Old.Path}, Others: record.Others})
		}
		if isSpec {
			specs = append(specs, git.Record{Old: git.Side{Path: record.New.Path}, New: record.New, Others: record.Others})
		}
		if record.Old.Exists() && !wasSpec || record.New.Exists() && !isSpec || !wasSpec && !isSpec {
			otherFiles++
		}
	}
	return joinArchived(specs), otherFiles
}

// FollowedRecords returns the records about specs, and those about the followed paths: the target of a link may have any name.
func FollowedRecords(records []git.Record, isFollowed func(path string) bool) []git.Record {
	kept, _ := SpecRecords(records)
	for _, record := range records {
		if !IsSpec(record.New) && record.New.Exists() && isFollowed(record.New.Path) {
			kept = append(kept, record)
		}
	}
	return kept
}

// IsSpec reports whether one side of a record is a spec.
func IsSpec(s git.Side) bool {
	return s.Exists() && s.Mode != git.ModeSubmodule && mdspec.IsSpec(s.Path)
}

// sameRole reports whether a file can have been renamed from one path to the other:
// both are baselines, or both are deltas of one change or for one capability.
// A baseline that goes where OpenSpec does not list it has been removed.
func sameRole(oldPath, path string) bool {
	if oldPath == path {
		return true
	}
	old, fresh := mdspec.Locate(oldPath), mdspec.Locate(path)
	if old.Change == "" || fresh.Change == "" {
		return old.Change == fresh.Change && (mdspec.IsBaseline(path) || !mdspec.IsBaseline(oldPath))
	}
	return old.Change == fresh.Change || old.Capability == fresh.Capability
}

// joinArchived pairs a deleted delta with its copy in the archive, however much it was edited on the way.
func joinArchived(specs []git.Record) []git.Record {
	deleted := map[mdspec.Location]int{}
	for i, record := range specs {
		if record.Old.Exists() && !record.New.Exists() && IsOpenDelta(record.Old.Path) {
			deleted[mdspec.Locate(record.Old.Path)] = i
		}
	}
	for i := 0; i < len(specs) && len(deleted) > 0; i++ {
		at := mdspec.Locate(specs[i].New.Path)
		arrived := at.Archived && !specs[i].Old.Exists()
		at.Archived = false
		if from, ok := deleted[at]; ok && arrived {
			specs[i].Old, specs[from] = specs[from].Old, git.Record{}
			delete(deleted, at)
		}
	}
	return slices.DeleteFunc(specs, func(record git.Record) bool { return record.New.Path == "" })
}

// MayRename reports whether a commit creates one of some files while it deletes another that could be the same spec, or the reverse.
// A merge does not list the other file, so there any missing version counts.
func MayRename(records []git.Record, isFollowed func(path string) bool) bool {
	isMissing := func(side git.Side) bool { return !side.Exists() }
	return slices.ContainsFunc(records, func(own git.Record) bool {
		if !isFollowed(own.New.Path) || own.Old.Exists() && own.New.Exists() && !slices.ContainsFunc(own.Others, isMissing) {
			return false
		}
		isBaseline := mdspec.Locate(own.New.Path).Change == ""
		return len(own.Others) > 0 || slices.ContainsFunc(records, func(other git.Record) bool {
			opposite := other.Old.Exists() != own.Old.Exists() && other.New.Exists() != own.New.Exists()
			return opposite && isBaseline == (mdspec.Locate(other.New.Path).Change == "")
		})
	})
}

// CommitHeader returns what a report says of a commit.
func CommitHeader(c *git.Commit) *semantic.Commit {
	return &semantic.Commit{ID: c.ID, Author: c.Author, Email: c.Email, Date: c.Date, Subject: c.Subject}
}
