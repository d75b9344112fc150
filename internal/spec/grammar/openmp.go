package grammar

import "github.com/hpcvet/hpcvet/front"

var openMP = Spec{
	Model:         front.OpenMP,
	Releases:      []front.Version{20, 25, 30, 31, 40, 45, 50, 51, 52, 60},
	Directives:    openMPDirectives,
	Compounds:     openMPCompounds,
	OpenCompounds: 60,
	Clauses:       openMPClauses,
	Selectors:     openMPSelectors,
}

var openMPDirectives = []DirectiveSpec{
	// Parallelism.
	{Name: "parallel", Association: front.OnBlock, Clauses: []Word{
		{Name: "allocate"}, {Name: "copyin"}, {Name: "default"}, {Name: "firstprivate"}, {Name: "if"},
		{Name: "message", Life: Life{Since: 60}}, {Name: "num_threads"}, {Name: "private"}, {Name: "proc_bind"},
		{Name: "reduction"}, {Name: "safesync"}, {Name: "severity", Life: Life{Since: 60}}, {Name: "shared"},
		{Name: "ompx_attribute"},
	},
		Next: []string{
			"for", "loop", "masked", "master", "sections", "simd", "single", "target", "task", "taskloop", "workshare",
		}},
	{Name: "teams", Life: Life{Since: 40}, Association: front.OnBlock, Clauses: []Word{
		{Name: "allocate"}, {Name: "default"}, {Name: "firstprivate"}, {Name: "if", Life: Life{Since: 52}},
		{Name: "num_teams"}, {Name: "private"}, {Name: "reduction"}, {Name: "shared"}, {Name: "thread_limit"},
		{Name: "ompx_attribute"},
	},
		Next: []string{"distribute", "loop", "parallel", "workdistribute"}},
	{Name: "simd", Life: Life{Since: 40}, Association: front.OnLoop, Clauses: []Word{
		{Name: "aligned"}, {Name: "allocate", Life: Life{Vendor: front.Clang}}, {Name: "collapse"},
		{Name: "if", Life: Life{Since: 50}}, {Name: "induction"}, {Name: "lastprivate"}, {Name: "linear"},
		{Name: "nontemporal"}, {Name: "order"}, {Name: "private"}, {Name: "reduction"}, {Name: "safelen"},
		{Name: "simdlen", Life: Life{Since: 45}},
	}},
	{Name: "masked", Life: Life{Since: 51}, Association: front.OnBlock, Clauses: []Word{{Name: "filter"}},
		Next: []string{"loop", "parallel", "simd", "target", "task", "taskloop"}},
	{Name: "master", Life: Life{Deprecated: 51, Removed: 60, Instead: "masked"}, Association: front.OnBlock,
		Next: []string{"taskloop"}},

	// Work distribution.
	{Name: "for", Association: front.OnLoop, Clauses: []Word{
		{Name: "allocate"}, {Name: "collapse"}, {Name: "firstprivate"}, {Name: "induction"},
		{Name: "lastprivate"}, {Name: "linear", Life: Life{Since: 45}}, {Name: "nowait"}, {Name: "order"},
		{Name: "ordered"}, {Name: "private"}, {Name: "reduction"}, {Name: "schedule"},
	},
		Next: []string{"simd"}},
	{Name: "distribute", Life: Life{Since: 40}, Association: front.OnLoop, Clauses: []Word{
		{Name: "allocate"}, {Name: "collapse"}, {Name: "dist_schedule"}, {Name: "firstprivate"},
		{Name: "induction"}, {Name: "lastprivate"}, {Name: "order", Life: Life{Since: 51}}, {Name: "private"},
	},
		Next: []string{"parallel", "simd"}},
	{Name: "loop", Life: Life{Since: 50}, Association: front.OnLoop, Clauses: []Word{
		{Name: "bind"}, {Name: "collapse"}, {Name: "lastprivate"}, {Name: "order"}, {Name: "private"},
		{Name: "reduction"},
	}},
	{Name: "sections", Association: front.OnBlock, Clauses: []Word{
		{Name: "allocate"}, {Name: "firstprivate"}, {Name: "lastprivate"}, {Name: "nowait"}, {Name: "private"},
		{Name: "reduction"},
	}},
	{Name: "section", Association: front.OnBlock},
	{Name: "single", Association: front.OnBlock, Clauses: []Word{
		{Name: "allocate"}, {Name: "copyprivate"}, {Name: "firstprivate"}, {Name: "nowait"}, {Name: "private"},
	},
		Exclusive: [][]string{{"copyprivate", "nowait"}},
		Next:      []string{"loop", "parallel", "simd", "target", "task", "taskloop"}},
	{Name: "workshare", In: OnlyFortran, Association: front.OnBlock, Clauses: []Word{{Name: "nowait"}}},
	{Name: "workdistribute", In: OnlyFortran, Life: Life{Since: 60}, Association: front.OnBlock},
	{Name: "scope", Life: Life{Since: 51}, Association: front.OnBlock, Clauses: []Word{
		{Name: "allocate", Life: Life{Since: 52}}, {Name: "firstprivate", Life: Life{Since: 52}},
		{Name: "nowait"}, {Name: "private"}, {Name: "reduction"},
	}},
	{Name: "scan", Life: Life{Since: 50}, Association: front.Standalone,
		Clauses:   []Word{{Name: "exclusive"}, {Name: "inclusive"}, {Name: "init_complete"}},
		Exclusive: [][]string{{"exclusive", "inclusive", "init_complete"}},
		Required:  []string{"exclusive", "inclusive", "init_complete"}},

	// Loop transformations.
	{Name: "tile", Life: Life{Since: 51}, Association: front.OnLoop,
		Clauses:  []Word{{Name: "apply"}, {Name: "sizes"}},
		Required: []string{"sizes"}},
	{Name: "unroll", Life: Life{Since: 51}, Association: front.OnLoop,
		Clauses:   []Word{{Name: "apply"}, {Name: "full"}, {Name: "partial"}},
		Exclusive: [][]string{{"full", "partial"}}},
	{Name: "fuse", Life: Life{Since: 60}, Association: front.OnLoop,
		Clauses: []Word{{Name: "apply"}, {Name: "looprange"}}},
	{Name: "interchange", Life: Life{Since: 60}, Association: front.OnLoop,
		Clauses: []Word{{Name: "apply"}, {Name: "permutation"}}},
	{Name: "reverse", Life: Life{Since: 60}, Association: front.OnLoop, Clauses: []Word{{Name: "apply"}}},
	{Name: "split", Life: Life{Since: 60}, Association: front.OnLoop,
		Clauses:  []Word{{Name: "apply"}, {Name: "counts"}},
		Required: []string{"counts"}},
	{Name: "stripe", Life: Life{Since: 60}, Association: front.OnLoop,
		Clauses:  []Word{{Name: "apply"}, {Name: "sizes"}},
		Required: []string{"sizes"}},

	// Tasks.
	{Name: "task", Life: Life{Since: 30}, Association: front.OnBlock, Clauses: []Word{
		{Name: "affinity"}, {Name: "allocate"}, {Name: "default"}, {Name: "depend"}, {Name: "detach"},
		{Name: "final"}, {Name: "firstprivate"}, {Name: "if"}, {Name: "in_reduction"}, {Name: "mergeable"},
		{Name: "priority"}, {Name: "private"}, {Name: "replayable"}, {Name: "shared"}, {Name: "threadset"},
		{Name: "transparent"}, {Name: "untied"},
	},
		Exclusive: [][]string{{"detach", "mergeable"}},
		Next:      []string{"loop", "parallel", "simd", "target", "taskloop"}},
	{Name: "taskloop", Life: Life{Since: 45}, Association: front.OnLoop, Clauses: []Word{
		{Name: "allocate"}, {Name: "collapse"}, {Name: "default"}, {Name: "final"}, {Name: "firstprivate"},
		{Name: "grainsize"}, {Name: "if"}, {Name: "in_reduction"}, {Name: "induction"}, {Name: "lastprivate"},
		{Name: "mergeable"}, {Name: "nogroup"}, {Name: "num_tasks"}, {Name: "priority"}, {Name: "private"},
		{Name: "reduction", Life: Life{Since: 50}}, {Name: "replayable"}, {Name: "shared"}, {Name: "threadset"},
		{Name: "transparent"}, {Name: "untied"},
	},
		Exclusive: [][]string{{"grainsize", "num_tasks"}, {"nogroup", "reduction"}},
		Next:      []string{"simd"}},
	{Name: "task_iteration", Life: Life{Since: 60}, Association: front.Standalone,
		Clauses:  []Word{{Name: "affinity"}, {Name: "depend"}, {Name: "if"}},
		Required: []string{"affinity", "depend"}},
	{Name: "taskgraph", Life: Life{Since: 60}, Association: front.OnBlock, Clauses: []Word{
		{Name: "graph_id"}, {Name: "graph_reset"}, {Name: "if"}, {Name: "nogroup"},
	}},
	{Name: "taskgroup", Life: Life{Since: 40}, Association: front.OnBlock,
		Clauses: []Word{{Name: "allocate"}, {Name: "task_reduction"}}},
	{Name: "taskwait", Life: Life{Since: 30}, Association: front.Standalone, Clauses: []Word{
		{Name: "depend", Life: Life{Since: 50}}, {Name: "nowait", Life: Life{Since: 51}}, {Name: "replayable"},
	}},
	{Name: "taskyield", Life: Life{Since: 31}, Association: front.Standalone},
	{Name: "depobj", Life: Life{Since: 50}, Association: front.Standalone,
		Arg: &ClauseSpec{Name: "depobj", Form: OneItem, Optional: true},
		Clauses: []Word{
			{Name: "depend"}, {Name: "destroy"}, {Name: "init", Life: Life{Since: 60}}, {Name: "update"},
		},
		Exclusive: [][]string{{"depend", "destroy", "init", "update"}},
		Required:  []string{"depend", "destroy", "init", "update"}},

	// Devices.
	{Name: "target", Life: Life{Since: 40}, Association: front.OnBlock, Clauses: []Word{
		{Name: "allocate"}, {Name: "default", Life: Life{Since: 60}}, {Name: "defaultmap"},
		{Name: "depend", Life: Life{Since: 45}}, {Name: "device"}, {Name: "device_type", Life: Life{Since: 60}},
		{Name: "firstprivate", Life: Life{Since: 45}}, {Name: "has_device_addr"}, {Name: "if"},
		{Name: "in_reduction"}, {Name: "is_device_ptr"}, {Name: "map"}, {Name: "nowait", Life: Life{Since: 45}},
		{Name: "priority", Life: Life{Since: 60}}, {Name: "private", Life: Life{Since: 45}},
		{Name: "replayable"}, {Name: "thread_limit", Life: Life{Since: 51}}, {Name: "uses_allocators"},
		{Name: "subdevice"}, {Name: "ompx_attribute"}, {Name: "ompx_bare"}, {Name: "ompx_dyn_cgroup_mem"},
	},
		Next: []string{"loop", "parallel", "simd", "task", "taskloop", "teams"}},
	{Name: "target data", Life: Life{Since: 40}, Association: front.OnBlock, Clauses: []Word{
		{Name: "affinity", Life: Life{Since: 60}}, {Name: "allocate", Life: Life{Since: 60}},
		{Name: "default", Life: Life{Since: 60}}, {Name: "depend", Life: Life{Since: 60}},
		{Name: "detach", Life: Life{Since: 60}}, {Name: "device"}, {Name: "firstprivate", Life: Life{Since: 60}},
		{Name: "if"}, {Name: "in_reduction", Life: Life{Since: 60}}, {Name: "map"},
		{Name: "mergeable", Life: Life{Since: 60}}, {Name: "nogroup", Life: Life{Since: 60}},
		{Name: "nowait", Life: Life{Since: 60}}, {Name: "priority", Life: Life{Since: 60}},
		{Name: "private", Life: Life{Since: 60}}, {Name: "shared", Life: Life{Since: 60}}, {Name: "transparent"},
		{Name: "use_device_addr"}, {Name: "use_device_ptr"},
	},
		Required: []string{"map", "use_device_addr", "use_device_ptr"}},
	{Name: "target enter data", Life: Life{Since: 45}, Association: front.Standalone, Clauses: []Word{
		{Name: "depend"}, {Name: "device"}, {Name: "if"}, {Name: "map"}, {Name: "nowait"},
		{Name: "priority", Life: Life{Since: 60}}, {Name: "replayable"},
	},
		Required: []string{"map"}},
	{Name: "target exit data", Life: Life{Since: 45}, Association: front.Standalone, Clauses: []Word{
		{Name: "depend"}, {Name: "device"}, {Name: "if"}, {Name: "map"}, {Name: "nowait"},
		{Name: "priority", Life: Life{Since: 60}}, {Name: "replayable"},
	},
		Required: []string{"map"}},
	{Name: "target update", Life: Life{Since: 40}, Association: front.Standalone, Clauses: []Word{
		{Name: "depend", Life: Life{Since: 45}}, {Name: "device"}, {Name: "from"}, {Name: "if"},
		{Name: "nowait", Life: Life{Since: 45}}, {Name: "priority", Life: Life{Since: 60}}, {Name: "replayable"},
		{Name: "to"},
	},
		Required: []string{"from", "to"}},
	{Name: "target variant dispatch", Life: Life{Vendor: front.Intel}, Association: front.OnBlock, Clauses: []Word{
		{Name: "device"}, {Name: "nowait"}, {Name: "subdevice"}, {Name: "use_device_ptr"},
	}},
	{Name: "interop", Life: Life{Since: 51}, Association: front.Standalone, Clauses: []Word{
		{Name: "depend"}, {Name: "destroy"}, {Name: "device"}, {Name: "init"}, {Name: "nowait"}, {Name: "use"},
	},
		Required: []string{"destroy", "init", "use"}},

	// Synchronisation.
	{Name: "critical", Association: front.OnBlock,
		Arg:     &ClauseSpec{Name: "critical", Form: Irregular, Optional: true},
		Clauses: []Word{{Name: "hint"}}},
	{Name: "barrier", Association: front.Standalone},
	{Name: "atomic", Association: front.OnBlock, Clauses: []Word{
		{Name: "acq_rel"}, {Name: "acquire"}, {Name: "capture"}, {Name: "compare"}, {Name: "fail"},
		{Name: "hint", Life: Life{Since: 50}}, {Name: "memscope"}, {Name: "read"}, {Name: "relaxed"},
		{Name: "release"}, {Name: "seq_cst"}, {Name: "update", Life: Life{Since: 31}}, {Name: "weak"},
		{Name: "write"},
	},
		Exclusive: [][]string{{"read", "update", "write"}, {"capture", "read"}, {"capture", "write"}, {"compare", "read"}, {"compare", "write"}, memoryOrders}},
	{Name: "flush", Association: front.Standalone,
		Arg: &ClauseSpec{Name: "flush", Form: ItemList, Optional: true},
		Clauses: []Word{
			{Name: "acq_rel"}, {Name: "acquire"}, {Name: "memscope"}, {Name: "relaxed", Life: Life{Since: 60}},
			{Name: "release"}, {Name: "seq_cst", Life: Life{Since: 51}},
		},
		Exclusive: [][]string{memoryOrders}},
	{Name: "ordered", Association: front.OnBlock, Clauses: []Word{
		{Name: "depend", Life: Life{Since: 45}}, {Name: "doacross"}, {Name: "simd"}, {Name: "threads"},
	},
		Exclusive: [][]string{{"depend", "threads"}, {"depend", "simd"}, {"doacross", "threads"}, {"doacross", "simd"}}},
	{Name: "cancel", Life: Life{Since: 40}, Association: front.Standalone, Clauses: []Word{
		{Name: "for"}, {Name: "if"}, {Name: "parallel"}, {Name: "sections"}, {Name: "taskgroup"},
	},
		Exclusive: [][]string{cancellable},
		Required:  cancellable},
	{Name: "cancellation point", Life: Life{Since: 40}, Association: front.Standalone, Clauses: []Word{
		{Name: "for"}, {Name: "parallel"}, {Name: "sections"}, {Name: "taskgroup"},
	},
		Exclusive: [][]string{cancellable},
		Required:  cancellable},

	// Declarations.
	{Name: "threadprivate", Association: front.Declarative,
		Arg: &ClauseSpec{Name: "threadprivate", Form: NameList}},
	{Name: "groupprivate", Life: Life{Since: 60}, Association: front.Declarative,
		Arg:     &ClauseSpec{Name: "groupprivate", Form: NameList},
		Clauses: []Word{{Name: "device_type"}}},
	{Name: "allocate", Life: Life{Since: 50}, Association: front.Declarative,
		Arg:     &ClauseSpec{Name: "allocate", Form: NameList},
		Clauses: []Word{{Name: "align"}, {Name: "allocator"}}},
	{Name: "allocators", In: OnlyFortran, Life: Life{Since: 52}, Association: front.OnBlock, Clauses: []Word{{Name: "allocate"}}},
	{Name: "declare reduction", Life: Life{Since: 40}, Association: front.Declarative,
		Arg:     &ClauseSpec{Name: "declare reduction", Form: Irregular},
		Clauses: []Word{{Name: "combiner"}, {Name: "initializer"}}},
	{Name: "declare induction", Life: Life{Since: 60}, Association: front.Declarative,
		Arg:     &ClauseSpec{Name: "declare induction", Form: Irregular},
		Clauses: []Word{{Name: "collector"}, {Name: "inductor"}}},
	{Name: "declare mapper", Life: Life{Since: 50}, Association: front.Declarative,
		Arg:      &ClauseSpec{Name: "declare mapper", Form: Irregular},
		Clauses:  []Word{{Name: "map"}},
		Required: []string{"map"}},
	{Name: "declare simd", Life: Life{Since: 40}, Association: front.OnDecl, Clauses: []Word{
		{Name: "aligned"}, {Name: "inbranch"}, {Name: "linear"}, {Name: "notinbranch"}, {Name: "simdlen"},
		{Name: "uniform"},
	},
		Exclusive: [][]string{{"inbranch", "notinbranch"}}},
	{Name: "declare target", Life: Life{Since: 40}, Association: front.Declarative,
		Arg: &ClauseSpec{Name: "declare target", Form: NameList, Optional: true},
		Clauses: []Word{
			{Name: "device_type"}, {Name: "enter"}, {Name: "indirect"}, {Name: "link"}, {Name: "local"},
			{Name: "to", Life: Life{Since: 45}},
		}},
	{Name: "begin declare target", In: OnlyC, Life: Life{Since: 51}, Association: front.Begins,
		Clauses: []Word{{Name: "device_type"}, {Name: "indirect"}}},
	{Name: "end declare target", In: OnlyC, Life: Life{Since: 40}, Association: front.Ends},

	// Variants.
	{Name: "declare variant", Life: Life{Since: 50}, Association: front.OnDecl,
		Arg:      &ClauseSpec{Name: "declare variant", Form: OneExpr},
		Clauses:  []Word{{Name: "adjust_args"}, {Name: "append_args"}, {Name: "match"}},
		Required: []string{"match"}},
	{Name: "begin declare variant", In: OnlyC, Life: Life{Since: 51}, Association: front.Begins,
		Clauses:  []Word{{Name: "match"}},
		Required: []string{"match"}},
	{Name: "end declare variant", In: OnlyC, Life: Life{Since: 51}, Association: front.Ends},
	{Name: "metadirective", Life: Life{Since: 50}, Association: front.OnBlock,
		Clauses:   []Word{{Name: "default"}, {Name: "otherwise"}, {Name: "when"}},
		Exclusive: [][]string{{"default", "otherwise"}}},
	{Name: "begin metadirective", Life: Life{Since: 50}, Association: front.Begins,
		Clauses:   []Word{{Name: "default"}, {Name: "otherwise"}, {Name: "when"}},
		Exclusive: [][]string{{"default", "otherwise"}}},
	{Name: "end metadirective", In: OnlyC, Life: Life{Since: 50}, Association: front.Ends},
	{Name: "dispatch", Life: Life{Since: 51}, Association: front.OnBlock, Clauses: []Word{
		{Name: "depend"}, {Name: "device"}, {Name: "has_device_addr", Life: Life{Since: 60}}, {Name: "interop"},
		{Name: "is_device_ptr"}, {Name: "nocontext"}, {Name: "novariants"}, {Name: "nowait"},
	}},

	// Information.
	{Name: "requires", Life: Life{Since: 50}, Association: front.Declarative, Clauses: []Word{
		{Name: "atomic_default_mem_order"}, {Name: "device_safesync"}, {Name: "dynamic_allocators"},
		{Name: "reverse_offload"}, {Name: "self_maps"}, {Name: "unified_address"},
		{Name: "unified_shared_memory"},
	},
		Required: []string{
			"atomic_default_mem_order", "device_safesync", "dynamic_allocators", "reverse_offload", "self_maps",
			"unified_address", "unified_shared_memory",
		}},
	{Name: "assume", Life: Life{Since: 51}, Association: front.OnBlock, Clauses: assumptions,
		Required: assumptionNames},
	{Name: "assumes", Life: Life{Since: 51}, Association: front.Declarative, Clauses: assumptions,
		Required: assumptionNames},
	{Name: "begin assumes", In: OnlyC, Life: Life{Since: 51}, Association: front.Begins, Clauses: assumptions,
		Required: assumptionNames},
	{Name: "end assumes", In: OnlyC, Life: Life{Since: 51}, Association: front.Ends},
	{Name: "error", Life: Life{Since: 51}, Association: front.Declarative,
		Clauses: []Word{{Name: "at"}, {Name: "message"}, {Name: "severity"}}},
	{Name: "nothing", Life: Life{Since: 51}, Association: front.Declarative, Clauses: []Word{{Name: "apply"}}},
}

var (
	memoryOrders = []string{"seq_cst", "acq_rel", "release", "acquire", "relaxed"}
	cancellable  = []string{"for", "parallel", "sections", "taskgroup"}
	assumptions  = []Word{
		{Name: "absent"}, {Name: "contains"}, {Name: "holds"}, {Name: "no_openmp"},
		{Name: "no_openmp_constructs"}, {Name: "no_openmp_routines"}, {Name: "no_parallelism"},
	}
	assumptionNames = []string{
		"absent", "contains", "holds", "no_openmp", "no_openmp_constructs", "no_openmp_routines",
		"no_parallelism",
	}
)

var openMPCompounds = []Word{
	{Name: "parallel for"}, {Name: "parallel sections"}, {Name: "parallel workshare", In: OnlyFortran},
	{Name: "for simd", Life: Life{Since: 40}},
	{Name: "parallel for simd", Life: Life{Since: 40}}, {Name: "distribute simd", Life: Life{Since: 40}},
	{Name: "distribute parallel for", Life: Life{Since: 40}},
	{Name: "distribute parallel for simd", Life: Life{Since: 40}},
	{Name: "teams distribute", Life: Life{Since: 40}},
	{Name: "teams distribute simd", Life: Life{Since: 40}},
	{Name: "teams distribute parallel for", Life: Life{Since: 40}},
	{Name: "teams distribute parallel for simd", Life: Life{Since: 40}},
	{Name: "target teams", Life: Life{Since: 40}}, {Name: "target teams distribute", Life: Life{Since: 40}},
	{Name: "target teams distribute simd", Life: Life{Since: 40}},
	{Name: "target teams distribute parallel for", Life: Life{Since: 40}},
	{Name: "target teams distribute parallel for simd", Life: Life{Since: 40}},
	{Name: "target parallel", Life: Life{Since: 45}}, {Name: "target parallel for", Life: Life{Since: 45}},
	{Name: "target parallel for simd", Life: Life{Since: 45}}, {Name: "target simd", Life: Life{Since: 45}},
	{Name: "taskloop simd", Life: Life{Since: 45}}, {Name: "parallel loop", Life: Life{Since: 50}},
	{Name: "teams loop", Life: Life{Since: 50}}, {Name: "target parallel loop", Life: Life{Since: 50}},
	{Name: "target teams loop", Life: Life{Since: 50}}, {Name: "parallel master", Life: Life{Since: 50}},
	{Name: "master taskloop", Life: Life{Since: 50}}, {Name: "master taskloop simd", Life: Life{Since: 50}},
	{Name: "parallel master taskloop", Life: Life{Since: 50}},
	{Name: "parallel master taskloop simd", Life: Life{Since: 50}},
	{Name: "parallel masked", Life: Life{Since: 51}}, {Name: "masked taskloop", Life: Life{Since: 51}},
	{Name: "masked taskloop simd", Life: Life{Since: 51}},
	{Name: "parallel masked taskloop", Life: Life{Since: 51}},
	{Name: "parallel masked taskloop simd", Life: Life{Since: 51}},
}
