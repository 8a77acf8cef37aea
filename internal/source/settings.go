package source

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// This file reads OpenSpec's two files of settings: a project's config.yaml and a change's .openspec.yaml.

// refuseStore fails for a root that only points to a store. Those are registered on one machine, so nothing of them is here.
func (p *Project) refuseStore() error {
	if p.HasFolder(p.Root+"/specs") || p.HasFolder(p.Root+"/changes") {
		return nil
	}
	for _, name := range []string{"config.yaml", "config.yml"} {
		path := p.Root + "/" + name
		file, err := p.Read(path)
		if err != nil {
			return err
		}
		var config struct {
			Store string `yaml:"store"`
		}
		err = yaml.Unmarshal([]byte(file.OrEmpty().Text), &config)
		if err != nil {
			return fmt.Errorf("reading %s: %w", path, err)
		}
		if config.Store != "" {
			return fmt.Errorf(`%s keeps the specs in the store %q; run this in that store's folder, which "openspec store list" shows`, path, config.Store)
		}
	}
	return nil
}

// ChangeSettings is what a change's .openspec.yaml tells archive.
type ChangeSettings struct {
	Path string
	// SkipSpecs and RetireCapabilities report that those keys are there and are not false.
	SkipSpecs, RetireCapabilities bool
	// Fault says why archive obeys neither key, or is "".
	Fault string
}

// ReadChangeSettings reads the settings of an open change. It has none if it lacks the file.
func ReadChangeSettings(t Snapshot, root, change string) (ChangeSettings, error) {
	settings := ChangeSettings{Path: root + "/changes/" + change + "/.openspec.yaml"}
	file, err := t.Read(settings.Path)
	text := file.OrEmpty().Text
	if !strings.Contains(text, "skip_specs") && !strings.Contains(text, "retire_capabilities") {
		return settings, err
	}
	var keys map[string]yaml.Node
	err = yaml.Unmarshal([]byte(text), &keys)
	isSet := func(key string) bool {
		if err != nil {
			return regexp.MustCompile(`(?m)^\s*` + key + `\s*:`).MatchString(text)
		}
		value, present := keys[key]
		return present && (value.ShortTag() != "!!bool" || strings.EqualFold(value.Value, "true"))
	}
	settings.SkipSpecs, settings.RetireCapabilities = isSet("skip_specs"), isSet("retire_capabilities")
	if err != nil {
		settings.Fault = "it is not valid YAML"
		return settings, nil //nolint:nilerr // that is a fault of the change, and no failure to read it
	}
	settings.Fault = cmp.Or(schemaFault(t, root, keys["schema"]), valueFault(keys))
	return settings, nil
}

// schemaFault says what is wrong with a change's schema, which must be OpenSpec's own, the project's or the user's.
func schemaFault(t Snapshot, root string, schema yaml.Node) string {
	if !isText(&schema) {
		return `it has no "schema"`
	}
	if schema.Value == "spec-driven" {
		return ""
	}
	if CheckName("schema", schema.Value) == nil {
		own, _ := t.Read(root + "/schemas/" + schema.Value + "/schema.yaml") // one that cannot be read is unknown
		home, _ := os.UserHomeDir()
		userData := cmp.Or(os.Getenv("XDG_DATA_HOME"), os.Getenv("LOCALAPPDATA"), filepath.Join(home, ".local", "share"))
		if own != nil || IsFolder(filepath.Join(userData, "openspec", "schemas", schema.Value)) {
			return ""
		}
	}
	return fmt.Sprintf("its schema %q is unknown", schema.Value)
}

// valueFault names the first key whose value OpenSpec refuses. It allows keys that it does not know.
func valueFault(keys map[string]yaml.Node) string {
	isBool := func(n *yaml.Node) bool { return n.ShortTag() == "!!bool" }
	for _, rule := range []struct {
		key, wanted string
		valid       func(*yaml.Node) bool
	}{
		{"skip_specs", "true or false", isBool},
		{"retire_capabilities", "true or false", isBool},
		{"created", "a date such as 2026-01-31", func(n *yaml.Node) bool { return regexp.MustCompile(`^\d{4}-\d\d-\d\d$`).MatchString(n.Value) }},
		{"goal", "text", isText},
		{"affected_areas", "a list of names", func(n *yaml.Node) bool {
			return n.Kind == yaml.SequenceNode && !slices.ContainsFunc(n.Content, func(item *yaml.Node) bool { return !isText(item) })
		}},
		{"initiative", "a store and an id", func(n *yaml.Node) bool { return n.Kind == yaml.MappingNode }},
	} {
		if value, present := keys[rule.key]; present && !rule.valid(&value) {
			return fmt.Sprintf("its %q is not %s", rule.key, rule.wanted)
		}
	}
	return ""
}

func isText(n *yaml.Node) bool { return n.ShortTag() == "!!str" && n.Value != "" }
