package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/git-specdiff/git-specdiff/internal/check"
	"github.com/git-specdiff/git-specdiff/render"
)

// options holds the flags that most commands share.
type options struct {
	format                   string
	failOn                   repeatedValue
	color                    colorFlag
	summary, stat, noRenames bool
	exitCode, quiet          bool

	gate check.Gate // failOn, once read
}

var (
	allFormats     = []render.Format{render.Text, render.JSON, render.Markdown, render.HTML, render.GitHub}
	historyFormats = []render.Format{render.Text, render.JSON}
)

func formatNames(formats []render.Format) []string {
	names := make([]string, len(formats))
	for i, f := range formats {
		names[i] = string(f)
	}
	return names
}

func boolFlag(name, usage string, into *bool, aliases ...string) cli.Flag {
	return &cli.BoolFlag{Name: name, Usage: usage, Destination: into, Aliases: aliases, DisableDefaultText: true}
}

func stringFlag(name, usage string, into *string) cli.Flag {
	return &cli.StringFlag{Name: name, Usage: usage, Destination: into}
}

func (o *options) formatFlag(formats []render.Format) cli.Flag {
	names := strings.Join(formatNames(formats), ", ")
	return &cli.StringFlag{
		Name: "format", Usage: "print as `format`: " + names, Destination: &o.format,
		Action: func(_ *cli.Context, name string) error {
			if !slices.Contains(formats, render.Format(name)) {
				return fmt.Errorf("--format=%s is not supported here; use %s", name, names)
			}
			return nil
		},
	}
}

// viewFlags are the flags of any command that prints for people.
func (o *options) viewFlags(formats []render.Format) []cli.Flag {
	return []cli.Flag{
		o.formatFlag(formats),
		&cli.GenericFlag{Name: "color", Usage: "use colour; --color=`when` takes always, never or auto", Value: &o.color},
		switchFlag("no-color", "do not use colour", func() { o.color = "never" }),
		boolFlag("no-renames", "match files and requirements by name alone", &o.noRenames),
	}
}

// reportFlags are the flags of any command that prints a report.
func (o *options) reportFlags(formats []render.Format, more ...cli.Flag) []cli.Flag {
	return slices.Concat(more, o.viewFlags(formats), []cli.Flag{
		boolFlag("summary", "show only headings and findings", &o.summary),
		boolFlag("stat", "show one line for each file", &o.stat),
		boolFlag("exit-code", "exit with 1 if any spec says something new", &o.exitCode),
		boolFlag("quiet", "print nothing; implies --exit-code", &o.quiet),
		o.failOnFlag(),
	})
}

func (o *options) failOnFlag() cli.Flag {
	return &cli.GenericFlag{
		Name: "fail-on", Usage: "exit with 1 on a finding in this `list` of rules and severities; -rule leaves one out", Value: &o.failOn,
		Action: func(*cli.Context, any) error { return o.readGate("--fail-on") },
	}
}

// readGate sets the gate from failOn. origin names where that came from.
func (o *options) readGate(origin string) (err error) {
	o.gate, err = check.ParseGate(o.failOn...)
	if err != nil {
		return fmt.Errorf("%s: %w", origin, err)
	}
	return nil
}

func (o *options) detail() render.Detail {
	switch {
	case o.stat:
		return render.Stat
	case o.summary:
		return render.Summary
	}
	return render.Full
}

// A colorFlag is "always", "never", "auto" or unset. As in git, its value is optional.
type colorFlag string

func (c *colorFlag) String() string { return string(*c) }
func (*colorFlag) IsBoolFlag() bool { return true }
func (c *colorFlag) Set(when string) error {
	if when == "true" {
		when = "always"
	}
	if when != "always" && when != "never" && when != "auto" {
		return errors.New("use always, never or auto")
	}
	*c = colorFlag(when)
	return nil
}
