package directive

// The ways of writing that only some versions have, as a Feature names them.
const (
	AttributeForm      = "a directive in attribute form"
	Underscores        = "an underscore between the words of a directive's name"
	CommaAfterName     = "a comma before the first clause"
	DirectiveModifier  = "a directive's name as a modifier"
	FlagCondition      = "a condition"
	SeveralValues      = "more than one value"
	LinearWrapper      = "a modifier around the list"
	TraitsAfterName    = "a traits array after the allocator"
	SeveralAllocators  = "a semicolon between allocators"
	ModifiersNoComma   = "leaving out the comma between modifiers"
	MapTypeNotLast     = "a map type before another modifier"
	MapTypeLeftOut     = "a modifier without a map type"
	CategoryLeftOut    = "leaving out the category"
	DestroyLeftEmpty   = "leaving out the object"
	DestroyWithObject  = "naming the object"
	CombinerInArgument = "a combiner in the directive's argument"
	AllMemory          = "'omp_all_memory'"
	ParameterRange     = "a parameter's position"
	PreferenceSelector = "a preference in braces"
	LowerBound         = "a lower bound"
)
