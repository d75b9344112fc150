package parse

import "github.com/hpcvet/hpcvet/front"

// Some kernels are instantiated thousands of times, mostly for different
// numbers. Up to a budget every instance is read. Past it, only the first few
// of each template are, and the rest are counted as skipped.
const (
	instanceTokenBudget = 60_000
	instancesPerTypes   = 2  // with the same type arguments
	instancesPerPattern = 12 // with any
)

type budget struct {
	tokens    int
	byPattern map[*front.Func]int
	byTypes   map[instanceTypes]int
}

type instanceTypes struct {
	pattern *front.Func
	types   string
}

// affords reports whether a function's body is to be read, and charges for it.
func (p *parser) affords(f *front.Func) bool {
	b := &p.gathered.budget
	if f.Pattern == nil || f.Body != nil || f.Templated || funcOf(f).explicit {
		return true
	}
	if b.byPattern == nil {
		b.byPattern, b.byTypes = map[*front.Func]int{}, map[instanceTypes]int{}
	}
	key := instanceTypes{f.Pattern, typeArgsKey(f)}
	hasMany := b.byTypes[key] >= instancesPerTypes || b.byPattern[f.Pattern] >= instancesPerPattern
	if hasMany && p.leavesToDeviceReading(f) {
		return false
	}
	if hasMany && b.tokens > instanceTokenBudget {
		p.skipped(f.Pos.Token(), "further instances of a much-used template")
		return false
	}
	b.byTypes[key]++
	b.byPattern[f.Pattern]++
	return true
}

// leavesToDeviceReading reports whether f runs only on the device, and the unit is read again for that side.
func (p *parser) leavesToDeviceReading(f *front.Func) bool {
	return p.source.SideDependent && p.options.Sides != front.DeviceSide && (f.Space == front.Kernel || f.Space == front.Device)
}

func (b *budget) charge(f *front.Func) {
	if f.Body != nil && f.Pos.Instance() != 0 {
		b.tokens += f.Body.Last.Token() - f.Body.First.Token()
	}
}

func typeArgsKey(f *front.Func) string {
	var key []byte
	for object := front.Object(f); object != nil; object = object.Declared().Parent {
		for _, arg := range object.Declared().TemplateArgs {
			if arg.Type != nil {
				key = typeKey(key, arg.Type)
			}
		}
	}
	return string(key)
}
