package grammar

// The ways of writing that only some versions have, as a front.Feature names them.
const (
	SyntaxAttributeForm      = "a directive in attribute form"
	SyntaxUnderscores        = "an underscore between the words of a directive's name"
	SyntaxCommaAfterName     = "a comma before the first clause"
	SyntaxDirectiveModifier  = "a directive's name as a modifier"
	SyntaxCompoundModifier   = "a compound directive's name as a modifier"
	SyntaxFlagCondition      = "a condition"
	SyntaxSeveralValues      = "more than one value"
	SyntaxLinearWrapper      = "a modifier around the list"
	SyntaxTraitsAfterName    = "a traits array after the allocator"
	SyntaxSeveralAllocators  = "a semicolon between allocators"
	SyntaxModifiersNoComma   = "leaving out the comma between modifiers"
	SyntaxMapTypeNotLast     = "a map type before another modifier"
	SyntaxMapTypeLeftOut     = "a modifier without a map type"
	SyntaxCategoryLeftOut    = "leaving out the category"
	SyntaxDestroyLeftEmpty   = "leaving out the object"
	SyntaxDestroyWithObject  = "naming the object"
	SyntaxCombinerInArgument = "a combiner in the directive's argument"
	SyntaxAllMemory          = "'omp_all_memory'"
	SyntaxParameterRange     = "a parameter's position"
	SyntaxPreferenceSelector = "a preference in braces"
	SyntaxObjectInClause     = "the directive's object"
	SyntaxDeleteModifier     = "'delete' beside a map type"
	SyntaxOperatorLeftOut    = "leaving out the operator"
	SyntaxLowerBound         = "a lower bound"
)
