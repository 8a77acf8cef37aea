package main

import (
	"strings"

	"github.com/urfave/cli/v2"
)

// A repeatedValue collects the values of a flag that may be given several times.
type repeatedValue []string

func (v *repeatedValue) String() string { return strings.Join(*v, ",") }

func (v *repeatedValue) Set(value string) error {
	*v = append(*v, value)
	return nil
}

func repeatedFlag(name, usage string, into *repeatedValue) cli.Flag {
	return &cli.GenericFlag{Name: name, Usage: usage, Value: into}
}

// A switchValue acts when its flag is given, so that the last of several switches wins.
type switchValue func()

func (switchValue) String() string   { return "" }
func (switchValue) IsBoolFlag() bool { return true }

func (v switchValue) Set(string) error {
	v()
	return nil
}

func switchFlag(name, usage string, act func()) cli.Flag {
	return valuelessFlag{&cli.GenericFlag{Name: name, Usage: usage, Value: switchValue(act)}}
}

// A valuelessFlag is a generic flag for which the help shows no value.
type valuelessFlag struct{ *cli.GenericFlag }

func (valuelessFlag) TakesValue() bool { return false }
func (f valuelessFlag) String() string { return cli.FlagStringer(f) }

// takesValue reports whether a flag must be given a value.
func takesValue(flag cli.Flag) bool {
	switch f := flag.(type) {
	case *cli.StringFlag:
		return true
	case *cli.GenericFlag:
		_, repeated := f.Value.(*repeatedValue)
		return repeated
	}
	return false
}
