package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"slices"
	"strconv"
	"sync"
	"testing"
)

const (
	actionsBot   = "github-actions[bot]"
	actionsToken = "token-of-the-test"
)

type issueComment struct {
	ID   int    `json:"id"`
	Body string `json:"body"`
	User struct {
		Login string `json:"login"`
	} `json:"user"`
}

// A mockGitHub serves the comments of pull request 7 of team/shop on loopback. Any other request fails the test.
type mockGitHub struct {
	*httptest.Server
	turn     sync.Mutex // the test holds it, except while a command runs
	comments []issueComment
	lastID   int
	readOnly bool // as the token of a fork's pull request is
	requests int
}

func newMockGitHub(t *testing.T) *mockGitHub {
	g, routes := new(mockGitHub), http.NewServeMux()
	routes.HandleFunc("GET /repos/team/shop/issues/7/comments", g.list)
	routes.HandleFunc("POST /repos/team/shop/issues/7/comments", func(w http.ResponseWriter, r *http.Request) {
		writeComment(w, r, g.add(actionsBot, ""))
	})
	routes.HandleFunc("PATCH /repos/team/shop/issues/comments/{id}", func(w http.ResponseWriter, r *http.Request) {
		writeComment(w, r, &g.comments[g.index(r)])
	})
	routes.HandleFunc("DELETE /repos/team/shop/issues/comments/{id}", func(w http.ResponseWriter, r *http.Request) {
		g.comments = slices.Delete(g.comments, g.index(r), g.index(r)+1)
		w.WriteHeader(http.StatusNoContent)
	})
	g.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		g.turn.Lock()
		defer g.turn.Unlock()
		g.requests++
		w.Header().Set("Content-Type", "application/json")
		switch _, route := routes.Handler(r); {
		case route == "" || r.Header.Get("Authorization") != "token "+actionsToken:
			t.Errorf("unexpected request: %s %s", r.Method, r.RequestURI)
			w.WriteHeader(http.StatusNotFound)
		case g.readOnly && r.Method != http.MethodGet:
			w.WriteHeader(http.StatusForbidden)
			fmt.Fprint(w, `{"message": "Resource not accessible by integration"}`)
		default:
			routes.ServeHTTP(w, r)
		}
	}))
	g.turn.Lock()
	t.Cleanup(g.Close)
	t.Cleanup(g.turn.Unlock)
	return g
}

// serveDuring runs a command and returns its output. There gh can reach nothing else:
// the mock is also the proxy for all other hosts, and forwards nothing.
func (g *mockGitHub) serveDuring(cmd *exec.Cmd) []byte {
	cmd.Env = append(cmd.Env,
		"GITHUB_API_URL="+g.URL, "GITHUB_REPOSITORY=team/shop", "HTTP_PROXY="+g.URL, "HTTPS_PROXY="+g.URL,
		"GH_NO_UPDATE_NOTIFIER=1", "GH_NO_EXTENSION_UPDATE_NOTIFIER=1", "GH_TELEMETRY=false", "DO_NOT_TRACK=1")
	g.turn.Unlock()
	defer g.turn.Lock()
	out, _ := cmd.CombinedOutput() // the caller looks at the exit status
	return out
}

func (g *mockGitHub) add(author, body string) *issueComment {
	g.lastID++
	comment := issueComment{ID: g.lastID, Body: body}
	comment.User.Login = author
	g.comments = append(g.comments, comment)
	return &g.comments[len(g.comments)-1]
}

func (g *mockGitHub) index(r *http.Request) int {
	return slices.IndexFunc(g.comments, func(c issueComment) bool { return strconv.Itoa(c.ID) == r.PathValue("id") })
}

// list serves two comments a page.
func (g *mockGitHub) list(w http.ResponseWriter, r *http.Request) {
	start, _ := strconv.Atoi(r.FormValue("start"))
	end := min(start+2, len(g.comments))
	if end < len(g.comments) {
		w.Header().Set("Link", fmt.Sprintf(`<%s%s?start=%d>; rel="next"`, g.URL, r.URL.Path, end))
	}
	_ = json.NewEncoder(w).Encode(append([]issueComment{}, g.comments[start:end]...))
}

func writeComment(w http.ResponseWriter, r *http.Request, comment *issueComment) {
	if err := json.NewDecoder(r.Body).Decode(comment); err != nil {
		w.WriteHeader(http.StatusBadRequest)
	}
	_ = json.NewEncoder(w).Encode(comment)
}
