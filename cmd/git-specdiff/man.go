package main

import (
	"io"
	"strings"

	"github.com/urfave/cli/v2"
)

func (s *session) manCommand() *cli.Command {
	return &cli.Command{
		Name: "man", Usage: "print the man page",
		Action: func(c *cli.Context) error {
			_, err := io.WriteString(s, manPage(c.App))
			return err
		},
	}
}

// A flagDoc is what the man page and the completions know of a flag.
type flagDoc struct {
	names []string // with their dashes
	// value is what the flag's value is called, or "" if it needs none.
	value, usage string
}

func describe(flags []cli.Flag) []flagDoc {
	var docs []flagDoc
	for _, flag := range flags {
		documented, ok := flag.(cli.DocGenerationFlag)
		if !ok || flag == cli.HelpFlag {
			continue
		}
		doc := flagDoc{usage: strings.ReplaceAll(documented.GetUsage(), "`", "")}
		if takesValue(flag) {
			doc.value = strings.Split(documented.GetUsage(), "`")[1]
		}
		for _, name := range flag.Names() {
			doc.names = append(doc.names, dashed(name))
		}
		docs = append(docs, doc)
	}
	return docs
}

// manPage writes the roff by hand: the library's converter would add half a millisecond to every start.
func manPage(app *cli.App) string {
	var page strings.Builder
	escape := strings.NewReplacer(`\`, `\e`, "-", `\-`, "\n", " ").Replace
	section := func(macro, title, text string) {
		page.WriteString(macro + " " + title + "\n\\&" + escape(text) + "\n")
	}
	page.WriteString(".TH GIT-SPECDIFF 1\n.nh\n.ad l\n.SH NAME\ngit-specdiff \\- " + app.Usage + "\n")
	page.WriteString(".SH SYNOPSIS\n.nf\n" + strings.ReplaceAll(app.UsageText, "-", `\-`) + "\n.fi\n")
	section(".SH", "DESCRIPTION", app.Description)
	page.WriteString(".SH COMMANDS\n")
	for _, command := range app.Commands {
		section(".SS", `"`+escape(strings.TrimSpace(command.Name+" "+command.ArgsUsage))+`"`,
			strings.ToUpper(command.Usage[:1])+command.Usage[1:]+". "+command.Description)
		for _, flag := range describe(command.Flags) {
			names := strings.Join(flag.names, ", ")
			if flag.value != "" {
				names += "=<" + flag.value + ">"
			}
			section(".TP\n.B", escape(names), flag.usage)
		}
	}
	page.WriteString(".SH SETTINGS\n")
	section(".TP\n.B", "specdiff.failOn", "The rules and severities on which the hook blocks a commit, as for --fail-on.")
	section(".TP\n.B", "specdiff.program", "Where the hooks find this program if it is not on PATH. Install sets it.")
	section(".TP\n.B", "specdiff.patch", "Whether the diff driver prints the true patch too: always, never, or by default when no person is watching.")
	section(".SH", `"SEE ALSO"`, "git-diff(1), git-difftool(1), gitattributes(5), githooks(5)")
	return page.String()
}
