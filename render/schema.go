package render

// This file declares the JSON output. No list is ever null.

// An Outcome opens every JSON answer.
type Outcome struct {
	OK    bool   `json:"ok"`
	Error string `json:"error,omitempty"`
}

// A Document is a whole report.
type Document struct {
	Outcome
	Commit     *Commit   `json:"commit,omitempty"`
	Specs      []Entry   `json:"specs"`
	Changes    []Verdict `json:"changes" jsonschema:"the verdict on each open change"`
	Findings   []Finding `json:"findings,omitempty" jsonschema:"findings on a change as a whole"`
	OtherFiles int       `json:"other_files" jsonschema:"how many changed files are not specs"`
	Untracked  []string  `json:"untracked" jsonschema:"specs that git does not track, which were not compared"`
	Notes      []string  `json:"notes"`
}

// A Check is the answer of the command check.
type Check struct {
	Outcome
	Findings       []Finding `json:"findings"`
	Changes        []Verdict `json:"changes"`
	InOtherChanges []Finding `json:"in_other_changes,omitempty" jsonschema:"with a base: how the branch blocks other changes, or makes them stale"`
	OldErrors      int       `json:"old_errors,omitzero" jsonschema:"with a base: how many errors that has too"`
	Notes          []string  `json:"notes"`
}

// A Commit is the commit that a report is about.
type Commit struct {
	ID      string `json:"id"`
	Author  string `json:"author"`
	Email   string `json:"email"`
	Date    string `json:"date"`
	Subject string `json:"subject"`
}

// A Verdict tells whether openspec archive would accept a whole change.
type Verdict struct {
	ID        string   `json:"id"`
	Applies   bool     `json:"applies"`
	Deltas    int      `json:"deltas"`
	Blockers  int      `json:"blockers"`
	Root      string   `json:"root" jsonschema:"the path of the openspec folder"`
	DependsOn []string `json:"depends_on" jsonschema:"open changes that must be archived first"`
}

// An Entry is the comparison of one spec.
type Entry struct {
	Outcome
	Spec           string       `json:"spec" jsonschema:"the capability"`
	Path           string       `json:"path"`
	OldPath        string       `json:"old_path,omitempty"`
	Change         *string      `json:"change" jsonschema:"the change that holds this delta, or whose archiving edited this baseline"`
	ArchivedFrom   []string     `json:"archived_from,omitempty" jsonschema:"every change whose archiving edited this baseline"`
	Status         string       `json:"status" jsonschema:"added, deleted, modified or unchanged"`
	BaselineExists bool         `json:"baseline_exists"`
	BaselinePath   string       `json:"baseline_path,omitempty" jsonschema:"for a delta, the spec that it applies to"`
	Applies        *bool        `json:"applies,omitempty" jsonschema:"for a delta, whether openspec archive would accept it"`
	DependsOn      []string     `json:"depends_on,omitempty" jsonschema:"for a delta, the open changes on top of which it was applied"`
	Binary         bool         `json:"binary,omitzero"`
	Reordered      bool         `json:"reordered,omitzero"`
	Requirements   Requirements `json:"requirements"`
	Sections       []Section    `json:"sections" jsonschema:"changes to the title, the purpose and other prose"`
	LeftOut        []Section    `json:"left_out,omitempty" jsonschema:"text of a delta that archive does not merge"`
	Conflicts      []Conflict   `json:"conflicts,omitempty" jsonschema:"every part that is one side of a merge conflict"`
	Findings       []Finding    `json:"findings"`
	Notes          []string     `json:"notes"`
	LineDiff       string       `json:"line_diff" jsonschema:"a unified diff; empty without a baseline, and in a summary"`
}

// Requirements sorts a spec's requirements by what happened to them.
type Requirements struct {
	Added     []Requirement         `json:"added"`
	Removed   []Requirement         `json:"removed"`
	Modified  []ModifiedRequirement `json:"modified"`
	Unchanged []string              `json:"unchanged"`
	Moved     []MovedRequirement    `json:"moved" jsonschema:"requirements that left for another file"`
	Reordered []string              `json:"reordered,omitempty" jsonschema:"requirements whose scenarios are in another order"`
}

// A Requirement is one version of a requirement.
type Requirement struct {
	Name string `json:"name"`
	Wording
	// Operation is the delta section that declares it.
	Operation string `json:"operation,omitempty"`
	Note      string `json:"note,omitempty" jsonschema:"the reason and migration given for a removal"`
	Side      string `json:"side,omitempty"`
}

// Wording is what a requirement says.
type Wording struct {
	Line        int        `json:"line"`
	Description string     `json:"description"`
	Scenarios   []Scenario `json:"scenarios"`
}

// A Scenario is one version of a scenario.
type Scenario struct {
	Name  string `json:"name"`
	Line  int    `json:"line"`
	Steps []Step `json:"steps"`
	Text  string `json:"text,omitempty" jsonschema:"what belongs to no step"`
	Side  string `json:"side,omitempty"`
}

// A Step is one step of a scenario.
type Step struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

// A ModifiedRequirement has both versions of a requirement.
type ModifiedRequirement struct {
	Name        string `json:"name"`
	RenamedFrom string `json:"renamed_from,omitempty"`
	MovedFrom   string `json:"moved_from,omitempty"`
	HeadingChange
	// Operation is the delta section that declares it, and OperationBefore the one that did, if that was another.
	Operation         string             `json:"operation,omitempty"`
	OperationBefore   string             `json:"operation_before,omitempty"`
	Note              string             `json:"note,omitempty"`
	Side              string             `json:"side,omitempty"`
	Before            Wording            `json:"before"`
	After             Wording            `json:"after"`
	Edits             []Edit             `json:"edits" jsonschema:"the changed lines of the description"`
	ScenariosAdded    []Scenario         `json:"scenarios_added"`
	ScenariosRemoved  []Scenario         `json:"scenarios_removed"`
	ScenariosModified []ModifiedScenario `json:"scenarios_modified"`
}

// A ModifiedScenario has both versions of a scenario.
type ModifiedScenario struct {
	Name        string `json:"name"`
	RenamedFrom string `json:"renamed_from,omitempty"`
	HeadingChange
	Side   string   `json:"side,omitempty"`
	Before Scenario `json:"before"`
	After  Scenario `json:"after"`
	Edits  []Edit   `json:"edits"`
}

// A HeadingChange says why a part is modified even if its text is the same. Each pair is left out unless its values differ.
type HeadingChange struct {
	// WasUnder and NowUnder name the sections of one file that the part moved between.
	WasUnder    string `json:"was_under,omitempty"`
	NowUnder    string `json:"now_under,omitempty"`
	LevelBefore int    `json:"level_before,omitzero"`
	LevelAfter  int    `json:"level_after,omitzero"`
	// LabelBefore and LabelAfter are the heading's keyword, such as "Requirement".
	LabelBefore string `json:"label_before,omitempty"`
	LabelAfter  string `json:"label_after,omitempty"`
}

// An Edit is one changed paragraph, step, row or line of code.
type Edit struct {
	Op     string `json:"op" jsonschema:"added, removed or modified"`
	Before string `json:"before,omitempty"`
	After  string `json:"after,omitempty"`
	Words  []Span `json:"words,omitempty"`
}

// A Span is a run of words in a modified line.
type Span struct {
	Op   string `json:"op" jsonschema:"unchanged, added or removed"`
	Text string `json:"text"`
}

// A MovedRequirement names where a requirement went.
type MovedRequirement struct {
	Name      string `json:"name"`
	MovedTo   string `json:"moved_to"`
	RenamedTo string `json:"renamed_to,omitempty"`
	Side      string `json:"side,omitempty"`
}

// A Section is a change to text outside the requirements.
type Section struct {
	Name        string `json:"name"`
	Kind        string `json:"kind" jsonschema:"title, purpose, front_matter, preamble or section"`
	Status      string `json:"status"`
	RenamedFrom string `json:"renamed_from,omitempty"`
	HeadingChange
	// Reordered reports that its subsections are in another order.
	Reordered bool   `json:"reordered,omitzero"`
	Side      string `json:"side,omitempty"`
	Line      int    `json:"line"`
	Before    string `json:"before"`
	After     string `json:"after"`
}

// A Conflict is the version of a part that one side of a merge conflict has.
type Conflict struct {
	Name string `json:"name"`
	// Parent names the requirement of a scenario, or the section of a subsection.
	Parent string `json:"parent,omitempty"`
	Side   string `json:"side"`
	Status string `json:"status"`
	Line   int    `json:"line"`
	// Text is the Markdown below the heading. It is empty in a summary.
	Text string `json:"text"`
}

// A Finding is something that deserves a second look.
type Finding struct {
	Rule     string   `json:"rule"`
	Severity string   `json:"severity" jsonschema:"info, warning or error"`
	Message  string   `json:"message"`
	Details  []string `json:"details,omitempty" jsonschema:"lines of evidence"`
	Path     string   `json:"path"`
	Line     int      `json:"line"`
	Repair   *Repair  `json:"repair,omitempty" jsonschema:"what git specdiff fix would do about it"`
}

// A Repair is the edits that remove a finding.
type Repair struct {
	Summary string     `json:"summary"`
	Edits   []TextEdit `json:"edits"`
}

// A TextEdit puts a text in the place of all from Start up to End.
type TextEdit struct {
	Path  string   `json:"path"`
	Start Position `json:"start"`
	End   Position `json:"end"`
	Text  string   `json:"text"`
}

// A Position is a place in a file. Both numbers count from 1, and Column counts characters.
type Position struct {
	Line   int `json:"line"`
	Column int `json:"column"`
}

// A Spec is a parsed file.
type Spec struct {
	Title        string        `json:"title"`
	Purpose      string        `json:"purpose"`
	Requirements []Requirement `json:"requirements"`
	Sections     []Prose       `json:"sections,omitempty"`
}

// Prose is text outside the title, the purpose and the requirements.
type Prose struct {
	Name string `json:"name"`
	Line int    `json:"line"`
	Text string `json:"text"`
}
