package semantic_test

import (
	"testing"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
)

func TestWhy(t *testing.T) {
	for proposal, want := range map[string]string{
		"## Why\nOne\nline.\n\nMore.\n":                             "One line.",
		"# Why not\nTitle.\n## Summary\nS.\n## 1. Why now?\nNow.\n": "Now.",
		"## Why\n\n<!-- Explain. -->\n\nReal.\n":                    "Real.",
		"## Why\nTwo faults:\n- slow\n- wrong\n\nMore.\n":           "Two faults: slow; wrong",
		"## Why\nIt says:\n\n```\nno\n  way\n```\n\nMore.\n":        "It says: `no way`",
		"## Why\n### Cost\nHigh.\n":                                 "High.",
		"## Why\n## What Changes\nAll.\n":                           "",
		"## Problem\r\nLost.\r\n":                                   "Lost.",
	} {
		if got := semantic.Why(mdspec.Parse(proposal)); got != want {
			t.Errorf("Why(%q) = %q, want %q", proposal, got, want)
		}
	}
}
