package semantic_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/git-specdiff/git-specdiff/mdspec"
	"github.com/git-specdiff/git-specdiff/semantic"
	"github.com/git-specdiff/git-specdiff/semantic/citation"
	"github.com/git-specdiff/git-specdiff/semantic/delta"
	"github.com/git-specdiff/git-specdiff/semantic/finding"
	"github.com/git-specdiff/git-specdiff/semantic/history"
	"github.com/git-specdiff/git-specdiff/semantic/lint"
	"github.com/git-specdiff/git-specdiff/semantic/merge"
)

// publicFunctions and publicTypes list the library's API, as reflection cannot.
// TestPublicAPI fails if they miss a function, or a type that has methods.
var publicFunctions = []any{
	mdspec.CodeSpans, mdspec.EndsInComment, mdspec.FindModal, mdspec.FoldName, mdspec.InlinesAlike, mdspec.IsBaseline, mdspec.IsHidden, mdspec.IsTemplate, mdspec.IsMarkdown, mdspec.IsSpec, mdspec.LeadingModal, mdspec.Locate,
	mdspec.Obliges, mdspec.Parse, mdspec.ParseDerived, mdspec.ReadAlike, mdspec.SameDroppedText, mdspec.SavedAlike, mdspec.Squeeze, mdspec.StrictLines, mdspec.Unspaced, mdspec.WithoutRule,
	semantic.Alike, semantic.Compare, semantic.CompareDeltas, semantic.ComparePart, semantic.Count, semantic.DeriveDelta, semantic.DescribeEdits, semantic.FindMoves,
	semantic.Judge, semantic.Preview, semantic.ReconcileArchive, semantic.SameBody, semantic.Why,
	citation.Changed, citation.IsArchived, citation.One,
	delta.Apply, delta.MissingTargets, delta.NewExcerpter, delta.Stack,
	finding.AnyBlocks, finding.CountBlockers, finding.Fold, finding.ParseGate, finding.Quote, finding.Rules, finding.Subtract,
	history.AddressOf, history.BlameSpec, history.Declare, history.Versions,
	lint.AppliedDelta, lint.Baseline, lint.Delta, lint.NoRequirements, lint.Requirement, lint.Scenario, lint.Text, lint.UsesSteps,
	merge.Check, merge.HandedOver, merge.HasMarkers, merge.Requirement, merge.Specs, merge.WholeConflict,
	lint.IncompleteBlock, lint.IncompleteRequirements, lint.MissingPurpose, lint.Unmergeable, lint.Validate,
}

var publicTypes = []any{
	mdspec.Block{}, mdspec.Delta{}, mdspec.Dialect(0), mdspec.Editor{}, mdspec.Entry{}, mdspec.Location{},
	mdspec.Operation(0), mdspec.Part{}, mdspec.Spec{}, mdspec.StrictLine{},
	semantic.ArchiveOrder{}, semantic.Skipped{},
	semantic.Commit{}, semantic.File{}, semantic.Kind(0), semantic.Line{}, semantic.LineReader{}, semantic.Op(0),
	semantic.PartDiff{}, semantic.Report{},
	citation.Impact{}, citation.Status(0),
	delta.Excerpter{}, delta.Operations{}, delta.Result{}, delta.Touched{},
	finding.Rule{}, finding.Severity(0),
	history.ChangelogBuilder{}, history.Declarations{}, history.Refresh{}, history.Restatement{}, history.Timeline{}, history.Tracker{},
	merge.Conflict{}, merge.Result{}, merge.Unstructured(""),
}

func TestPublicAPI(t *testing.T) {
	callable := map[string]reflect.Value{}
	for _, f := range publicFunctions {
		v := reflect.ValueOf(f)
		callable[path.Base(runtime.FuncForPC(v.Pointer()).Name())] = v
	}
	for _, example := range publicTypes {
		typ := reflect.TypeOf(example)
		receiver := reflect.New(typ)
		receiver.Elem().Set(reflect.ValueOf(example))
		for i := range receiver.NumMethod() {
			callable[typ.String()+"."+receiver.Type().Method(i).Name] = receiver.Method(i)
		}
	}
	for _, file := range publicFiles(t) {
		for name, signature := range exportedDeclarations(file) {
			if internal := internalPackageIn(file, signature); internal != "" {
				t.Errorf("%s exposes a type of %s", name, internal)
			}
			if _, isFunction := signature.(*ast.FuncDecl); !isFunction {
				continue
			}
			if !callable[name].IsValid() {
				t.Errorf("%s is missing from publicFunctions or publicTypes", name)
				continue
			}
			callWithNothing(t, name, callable[name])
		}
	}
}

func TestNilReportIsEmpty(t *testing.T) {
	var report *semantic.Report
	if report.Differs() || len(report.Findings())+len(report.Caught(finding.Gate{finding.StaleDelta: true})) > 0 {
		t.Error("a nil report has something in it")
	}
}

// callWithNothing calls a function with zero values, and again with a zero value in each slice and behind each pointer.
func callWithNothing(t *testing.T, name string, f reflect.Value) {
	var args []reflect.Value
	defer func() {
		fault := recover()
		if fault != nil {
			t.Errorf("%s panics on %v: %v", name, args, fault)
		}
	}()
	for _, filled := range []bool{false, true} {
		args = make([]reflect.Value, f.Type().NumIn())
		for i := range args {
			switch typ := f.Type().In(i); {
			case filled && typ.Kind() == reflect.Slice:
				args[i] = reflect.MakeSlice(typ, 2, 2)
			case filled && typ.Kind() == reflect.Pointer:
				args[i] = reflect.New(typ.Elem())
			default:
				args[i] = reflect.Zero(typ)
			}
		}
		if f.Type().IsVariadic() {
			f.CallSlice(args)
		} else {
			f.Call(args)
		}
	}
}

// publicFiles parses the source of mdspec, semantic and their public subpackages.
func publicFiles(t *testing.T) []*ast.File {
	var files []*ast.File
	for _, root := range []string{".", "../mdspec"} {
		err := filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Name() == "internal" {
				return fs.SkipDir
			}
			if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
			files = append(files, file)
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return files
}

// exportedDeclarations returns what a file exports, by qualified name, without bodies and unexported fields.
func exportedDeclarations(file *ast.File) map[string]ast.Node {
	found := map[string]ast.Node{}
	prefix := file.Name.Name + "."
	ast.Inspect(file, func(node ast.Node) bool {
		switch d := node.(type) {
		case *ast.FuncDecl:
			receiver := receiverName(d)
			if d.Name.IsExported() && (receiver == "" || token.IsExported(receiver)) {
				found[prefix+strings.TrimPrefix(receiver+"."+d.Name.Name, ".")] = &ast.FuncDecl{Name: d.Name, Type: d.Type}
			}
			return false
		case *ast.TypeSpec:
			if d.Name.IsExported() {
				found[prefix+d.Name.Name] = d
			}
		case *ast.ValueSpec:
			if d.Names[0].IsExported() {
				found[prefix+d.Names[0].Name] = d
			}
		}
		return true
	})
	return found
}

func receiverName(d *ast.FuncDecl) (name string) {
	if d.Recv != nil {
		for node := range ast.Preorder(d.Recv.List[0].Type) {
			if ident, ok := node.(*ast.Ident); ok {
				return ident.Name
			}
		}
	}
	return ""
}

// internalPackageIn returns an internal package that a declaration names where its users can see it, or "".
func internalPackageIn(file *ast.File, declaration ast.Node) (found string) {
	internal := map[string]string{}
	for _, spec := range file.Imports {
		if imported := strings.Trim(spec.Path.Value, `"`); strings.Contains(imported, "/internal/") {
			internal[path.Base(imported)] = imported
		}
	}
	_, isFunction := declaration.(*ast.FuncDecl)
	ast.Inspect(declaration, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.Field:
			return isFunction || len(n.Names) == 0 || n.Names[0].IsExported()
		case *ast.SelectorExpr:
			if pkg, ok := n.X.(*ast.Ident); ok && internal[pkg.Name] != "" {
				found = internal[pkg.Name]
			}
		}
		return true
	})
	return found
}
