package filehistory

import (
	"strings"

	"github.com/git-specdiff/git-specdiff/internal/git"
	"github.com/git-specdiff/git-specdiff/mdspec"
)

// LastVersion returns a file as a commit has it or, if it had been deleted by then, as it last was. It returns nil if there never was one.
func (r *Reader) LastVersion(path string, commit git.Endpoint) (*mdspec.Spec, error) {
	if spec, err := r.repo.BlobAt(commit, path); spec != nil || err != nil {
		return spec, err
	}
	tips := []string{string(commit)}
	log, err := r.logFor(pathspecsFor(path), tips)
	if err != nil {
		return nil, err
	}
	leadsToTips, err := log.ancestors(tips)
	if err != nil {
		return nil, err
	}
	log.mu.Lock()
	defer log.mu.Unlock()
	noBlob := strings.Repeat("0", len(commit))
	if deletion := log.find(blobQuery{id: noBlob, path: path}, leadsToTips); deletion != nil {
		return r.repo.Side(deletion.Old)()
	}
	return nil, log.err
}
