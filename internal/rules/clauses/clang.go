package clauses

import (
	"path"
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
)

// Never is the version from which a compiler takes what it does not implement.
const Never front.Version = 255

// Directive is the In of a quirk whose names are those of directives.
const Directive = "directive"

// Quirk is a feature whose versions in Clang 22 are not those of the specification.
type Quirk struct {
	Names []string
	In    string   // the clause that they are parts of, if any
	On    []string // the directives that it is limited to; * stands for any words
	// Since and Until bound the values of -fopenmp-version under which Clang takes it.
	Since, Until front.Version
	// Ignores is set if Clang passes over it with a warning where it does not take it.
	Ignores bool
	// Misplaced is set for clauses that no version has on these directives.
	Misplaced bool
}

type list = []string

// ClangQuirks lists the differences for OpenMP; the first that fits counts. They
// were found by running Clang, and the differential run in props tests them.
var ClangQuirks = []Quirk{
	// Taken in older versions, or where the specification does not have them.
	{Names: list{grammar.SyntaxDirectiveModifier}, In: "if", Since: 45},
	{Names: list{grammar.SyntaxAttributeForm}, Since: 45},
	{Names: list{"in_reduction"}, On: list{"task", "taskloop*"}, Since: 45},
	{Names: list{"reduction"}, On: list{"taskloop*"}, Since: 45},
	{Names: list{"order"}, On: list{"*distribute"}, Since: 50},
	{Names: list{"if"}, On: list{"teams distribute"}, Since: 50},
	{Names: list{"mutexinoutset"}, In: "depend", Since: 45},
	{Names: list{"close", "mapper"}, In: "map", Since: 45},
	{Names: list{"mapper"}, In: "to", Since: 45},
	{Names: list{"mapper"}, In: "from", Since: 45},
	{Names: list{"all", "present"}, In: "defaultmap", Since: 50},
	{Names: list{"inoutset"}, In: "update", Since: 50},
	{Names: list{"target_device"}, In: "when", Since: 50},
	{Names: list{"target_device"}, In: "match", Since: 50},
	{Names: list{"need_device_addr"}, In: "adjust_args", Since: 51},
	{Names: list{"copyin", "default", "num_threads", "proc_bind", "schedule"}, On: list{"distribute simd"}, Since: 45, Misplaced: true},
	{Names: list{"num_threads", "proc_bind", "schedule", "shared"}, On: list{"target simd"}, Since: 45, Misplaced: true},
	{Names: list{"message", "severity"}, On: list{"distribute simd", "target simd"}, Since: 60, Misplaced: true},

	// Taken only in newer versions.
	{Names: list{"iterator"}, In: "map", Since: 52},
	{Names: list{grammar.SyntaxMapTypeLeftOut}, Since: 60},
	{Names: list{grammar.SyntaxFlagCondition}, In: "nowait", Since: 60, Ignores: true},
	{Names: list{"default"}, On: list{"target teams distribute simd"}, Since: 60},

	// Rejected once they are deprecated.
	{Names: list{grammar.SyntaxLinearWrapper, grammar.SyntaxDestroyLeftEmpty, grammar.SyntaxTraitsAfterName}, Until: 52},
	{Names: list{grammar.SyntaxModifiersNoComma}, In: "map", Until: 52},
	{Names: list{"to"}, On: list{"declare target"}, Until: 52},
	{Names: list{"-"}, In: "reduction", Until: 60},
	{Names: list{"-"}, In: "in_reduction", Until: 60},
	{Names: list{"-"}, In: "task_reduction", Until: 60},

	// Not implemented.
	{Names: list{grammar.SyntaxFlagCondition, grammar.SyntaxCommaAfterName}, Since: Never, Ignores: true},
	{Names: list{grammar.SyntaxLowerBound, grammar.SyntaxDirectiveModifier, grammar.SyntaxCompoundModifier, grammar.SyntaxSeveralValues,
		grammar.SyntaxSeveralAllocators, grammar.SyntaxDestroyWithObject, grammar.SyntaxPreferenceSelector, grammar.SyntaxParameterRange,
		grammar.SyntaxObjectInClause, grammar.SyntaxDeleteModifier}, Since: Never},
	{Names: list{"declare induction", "split", "task_iteration", "taskgraph"}, In: Directive, Since: Never},
	{Names: list{"apply", "combiner", "counts", "device_safesync", "induction", "init_complete", "interop", "local", "memscope",
		"replayable", "safesync", "transparent"}, Since: Never},
	{Names: list{"saved"}, In: "firstprivate", Since: Never},
	{Names: list{"ref_ptee", "ref_ptr", "ref_ptr_ptee", "storage"}, In: "map", Since: Never},
	{Names: list{"self"}, In: "defaultmap", Since: Never},
	{Names: list{"memspace"}, In: "uses_allocators", Since: Never},
	{Names: list{"automap"}, In: "enter", Since: Never},
	{Names: list{"acquire", "release"}, In: "atomic_default_mem_order", Since: Never},
	{Names: list{"device_type"}, On: list{"target*"}, Since: Never},
	{Names: list{"init"}, On: list{"depobj"}, Since: Never},
	{Names: list{"affinity", "allocate", "depend", "detach", "firstprivate", "in_reduction", "mergeable", "nogroup", "nowait",
		"private", "shared"}, On: list{"target data"}, Since: Never},
	{Names: list{"in_reduction"}, On: list{"target *"}, Since: Never},
	{Names: list{"priority"}, On: list{"target*"}, Since: Never},
	{Names: list{"default"}, On: list{"target simd"}, Since: Never},
	{Names: list{"copyin"}, On: list{"teams distribute parallel for simd"}, Since: Never},
	{Names: list{"if"}, On: list{"teams loop"}, Since: Never},
	{Names: list{"relaxed"}, On: list{"flush"}, Since: Never},
	{Names: list{"threadset"}, On: list{"* taskloop*", "taskloop simd"}, Since: Never},

	// Taken everywhere else.
	{Names: list{"allocate"}, On: list{"scope"}, Since: 52},
	{Names: list{"allocate"}, On: list{"teams*"}, Since: 50},
	{Names: list{"allocate"}, Since: 45},
}

func clangQuirk(d *front.Directive, f front.Feature) Quirk {
	for _, quirk := range ClangQuirks {
		if d.Model == front.OpenMP && quirk.fits(d, f) {
			return quirk
		}
	}
	return Quirk{}
}

// fits reports whether the quirk is about a feature of d.
func (q *Quirk) fits(d *front.Directive, f front.Feature) bool {
	in := ""
	if f.Kind == front.DirectiveFeature {
		in = Directive
	}
	if f.Clause != nil && f.Kind != front.ClauseFeature {
		in = f.Clause.Name
	}
	names := func(pattern string) bool {
		matched, _ := path.Match(pattern, d.Name)
		return matched
	}
	return slices.Contains(q.Names, f.Name) && (q.In == in || q.In == "" && f.Kind == front.SyntaxFeature) &&
		(q.On == nil || slices.ContainsFunc(q.On, names))
}
