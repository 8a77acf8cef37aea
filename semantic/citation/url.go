package citation

import (
	"slices"
	"strings"
)

// urlBefore returns the URL that ends at an offset of a line, without its scheme.
func urlBefore(line string, at int) (url string, found bool) {
	const longest = 500 // the limit keeps the time for a long line linear
	before := line[max(at-longest, 0):at]
	before = before[strings.LastIndexAny(before, " \t\"'`<>()[],;")+1:]
	_, url, found = strings.Cut(before, "://")
	return url, found
}

// isOwnURL reports whether a URL leads into this repository: whether it has the owner and the name of a remote.
// The host is left aside, since raw files, mirrors and SSH often have another one.
func (s *search) isOwnURL(url string) bool {
	joined := "/" + strings.Join(urlSegments(url), "/") + "/"
	return slices.ContainsFunc(s.tree.Remotes(), func(remote string) bool {
		segments := urlSegments(strings.TrimSuffix(strings.TrimRight(remote, "/"), ".git"))
		return len(segments) > 1 && strings.Contains(joined, "/"+strings.Join(segments[len(segments)-2:], "/")+"/")
	})
}

// urlSegments cuts a URL in lower case, less what Azure DevOps and Bitbucket put between an owner and a name.
func urlSegments(url string) []string {
	segments := strings.FieldsFunc(strings.ToLower(url), func(r rune) bool { return isOneOf(r, "/:@?") })
	return filter(segments, func(segment string) bool { return segment != "_git" && segment != "repos" })
}
