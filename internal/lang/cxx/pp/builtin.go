package pp

import (
	"path/filepath"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
	"github.com/hpcvet/hpcvet/internal/spec/compilers"
)

// builtin names a macro whose replacement is worked out at each use.
type builtin uint8

const (
	notBuiltin      builtin = iota
	expandsToItself         // __device__ and its kin
	placeBuiltin            // __LINE__ and others that take no operand
	queryBuiltin            // __has_include and others that take one
)

func (p *preprocessor) builtinNamed(name string) builtin {
	switch name {
	case "__LINE__", "__FILE__", "__FILE_NAME__", "__BASE_FILE__", "__COUNTER__", "__INCLUDE_LEVEL__":
		return placeBuiltin
	case "__has_include", "__has_include_next", "__has_embed", "__has_cpp_attribute", "__has_c_attribute":
		return queryBuiltin
	case "__has_attribute", "__has_builtin", "__has_feature", "__has_extension":
		if p.options.Compiler != front.MSVC {
			return queryBuiltin
		}
	case "__has_declspec_attribute", "__has_warning", "__is_identifier", "__has_constexpr_builtin", "__building_module",
		"__is_target_arch", "__is_target_os", "__is_target_vendor", "__is_target_environment":
		if p.likeClang() {
			return queryBuiltin
		}
	}
	return notBuiltin
}

func (p *preprocessor) likeClang() bool {
	return compilers.Of(p.options.Compiler).Family == front.Clang
}

func (p *preprocessor) expandBuiltin(kind builtin, t token.Token) token.Token {
	if kind == expandsToItself || kind == queryBuiltin && p.peek() != token.LParen {
		return t
	}
	t.Expansion = p.expansionAt(t)
	if kind == queryBuiltin {
		written, owned, _ := p.parenthesized(&t)
		answer := p.query(t.Text, written[1:max(1, len(written)-1)])
		if owned {
			p.recycle(written)
		}
		return number(t, answer)
	}
	var path string
	switch t.Text {
	case "__LINE__":
		return number(t, p.position(t).Line)
	case "__COUNTER__":
		p.counter++
		return number(t, p.counter-1)
	case "__INCLUDE_LEVEL__":
		return number(t, len(p.includers))
	case "__FILE__":
		path = p.position(t).Path
	case "__FILE_NAME__":
		path = filepath.Base(p.position(t).Path)
	default:
		path = p.Files[0]
	}
	t.Kind, t.Text = token.String, stringify([]token.Token{{Kind: token.String, Text: path}})
	p.spend(&t, len(path)/8)
	return t
}

// query answers __has_include and its kin.
func (p *preprocessor) query(question string, operand []token.Token) int {
	if len(operand) == 0 {
		return 0
	}
	name := operand[len(operand)-1].Text
	bare := strings.TrimSuffix(strings.TrimPrefix(name, "__"), "__")
	var yes bool
	switch question {
	case "__has_include", "__has_include_next", "__has_embed":
		if operand[0].Kind == token.Ident {
			operand = p.expandAll(operand)
			defer p.recycle(operand)
		}
		h, _ := headerName(operand)
		h.next = question == "__has_include_next"
		p.steps += 200 // it may ask the file system
		if question == "__has_embed" {
			_, yes = p.findResource(h)
			break
		}
		found, modelled := p.find(h)
		yes = modelled || found.source != nil
	case "__has_cpp_attribute", "__has_c_attribute":
		if len(operand) == 1 {
			return standardAttributeDate(bare)
		}
		scope := strings.Trim(operand[0].Text, "_")
		yes = (scope == "gnu" || scope == "clang" && p.likeClang()) && isGNUAttribute(bare)
	case "__has_attribute":
		yes = isGNUAttribute(bare)
	case "__has_builtin", "__has_constexpr_builtin":
		yes = p.hasBuiltin(name)
	case "__has_feature", "__has_extension":
		off := bare == "cxx_exceptions" && p.options.Switches.Has(front.NoExceptions) || bare == "cxx_rtti" && p.options.Switches.Has(front.NoRTTI)
		yes = strings.HasPrefix(bare, "cxx_") && !off && p.language == front.CXX || strings.HasPrefix(bare, "c_") && p.language == front.C ||
			strings.HasPrefix(bare, "attribute_")
	case "__has_warning":
		yes = true
	case "__is_identifier":
		yes = keyword(name, p.dialect) == token.Ident
	case "__is_target_arch", "__is_target_os", "__is_target_environment":
		yes = name == "x86_64" || name == "linux" || name == "gnu"
	}
	return int(truth(yes, false).n)
}

// hasBuiltin says no to type traits, so that a library takes its portable way.
func (p *preprocessor) hasBuiltin(name string) bool {
	rest, ok := strings.CutPrefix(name, "__builtin_")
	family, _, _ := strings.Cut(rest, "_")
	switch family {
	case "amdgcn":
		return p.options.GPU == front.HIP
	case "arm", "aarch64", "neon", "sve", "ppc", "altivec", "vsx", "riscv", "s390", "wasm", "sycl":
		return false
	}
	return ok || strings.HasPrefix(name, "__atomic_") || strings.HasPrefix(name, "__sync_")
}

func standardAttributeDate(name string) int {
	switch name {
	case "noreturn", "carries_dependency":
		return 200809
	case "deprecated":
		return 201309
	case "fallthrough", "maybe_unused":
		return 201603
	case "likely", "unlikely", "no_unique_address":
		return 201803
	case "nodiscard":
		return 201907
	case "assume":
		return 202207
	}
	return 0
}

func isGNUAttribute(name string) bool {
	switch name {
	case "alias", "aligned", "alloc_align", "alloc_size", "always_inline", "artificial", "assume_aligned", "cleanup", "cold",
		"const", "constructor", "deprecated", "destructor", "error", "fallthrough", "flatten", "format", "format_arg",
		"gnu_inline", "hot", "ifunc", "leaf", "malloc", "may_alias", "mode", "no_instrument_function", "no_sanitize",
		"no_sanitize_address", "noinline", "nonnull", "noreturn", "nothrow", "packed", "pure", "returns_nonnull",
		"returns_twice", "section", "sentinel", "target", "target_clones", "tls_model", "unavailable", "unused", "used",
		"vector_size", "visibility", "warn_unused_result", "warning", "weak", "weakref",
		"host", "device", "global", "shared", "constant", "managed", "launch_bounds":
		return true
	}
	return false
}
