package git

import (
	"slices"
	"strings"
)

// A Syntax lists options of a git command. One that ends in "=" needs a value,
// attached or as the next word. One that ends in "*" may have a value attached.
type Syntax []string

// Shorthand says which short ways to write options a command accepts. Each level includes the one before.
type Shorthand uint8

// The levels of shorthand.
const (
	Exact       Shorthand = iota
	Bundled               // "-pU0" is "-p -U0", and only operands follow --end-of-options
	Abbreviated           // "--unif=2" is "--unified=2"
)

// An Argument is an option with its value, or an operand.
type Argument struct {
	// Text is the argument as one word, such as "-n5", "--skip=5" or "HEAD".
	Text string
	// Name and Value are the two parts of an option, such as "-n" and "5". An operand has neither.
	Name, Value string
	// LacksValue reports that the command line ends before the option's value.
	LacksValue bool
	// Words are the one or two words that were typed, and Index is the position of the first.
	// For an option in a bundle, the first is the whole bundle.
	Words []string
	Index int
}

// IsOperand reports whether the argument is no option.
func (a Argument) IsOperand() bool { return a.Name == "" }

// Scan reads a command line up to "--". The tail is the rest, with the "--". An option that is not in the syntax takes no further word.
func (s Syntax) Scan(words []string, shorthand Shorthand) (arguments []Argument, tail []string) {
	optionsEnded := false
	for i := 0; i < len(words); i++ {
		word := words[i]
		switch {
		case word == "--":
			return arguments, words[i:]
		case word == "--end-of-options" && shorthand >= Bundled && !optionsEnded:
			optionsEnded = true
			continue
		case optionsEnded || !strings.HasPrefix(word, "-") || word == "-" && shorthand >= Bundled:
			arguments = append(arguments, Argument{Text: word, Words: words[i : i+1], Index: i})
			continue
		}
		for _, text := range s.spellOut(word, shorthand) {
			option := Argument{Text: text, Words: words[i : i+1], Index: i}
			if needsValue := s.has(text + "="); needsValue && i+1 < len(words) {
				option.Text, option.Words = joinValue(text, words[i+1]), words[i:i+2]
				i++
			} else {
				option.LacksValue = needsValue
			}
			option.Name, option.Value = splitValue(option.Text)
			arguments = append(arguments, option)
		}
	}
	return arguments, nil
}

// Allows reports whether an option is in the syntax. With "-n=", that includes a count such as "-5".
func (s Syntax) Allows(option Argument) bool {
	return s.has(option.Text) || s.takesValue(option.Name) || isCount(option.Text) && s.has("-n=")
}

func (s Syntax) has(entry string) bool { return slices.Contains(s, entry) }

func (s Syntax) takesValue(name string) bool { return s.has(name+"=") || s.has(name+"*") }

// spellOut returns the options that one word stands for.
func (s Syntax) spellOut(word string, shorthand Shorthand) (options []string) {
	if isLong(word) && shorthand >= Abbreviated {
		return []string{s.complete(word)}
	}
	for shorthand >= Bundled && len(word) > 2 && !isLong(word) && !isCount(word) && !s.takesValue(word[:2]) {
		options, word = append(options, word[:2]), "-"+word[2:]
	}
	return append(options, word)
}

// complete returns a long option with its full name, if it is the start of exactly one in the syntax.
func (s Syntax) complete(option string) string {
	name, _ := splitValue(option)
	matches := slices.DeleteFunc(slices.Clone(s), func(entry string) bool { return !strings.HasPrefix(entry, name) })
	if len(matches) != 1 {
		return option
	}
	return strings.TrimRight(matches[0], "=*") + option[len(name):]
}

func isLong(option string) bool { return strings.HasPrefix(option, "--") }

func isCount(word string) bool { return len(word) > 1 && strings.Trim(word[1:], "0123456789") == "" }

func joinValue(name, value string) string {
	if isLong(name) {
		return name + "=" + value
	}
	return name + value
}

func splitValue(option string) (name, value string) {
	if !isLong(option) && len(option) > 2 {
		return option[:2], option[2:]
	}
	name, value, _ = strings.Cut(option, "=")
	return name, value
}
