package pp

import (
	"math"
	"strings"

	"github.com/hpcvet/hpcvet/internal/lang/cxx/models"
	"github.com/hpcvet/hpcvet/internal/lang/token"
	"github.com/hpcvet/hpcvet/internal/slab"
	"github.com/hpcvet/hpcvet/internal/spec/compilers"
)

// symbol is what a name means in one reading.
type symbol struct {
	name  string
	macro *macro
	// epoch is the modelEpoch at which the model headers were asked about it.
	epoch      int32
	kind       token.Kind
	undefined  bool // the project has removed a model's macro
	removed    bool // by #undef or -U, so that no guess defines it
	guessed    bool // as a feature of the build
	tested     bool // a conditional has found it undefined
	givesSpace bool // under flags that may be missing, it is __device__ or the like
	side       bool // __CUDA_ARCH__ or its kin
	special    bool // it needs more than copying, even without a macro
}

type symbols struct {
	table      map[string]*symbol
	recent     [1024]*symbol // saves hashing the whole name
	symbolPool slab.Of[symbol]
	macroPool  slab.Of[macro]
	modelEpoch int32 // counts the model headers that were included
	pushed     map[*symbol][]*macro
}

func (p *preprocessor) lookup(name string) *symbol {
	n := uint(len(name))
	slot := &p.recent[(uint(name[0])*33+uint(name[n-1])*131+uint(name[n/2])*7+n*521)%uint(len(p.recent))]
	s := *slot
	if s == nil || s.name != name {
		if s = p.table[name]; s == nil {
			s = p.newSymbol(name)
		}
		*slot = s
	}
	if s.epoch < p.modelEpoch {
		p.askModels(s)
	}
	return s
}

func (p *preprocessor) askModels(s *symbol) {
	if s.epoch == 0 && !models.AnyDefines(s.name) {
		s.epoch = math.MaxInt32 // no later #include changes that
		return
	}
	if s.epoch = p.modelEpoch; s.macro == nil && !s.undefined {
		if definition, ok := p.Models.Macro(s.name); ok {
			s.macro = p.builtInMacro(strings.TrimPrefix(definition, s.name))
		}
	}
}

func (p *preprocessor) newSymbol(name string) *symbol {
	s := p.symbolPool.New()
	s.name, s.kind = name, keyword(name, p.dialect)
	p.table[name] = s
	if name[0] != '_' && !strings.HasSuffix(name, "_DEFAULT_STREAM") { // the only plain names that compilers define
		s.special = !s.kind.IsWord()
		return s
	}
	s.side = compilers.IsDeviceMacro(name, p.options)
	s.special = s.side || name == "_Pragma" || name == "__pragma"
	if s.kind == token.GPUAttr && name == "__device__" && p.config.MaybeHostOnly {
		// The runtime's headers define it away for a plain C++ compiler.
		s.macro = &macro{definition: " " + name, doubtful: true}
	} else if s.kind == token.GPUAttr {
		s.macro = &macro{builtin: expandsToItself}
	} else if builtin := p.builtinNamed(name); builtin != notBuiltin {
		s.macro = &macro{builtin: builtin}
	} else if value := compilers.Macro(name, p.options); value != "" {
		s.macro = p.builtInMacro(" " + value)
	}
	return s
}

func (p *preprocessor) builtInMacro(definition string) *macro {
	m := p.macroPool.New()
	m.definition = definition
	return m
}

func (p *preprocessor) define(d *directive) {
	operands := p.source.operands(d)
	if len(operands) == 0 || operands[0].kind != token.Ident {
		return
	}
	name, last := operands[0], operands[len(operands)-1]
	m := p.macroPool.New()
	m.file, m.offset, m.doubtful = p.file, name.offset+name.length, p.doubt != 0
	m.definition = p.source.clean[m.offset : last.offset+last.length]
	s := p.lookup(p.source.spell(name))
	m.doubtful = m.doubtful || p.dropsSpace(s, m) || p.needsGPUCompiler(m)
	s.macro, s.side = m, false
}

func (p *preprocessor) undefine(name string) {
	s := p.lookup(name)
	s.macro, s.removed, s.undefined = nil, true, s.undefined || s.macro != nil && s.macro.file == builtInFile
}

func (p *preprocessor) defineFromFlags() {
	for _, flag := range p.config.Macros {
		if len(flag) < 2 {
			continue
		}
		head, value, hasValue := strings.Cut(strings.TrimSpace(flag[1:]), "=")
		if head == "" {
			continue
		}
		kind, end := scan(head, 0)
		switch {
		case kind != token.Ident:
		case flag[0] == 'U':
			p.undefine(head[:end])
		default:
			if !hasValue {
				value = "1"
			}
			s := p.lookup(head[:end])
			s.macro, s.side = p.builtInMacro(head[end:]+" "+value), false
		}
	}
}

func (p *preprocessor) pushMacro(name string) {
	if p.pushed == nil {
		p.pushed = map[*symbol][]*macro{}
	}
	s := p.lookup(name)
	p.pushed[s] = append(p.pushed[s], s.macro)
}

func (p *preprocessor) popMacro(name string) {
	s := p.lookup(name)
	if saved := p.pushed[s]; len(saved) > 0 {
		s.macro, p.pushed[s], s.epoch = saved[len(saved)-1], saved[:len(saved)-1], 0
	}
}

// inDoubt reports whether a header that is missing so far could have given the
// name another meaning.
func (p *preprocessor) inDoubt(s *symbol) bool {
	if s.macro != nil {
		return s.macro.doubtful
	}
	return len(p.Missing) > 0 && !compilers.OwnsMacro(s.name)
}
