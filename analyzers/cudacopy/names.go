package cudacopy

import (
	"slices"
	"strings"
	"unicode"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// checkNames reports a copy between two pointers of unknown origin, whose names say the opposite of its direction:
//
//	cudaMemcpy(h_out, d_out, bytes, cudaMemcpyHostToDevice);
func checkNames(u *unit.Reading, t *threads.Transfer) {
	host, device := t.To, t.From
	if t.Direction == threads.ToDevice {
		host, device = device, host
	} else if t.Direction != threads.FromDevice {
		return
	}
	if t.Written(t.Kind) == nil || t.Written(host) == nil || t.Arg(host).Target() != nil || t.Arg(device).Target() != nil {
		return
	}
	ofHost, ofDevice := sideNamed(t.Written(host)), sideNamed(t.Written(device))
	isContradicted, isBorneOut := ofHost == front.DeviceSide || ofDevice == front.HostSide, ofHost == front.HostSide || ofDevice == front.DeviceSide
	// A dValue alone may be a double or a derivative.
	isPlain := ofHost != 0 && ofDevice != 0 || ofHost != 0 && strings.Contains(nameOf(t.Written(host)), "_") || ofDevice != 0 && strings.Contains(nameOf(t.Written(device)), "_")
	if isContradicted && !isBorneOut && isPlain {
		u.Warnf(t.Written(t.Kind).Pos(), "%s contradicts what the pointers are called: the copy goes from '%s' to '%s'",
			u.Text(t.Written(t.Kind)), u.Spelled(t.Written(t.From)), u.Spelled(t.Written(t.To)))
	}
}

// sideNamed returns the side that the first or last word of a pointer's name stands for, as in d_a, aHost and a_gpu.data(), or 0.
func sideNamed(pointer front.Expr) front.Sides {
	// A table of the device's pointers bears their name, wherever it is itself.
	words := wordsOf(nameOf(pointer))
	if len(words) < 2 || pointee(pointer).Kind == front.Pointer {
		return 0
	}
	says := func(choices ...string) bool {
		return slices.Contains(choices, words[0]) || slices.Contains(choices, words[len(words)-1])
	}
	switch onHost, onDevice := says("h", "host", "cpu"), says("d", "dev", "device", "gpu"); {
	case onHost && !onDevice:
		return front.HostSide
	case onDevice && !onHost:
		return front.DeviceSide
	}
	return 0
}

func nameOf(pointer front.Expr) string {
	switch e := front.Uncast(start(pointer)).(type) {
	case *front.Ident:
		return e.Name
	case *front.Member:
		return e.Name
	case *front.Index:
		return nameOf(e.X)
	case *front.Unary:
		if e.Op == "*" {
			return nameOf(e.X)
		}
	case *front.Call:
		if method, is := e.Fun.(*front.Member); is && method.Name == "data" {
			return nameOf(method.X)
		}
	}
	return ""
}

// wordsOf splits a name at underscores and before capitals, and returns its words in lower case.
func wordsOf(name string) []string {
	var spaced []rune
	for i, r := range name {
		if i > 0 && unicode.IsUpper(r) && unicode.IsLower(rune(name[i-1])) {
			spaced = append(spaced, '_')
		}
		spaced = append(spaced, unicode.ToLower(r))
	}
	return strings.FieldsFunc(string(spaced), func(r rune) bool { return r == '_' })
}

// isNamedAsCount reports whether a size is made of named factors, none of which is called what sizes in bytes are:
//
//	cudaMalloc(&a, numItems);
//	cudaMalloc(&b, rows * columns);
func isNamedAsCount(size front.Expr) bool {
	const deepest = 3
	var names []string
	var collect func(e front.Expr, depth int)
	collect = func(e front.Expr, depth int) {
		for _, factor := range factorsOf(e) {
			v := front.VarOf(factor)
			_, isLiteral := factor.(*front.Literal)
			switch {
			case v != nil && v.Kind == front.Local && v.Init != nil && depth < deepest && len(factorsOf(v.Init)) > 1:
				collect(v.Init, depth+1)
			case !isLiteral:
				names = append(names, nameOf(factor))
			}
		}
	}
	collect(size, 0)
	return len(names) > 0 && !slices.ContainsFunc(names, mayNameBytes)
}

var byteWords = strings.Fields("byte size sz mem len pitch step stride width space cap offset total amount buf alloc")

// mayNameBytes reports whether a name, or "" for none, may be that of a number of bytes.
// The size of a batch is none, while count is the runtime's own word for one.
func mayNameBytes(name string) bool {
	name = strings.ReplaceAll(strings.Join(wordsOf(name), ""), "batchsize", "batch")
	return name == "" || name == "count" || slices.ContainsFunc(byteWords, func(word string) bool { return strings.Contains(name, word) })
}
