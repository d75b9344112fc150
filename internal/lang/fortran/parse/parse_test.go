package parse_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/driver"
)

func read(t *testing.T, files map[string]string) *front.Unit {
	t.Helper()
	readings, err := driver.Program{Files: files}.Readings()
	if err != nil {
		t.Fatal(err)
	}
	return readings[0]
}

const library = `module shapes
  use iso_fortran_env, only: dp => real64
  implicit none
  private
  public :: dp, shape, circle, area, operator(+), lengths
  type, abstract :: shape
    real(dp) :: at(3)
  contains
    procedure(measure), deferred :: size
    procedure :: grow_by_real, grow_by_int
    generic :: grow => grow_by_real, grow_by_int
  end type
  type, extends(shape) :: circle
    character(:), allocatable :: name
  contains
    procedure :: size => circle_size
  end type
  abstract interface
    pure real function measure(self)
      import
      class(shape), intent(in) :: self
    end function
  end interface
  interface area
    module procedure area_of_one, area_of_many
  end interface
  interface operator(+)
    module procedure join
  end interface
  integer, parameter :: lengths = 2 * selected_int_kind(9) + max(1, kind(1d0))
  real :: secret
contains
  pure real function circle_size(self)
    class(circle), intent(in) :: self
  end function
  integer function grow_by_int(self, by)
    class(shape) :: self
    integer :: by
  end function
  logical function grow_by_real(self, by)
    class(shape) :: self
    real :: by
  end function
  real(dp) function area_of_one(c)
    type(circle) :: c
  end function
  function area_of_many(c) result(all)
    type(circle) :: c(:)
    complex :: all(size(c))
  end function
  type(circle) function join(a, b)
    type(circle), intent(in) :: a, b
  end function
end module
`

// TestExpressions prints expressions, each with the node and the type that it must have.
func TestExpressions(t *testing.T) {
	tests := [][2]string{
		{"k + x", "Binary real"}, {"1_8 * k", "Binary integer(8)"}, {"2.0_dp ** k", "Binary real(8)"}, {"q", "Ident real(8)"},
		{"a(1, :)", "ArrayRef real, dimension(:)"}, {"a(k, k)", "ArrayRef real"}, {"a > 0", "Binary logical, dimension(:,:)"},
		{"sum(a, dim=1)", "Call real, dimension(:) sum"}, {"real(k, dp)", "Call real(8) real"}, {"abs((1, 2))", "Call real abs"},
		{"[(i, i = 1, 3)]", "Constructed integer, dimension(:)"}, {"many%at(1)", "ArrayRef real(8), dimension(:)"},
		{"one%name(1:2)", "Substring character"}, {"one%shape%at", "Member real(8), dimension(:)"}, {"x%kind", "Inquiry integer"},
		{"area(one)", "Call real(8) area_of_one"}, {"area(c=many)", "Call complex, dimension(:) area_of_many"},
		{"one + one", "Binary type(circle) join"}, {"one%size()", "Call real circle_size"}, {"any_shape%size()", "Call real measure"},
		{"one%grow(2)", "Call integer grow_by_int"}, {"one%grow(by=x)", "Call logical grow_by_real"},
		{"circle(0, 'a')", "Constructed type(circle)"}, {"square(x)", "Call real square"}, {"outside(x)", "Call integer outside"},
		{"inner()", "Call logical inner"}, {"secret", "Ident real"}, {"nf90_open(x)", "Applied <unknown>"}, {"omp_get_wtime()", "Call real(8) omp_get_wtime"},
		{"(k > 0 ? x : 0.0)", "Paren real"},
	}
	var prints strings.Builder
	for _, test := range tests {
		fmt.Fprintf(&prints, "print *, %s\n", test[0])
	}
	u := read(t, map[string]string{"z.f90": library, "a.f90": `subroutine s(a, any_shape)
use shapes
use omp_lib
use netcdf, only: nf90_open
implicit real*8 (q)
dimension a(2, *)
integer outside
type(circle) :: one, many(lengths)
class(shape) :: any_shape
square(y) = y * y
` + prints.String() + "contains\nlogical function inner()\nend function\nend\n"})
	if len(u.Stats.Skipped) > 0 || len(u.Funcs[0].Body.Stmts) != len(tests) {
		t.Fatalf("skipped %v", u.Stats.Skipped)
	}
	for i, test := range tests {
		e := u.Funcs[0].Body.Stmts[i].(*front.InputOutput).Items[0]
		got := strings.TrimPrefix(fmt.Sprintf("%T %s", e, e.Type()), "*front.")
		if f := front.Callee(e); f != nil {
			got += " " + f.Name
		}
		if got != test[1] {
			t.Errorf("%s is %q, want %q", test[0], got, test[1])
		}
		if v := front.VarOf(e); v != nil && v.Name == "secret" && !v.Has(front.Undeclared) {
			t.Error("a private name of the module is visible")
		} else if v := front.BaseVar(e); v != nil && v.Name == "many" && v.Type.Len != 16 {
			t.Errorf("many has %d elements, want 16", v.Type.Len)
		}
	}
}

func TestStorage(t *testing.T) {
	u := read(t, map[string]string{"a.f90": `subroutine s(n, out)
intent(out) :: out
real :: plain, kept = 0, automatic(n), tied, filled(2), pointee(9)
real, pointer :: p => null()
common /blk/ member, other(3)
equivalence (tied, kept)
data (filled(i), i = 1, 2) / 2*0.5 /
pointer (address, pointee)
entry again(extra)
end`})
	f := u.Funcs[0]
	var static []string
	for _, v := range f.Fortran.Locals {
		if !v.Automatic() {
			static = append(static, v.Name)
		}
	}
	if got := strings.Join(static, " "); got != "kept tied filled p member other" {
		t.Errorf("static: %s", got)
	}
	if out := f.Params[1]; !out.Has(front.IntentOut) || out.Has(front.IntentIn) {
		t.Errorf("out has %b", out.Fortran.Attributes)
	}
	if entry, ok := f.Body.Stmts[0].(*front.Entry); !ok || entry.Func.Params[0].Name != "extra" {
		t.Errorf("the body starts with %T", f.Body.Stmts[0])
	}
}

func outline(n front.Node) string {
	var below []string
	front.Children(n, func(child front.Node) {
		switch child.(type) {
		case front.Stmt, *front.Arm:
			below = append(below, outline(child))
		}
	})
	name := strings.TrimPrefix(fmt.Sprintf("%T", n), "*front.")
	if _, isBlock := n.(*front.Block); isBlock {
		return "{" + strings.Join(below, " ") + "}"
	} else if below == nil {
		return name
	}
	return name + "(" + strings.Join(below, " ") + ")"
}

func TestStatements(t *testing.T) {
	for _, test := range []struct {
		code, want string
		skipped    int
	}{
		{"do 1 i=1,2\ndo 1 j=1,2\n1 x = 0\nx = 1", "{DoLoop({DoLoop({Label(Assign)})}) Assign}", 0},
		{"a: if (l) then\nexit a\nelse if (l) then a\ngoto 2\nelse\n2 end if a", "{If({Exit} If({Goto} {Label(Empty)}))}", 0},
		{"select case (i)\ncase (1, 3:)\nstop 1\ncase default\nend select", "{Select(Arm({Action}) Arm({}))}", 0},
		{"where (a > 0)\na = 1\nelsewhere (a < 0)\nelsewhere\na = 2\nend where\nforall (i=1:2) a(i) = 0", "{Where({Assign} Where({} {Assign})) DoConcurrent({Assign})}", 0},
		{"block\ninteger :: b\nassociate (c => b)\nc = 1\nend associate\nend block", "{Scoped({Scoped({Assign})})}", 0},
		{"if (x) 1, 1, 1\n1 format (1x, a)\nallocate(real :: a(0:3), stat=i)\ncall f(*1)", "{Branch(Goto Goto Goto) Label(Empty) Allocation Branch(Goto)}", 0},
		{"!$omp parallel sections\nx = 1\nx = 2\n!$omp section\nx = 3\n!$omp end parallel sections", "{Directive({{Assign Assign} Directive({Assign})})}", 0},
		{"x = 0\ndo i = 1, 2\nx = = 1\nx = 2\nend do\nx = 3", "{Assign DoLoop({BadStmt Assign}) Assign}", 1},
		{"do i = 1, 2\nif (l) then\nend do\nx = 3", "{DoLoop({If({})}) Assign}", 1},
	} {
		u := read(t, map[string]string{"a.f90": "subroutine s\nreal a(2)\n" + test.code + "\nend\n"})
		if got := outline(u.Funcs[0].Body); got != test.want || len(u.Stats.Skipped) != test.skipped {
			t.Errorf("%q\n got %s, with the skips %v\nwant %s", test.code, got, u.Stats.Skipped, test.want)
		}
	}
}

func TestSubmoduleAndCycle(t *testing.T) {
	u := read(t, map[string]string{
		"a.f90": "submodule (parent) child\ncontains\nmodule procedure work\nprint *, n + hidden, nowhere\nend procedure\nend",
		"b.f90": "module parent\nuse other\nimplicit none\nreal(8), private :: hidden\ninterface\nmodule subroutine work(n)\ninteger(k) n\nend subroutine\nend interface\nend",
		"c.f90": "module other\nuse parent\ninteger, parameter :: k = 4\nreal(unseen) x\nend",
	})
	if e := u.Funcs[0].Body.Stmts[0].(*front.InputOutput).Items[0]; e.Type().String() != "real(8)" || len(u.Funcs[0].Params) != 1 {
		t.Errorf("the sum has the type %s", e.Type())
	}
}

func TestModelsAreRead(t *testing.T) {
	for module, name := range map[string]string{"omp_lib": "omp_lock_kind", "openacc": "acc_handle_kind", "mpi": "mpi_address_kind", "mpi_f08": "mpi_success",
		"cudafor": "cuda_stream_kind", "cudadevice": "warpsize", "iso_c_binding": "c_double", "iso_fortran_env": "real64"} {
		u := read(t, map[string]string{"a.f90": "use " + module + "\nprint *, " + name + "\nend"})
		if _, known := u.Int(u.Funcs[0].Body.Stmts[0].(*front.InputOutput).Items[0]); !known {
			t.Errorf("%s lacks %s", module, name)
		}
	}
}
