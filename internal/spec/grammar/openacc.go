package grammar

import "github.com/hpcvet/hpcvet/front"

var openACC = Spec{
	Model:      front.OpenACC,
	Releases:   []front.Version{20, 25, 26, 27, 30, 31, 32, 33, 34},
	Directives: openACCDirectives,
	Compounds: []Word{
		{Name: "parallel loop"}, {Name: "kernels loop"}, {Name: "serial loop", Life: Life{Since: 26}},
	},
	Clauses: openACCClauses,
}

var openACCDirectives = []DirectiveSpec{
	{Name: "parallel", Association: front.OnBlock, Clauses: []Word{
		{Name: "async"}, {Name: "attach"}, {Name: "copy"}, {Name: "copyin"}, {Name: "copyout"}, {Name: "create"},
		{Name: "deviceptr"}, {Name: "no_create"}, {Name: "present"}, {Name: "default"}, {Name: "device_type"},
		{Name: "firstprivate"}, {Name: "if"}, {Name: "num_gangs"}, {Name: "num_workers"}, {Name: "private"},
		{Name: "reduction"}, {Name: "self", Life: Life{Since: 27}}, {Name: "vector_length"}, {Name: "wait"},
	},
		Next: []string{"loop"}},
	{Name: "serial", Life: Life{Since: 26}, Association: front.OnBlock, Clauses: []Word{
		{Name: "async"}, {Name: "attach"}, {Name: "copy"}, {Name: "copyin"}, {Name: "copyout"}, {Name: "create"},
		{Name: "deviceptr"}, {Name: "no_create"}, {Name: "present"}, {Name: "default"}, {Name: "device_type"},
		{Name: "firstprivate"}, {Name: "if"}, {Name: "private"}, {Name: "reduction"},
		{Name: "self", Life: Life{Since: 27}}, {Name: "wait"},
	},
		Next: []string{"loop"}},
	{Name: "kernels", Association: front.OnBlock, Clauses: []Word{
		{Name: "async"}, {Name: "attach"}, {Name: "copy"}, {Name: "copyin"}, {Name: "copyout"}, {Name: "create"},
		{Name: "deviceptr"}, {Name: "no_create"}, {Name: "present"}, {Name: "default"}, {Name: "device_type"},
		{Name: "if"}, {Name: "num_gangs", Life: Life{Since: 25}}, {Name: "num_workers", Life: Life{Since: 25}},
		{Name: "self", Life: Life{Since: 27}}, {Name: "vector_length", Life: Life{Since: 25}}, {Name: "wait"},
	},
		Next: []string{"loop"}},
	{Name: "loop", Association: front.OnLoop, Clauses: []Word{
		{Name: "auto"}, {Name: "collapse"}, {Name: "device_type"}, {Name: "gang"}, {Name: "independent"},
		{Name: "private"}, {Name: "reduction"}, {Name: "seq"}, {Name: "tile"}, {Name: "vector"},
		{Name: "worker"},
	},
		Exclusive: [][]string{{"auto", "independent", "seq"}, {"gang", "seq"}, {"worker", "seq"}, {"vector", "seq"}}},
	{Name: "data", Association: front.OnBlock, Clauses: []Word{
		{Name: "async", Life: Life{Since: 32}}, {Name: "attach"}, {Name: "copy"}, {Name: "copyin"},
		{Name: "copyout"}, {Name: "create"}, {Name: "deviceptr"}, {Name: "no_create"}, {Name: "present"},
		{Name: "default", Life: Life{Since: 27}}, {Name: "device_type", Life: Life{Since: 32}}, {Name: "if"},
		{Name: "wait", Life: Life{Since: 32}},
	},
		Required: []string{
			"attach", "copy", "copyin", "copyout", "create", "deviceptr", "no_create", "present", "default",
		}},
	{Name: "enter data", Association: front.Standalone, Clauses: []Word{
		{Name: "async"}, {Name: "attach"}, {Name: "copyin"}, {Name: "create"}, {Name: "if"}, {Name: "wait"},
	},
		Required: []string{"attach", "copyin", "create"}},
	{Name: "exit data", Association: front.Standalone, Clauses: []Word{
		{Name: "async"}, {Name: "copyout"}, {Name: "delete"}, {Name: "detach"}, {Name: "finalize"}, {Name: "if"},
		{Name: "wait"},
	},
		Required: []string{"copyout", "delete", "detach"}},
	{Name: "host_data", Association: front.OnBlock, Clauses: []Word{
		{Name: "if", Life: Life{Since: 26}}, {Name: "if_present", Life: Life{Since: 26}}, {Name: "use_device"},
	},
		Required: []string{"use_device"}},
	{Name: "update", Association: front.Standalone, Clauses: []Word{
		{Name: "async"}, {Name: "device"}, {Name: "device_type"}, {Name: "host"}, {Name: "if"},
		{Name: "if_present"}, {Name: "self"}, {Name: "wait"},
	},
		Required: []string{"device", "host", "self"}},
	{Name: "wait", Association: front.Standalone,
		Arg:     &ClauseSpec{Name: "wait", Form: Irregular, Optional: true, Value: NeedInteger, Before: waitModifiers},
		Clauses: []Word{{Name: "async"}, {Name: "if", Life: Life{Since: 30}}}},
	{Name: "init", Life: Life{Since: 25}, Association: front.Standalone, Clauses: []Word{
		{Name: "device_num"}, {Name: "device_type"}, {Name: "if", Life: Life{Since: 30}},
	}},
	{Name: "shutdown", Life: Life{Since: 25}, Association: front.Standalone, Clauses: []Word{
		{Name: "device_num"}, {Name: "device_type"}, {Name: "if", Life: Life{Since: 30}},
	}},
	{Name: "set", Life: Life{Since: 25}, Association: front.Standalone, Clauses: []Word{
		{Name: "default_async"}, {Name: "device_num"}, {Name: "device_type"},
		{Name: "if", Life: Life{Since: 30}},
	},
		Required: []string{"default_async", "device_num", "device_type"}},
	{Name: "cache", Association: front.Standalone,
		Arg: &ClauseSpec{Name: "cache", Form: ItemList, Before: []Word{{Name: "readonly", Life: Life{Since: 27}}}}},
	{Name: "compare", Life: Life{Vendor: front.NVHPC}, Association: front.Standalone,
		Arg: &ClauseSpec{Name: "compare", Form: ItemList}},
	{Name: "atomic", Association: front.OnBlock, Clauses: []Word{
		{Name: "capture"}, {Name: "if", Life: Life{Since: 34}}, {Name: "read"}, {Name: "update"},
		{Name: "write"},
	},
		Exclusive: [][]string{{"read", "update", "write"}, {"capture", "read"}, {"capture", "write"}}},
	{Name: "declare", Association: front.Declarative, Clauses: []Word{
		{Name: "copy"}, {Name: "copyin"}, {Name: "copyout"}, {Name: "create"}, {Name: "device_resident"},
		{Name: "deviceptr"}, {Name: "link"}, {Name: "present"},
	},
		Required: []string{
			"copy", "copyin", "copyout", "create", "device_resident", "deviceptr", "link", "present",
		}},
	{Name: "routine", Association: front.OnDecl,
		Arg: &ClauseSpec{Name: "routine", Form: Irregular, Optional: true},
		Clauses: []Word{
			{Name: "bind"}, {Name: "device_type"}, {Name: "gang"}, {Name: "nohost"}, {Name: "seq"}, {Name: "vector"},
			{Name: "worker"},
		},
		Exclusive: [][]string{{"gang", "seq", "vector", "worker"}},
		Required:  []string{"gang", "seq", "vector", "worker"}},
}

var openACCClauses = []ClauseSpec{
	// Data.
	{Name: "copy", Form: ItemList, Aliases: []Word{
		{Name: "pcopy", Life: Life{Deprecated: 25, Instead: "copy"}},
		{Name: "present_or_copy", Life: Life{Deprecated: 25, Instead: "copy"}},
	},
		Before: []Word{
			{Name: "always", Life: Life{Since: 34}}, {Name: "alwaysin", Life: Life{Since: 34}},
			{Name: "alwaysout", Life: Life{Since: 34}}, {Name: "capture", Life: Life{Since: 34}},
		}},
	{Name: "copyin", Form: ItemList, Aliases: []Word{
		{Name: "pcopyin", Life: Life{Deprecated: 25, Instead: "copyin"}},
		{Name: "present_or_copyin", Life: Life{Deprecated: 25, Instead: "copyin"}},
	},
		Before: []Word{
			{Name: "always", Life: Life{Since: 34}}, {Name: "alwaysin", Life: Life{Since: 34}},
			{Name: "capture", Life: Life{Since: 34}}, {Name: "readonly", Life: Life{Since: 27}},
		}},
	{Name: "copyout", Form: ItemList, Aliases: []Word{
		{Name: "pcopyout", Life: Life{Deprecated: 25, Instead: "copyout"}},
		{Name: "present_or_copyout", Life: Life{Deprecated: 25, Instead: "copyout"}},
	},
		Before: []Word{
			{Name: "always", Life: Life{Since: 34}}, {Name: "alwaysout", Life: Life{Since: 34}},
			{Name: "capture", Life: Life{Since: 34}}, {Name: "zero", Life: Life{Since: 30}},
		}},
	{Name: "create", Form: ItemList, Aliases: []Word{
		{Name: "pcreate", Life: Life{Deprecated: 25, Instead: "create"}},
		{Name: "present_or_create", Life: Life{Deprecated: 25, Instead: "create"}},
	},
		Before: []Word{
			{Name: "capture", Life: Life{Since: 34}}, {Name: "zero", Life: Life{Since: 30}},
		}},
	{Name: "no_create", Life: Life{Since: 26}, Form: ItemList},
	{Name: "present", Form: ItemList},
	{Name: "deviceptr", Form: ItemList},
	{Name: "attach", Life: Life{Since: 26}, Form: ItemList},
	{Name: "detach", Life: Life{Since: 26}, Form: ItemList},
	{Name: "delete", Form: ItemList},
	{Name: "finalize", Life: Life{Since: 25}},
	{Name: "default", Form: OneKeyword, Unique: true,
		Keywords: []Word{{Name: "none"}, {Name: "present", Life: Life{Since: 25}}}},
	{Name: "private", Form: ItemList},
	{Name: "firstprivate", Form: ItemList},
	{Name: "reduction", Form: ItemList},
	{Name: "use_device", Form: ItemList},
	{Name: "if_present", Life: Life{Since: 25}},
	{Name: "device_resident", Form: ItemList},
	{Name: "link", Form: ItemList},
	{Name: "device", Form: ItemList},
	{Name: "host", Form: ItemList},

	// Execution.
	{Name: "if", Form: OneExpr, Value: NeedCondition, Unique: true},
	{Name: "self", Form: OneExpr, Optional: true, Value: NeedCondition, Unique: true},
	{Name: "self", Form: ItemList, On: []string{"update"}},
	{Name: "async", Form: OneExpr, Optional: true, Value: NeedInteger, Unique: true, PerDevice: true},
	{Name: "wait", Form: Irregular, Optional: true, Value: NeedInteger, PerDevice: true,
		Before: waitModifiers},
	{Name: "num_gangs", Form: ExprList, Value: positive, Unique: true, PerDevice: true},
	{Name: "num_workers", Form: OneExpr, Value: positive, Unique: true, PerDevice: true},
	{Name: "vector_length", Form: OneExpr, Value: positive, Unique: true, PerDevice: true},
	{Name: "device_type", Form: Irregular, PerDevice: true, Aliases: []Word{{Name: "dtype"}}},
	{Name: "device_type", Form: Irregular, Unique: true, On: []string{"set"},
		Aliases: []Word{{Name: "dtype"}}},
	{Name: "device_num", Life: Life{Since: 25}, Form: OneExpr, Value: NeedInteger, Unique: true},
	{Name: "default_async", Life: Life{Since: 25}, Form: OneExpr, Value: NeedInteger, Unique: true},

	// Loops and routines.
	{Name: "gang", Form: Irregular, Optional: true, PerDevice: true, Before: []Word{
		{Name: "num", Form: OneExpr, Value: positive}, {Name: "static", Form: OneExpr, Value: positive},
		{Name: "dim", Life: Life{Since: 33}, Form: OneExpr, Value: positiveConstant},
	}},
	{Name: "worker", Form: OneExpr, Optional: true, Value: positive, PerDevice: true,
		Before: []Word{{Name: "num"}}},
	{Name: "vector", Form: OneExpr, Optional: true, Value: positive, PerDevice: true,
		Before: []Word{{Name: "length"}}},
	{Name: "seq", PerDevice: true},
	{Name: "auto", PerDevice: true},
	{Name: "independent", PerDevice: true},
	{Name: "collapse", Form: OneExpr, Value: positiveConstant, Unique: true, PerDevice: true,
		Before: []Word{{Name: "force", Life: Life{Since: 33}}}},
	{Name: "tile", Form: ExprList, Value: positiveConstant, Unique: true, PerDevice: true},
	{Name: "bind", Form: Irregular, Unique: true, PerDevice: true},
	{Name: "nohost", Unique: true},

	// Atomics.
	{Name: "read", Unique: true},
	{Name: "write", Unique: true},
	{Name: "update", Unique: true},
	{Name: "capture", Unique: true},
}

var waitModifiers = []Word{
	{Name: "devnum", Life: Life{Since: 30}, Form: OneExpr, Value: NeedInteger},
	{Name: "queues", Life: Life{Since: 30}},
}
