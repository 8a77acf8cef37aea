package main

import (
	"fmt"
	"strings"
	"testing"
)

func TestAWorkflowCommandIsEscapedAcrossWrites(t *testing.T) {
	var out strings.Builder
	w := &lineWriter{out: &out, rewrite: escapeWorkflowCommands}
	for _, piece := range []string{"  :", ":error::a\nb::c #", "#[d]\n"} {
		fmt.Fprint(w, piece)
	}
	if want := "  : :error::a\nb::c ## [d]\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}
