package props

import (
	"fmt"
	"strings"
)

// fortranFrame declares one variable of each kind that a rule tells apart. The
// first %s is for declarative directives, and the second for statements.
const fortranFrame = `module m
  type t
    integer :: c, v(4)
  end type
  integer :: global, tp
  integer, protected :: guarded
  !$omp threadprivate(tp)
end module
subroutine s(given, ptrin, sized, shaped)
  use m
  use iso_c_binding
  implicit none
  integer, intent(in) :: given
  integer, pointer, intent(in) :: ptrin
  real :: sized(*), shaped(:)
  integer, parameter :: fixed = 2
  integer :: i, j, k, n, a(8), member, listed
  integer, save :: saved
  integer, allocatable :: heap(:), cell
  integer, pointer :: ptr
  real :: x, y
  complex :: z
  logical :: flag
  character(4) :: text
  type(t) :: rec
  type(c_ptr) :: raw
  common /blk/ member
  namelist /group/ listed
%s
%s
end subroutine
`

const (
	fortranLoop = "do i = 1, n\na(i) = 0\nend do"
	fortranNest = "do i = 1, n\ndo j = 1, n\na(j) = 0\nend do\nend do"
)

var fortranItems = strings.Fields(`n x z flag text a rec raw global tp guarded given ptrin sized shaped fixed saved heap ptr member listed i
	/blk/ a(2) a(1:4) a(1:8:2) sized(1:n) sized(:) rec%c rec%v(1) text(1:2) z%re x%kind s t missing n,n`)

// fortranConstruct writes a directive around a body, with its end if it needs one.
func fortranConstruct(sentinel, directive, body string) string {
	name, _, _ := strings.Cut(directive, ";")
	line := sentinel + " " + strings.ReplaceAll(directive, ";", " ")
	switch last := name[strings.LastIndexByte(name, ' ')+1:]; {
	case strings.Contains(" do simd loop taskloop distribute ", " "+last+" "):
		counter := "j" // of a loop around others
		if strings.Contains(body, "do j") {
			counter = "k"
		}
		if strings.HasPrefix(body, "do ") {
			return line + "\n" + body
		}
		return fmt.Sprintf("%s\ndo %s = 1, n\n%s\nend do", line, counter, body)
	case strings.Contains(" barrier flush taskwait update wait set ", " "+last+" "), strings.HasPrefix(name, "cancel"), strings.HasSuffix(name, "er data"), strings.HasSuffix(name, "it data"):
		return line
	}
	return line + "\n" + body + "\n" + sentinel + " end " + name
}

// FortranPrograms returns small programs of a model, "omp" or "acc": each kind of
// variable in each clause, each construct in each other, and forms of loops, jumps and atomics.
func FortranPrograms(model string) (programs []string) {
	sentinel := "!$" + model
	add := func(declarative, code string) {
		programs = append(programs, fmt.Sprintf(fortranFrame, declarative, code))
	}
	clauses, declaratives, constructs, loops := openMPInFortran()
	if model == "acc" {
		clauses, declaratives, constructs, loops = openACCInFortran()
	}
	for _, item := range fortranItems {
		for _, clause := range clauses {
			body := "y = 1"
			if name, _, _ := strings.Cut(clause, ";"); strings.HasSuffix(name, "do") || strings.HasSuffix(name, "simd") || strings.HasSuffix(name, "loop") {
				body = fortranLoop
			}
			add("", fortranConstruct(sentinel, strings.ReplaceAll(clause, "@", item), body))
		}
		for _, declarative := range declaratives {
			add(sentinel+" "+strings.ReplaceAll(declarative, "@", item), "")
		}
		add("", fortranConstruct(sentinel, "parallel;default(none)", "print *, "+item))
	}
	for _, outer := range constructs {
		for _, inner := range constructs {
			add("", fortranConstruct(sentinel, outer, fortranConstruct(sentinel, inner, "y = 1")))
		}
		for _, jump := range []string{"return", "goto 9", "exit outer", "cycle outer", "exit", "stop"} {
			add("", "outer: do i = 1, n\n"+fortranConstruct(sentinel, outer, "if (flag) "+jump)+"\nend do outer\n9 continue")
		}
	}
	for _, loop := range loops {
		for _, body := range []string{fortranLoop, fortranNest, "do\nend do", "do while (flag)\nend do", "do x = 1, 2\nend do", "do concurrent (i = 1:n)\nend do",
			"do i = 1, n\ny = 1\ndo j = 1, n\nend do\nend do", "do i = 1, n\ndo j = 1, n\nend do\ny = 1\nend do", "do i = 1, n\ndo j = 1, i\nend do\nend do",
			"do 8 i = 1, n\ndo 8 j = 1, n\n8 continue"} {
			add("", fortranConstruct(sentinel, loop, body))
		}
	}
	for _, kind := range []string{"", "read", "write"} {
		for _, statement := range strings.Split("n = n + 1;n = 1 - n;n = n + i + j;n = i + n + j;n = n * i + j;n = n + n;n = i;n = n;n = max(n, i, j);n = max(i, j);"+
			"n = abs(n);n = n ** 2;x = x + n;n = n + x;flag = flag .and. n > 0;flag = .not. flag;a = a + 1;a(i) = a(i) + a(j);a(i) = a(j) + 1;cell = cell + 1;"+
			"text = text;rec%c = rec%c + 1;n = i + 1;call s2()", ";") {
			add("", sentinel+" atomic "+kind+"\n"+statement)
		}
	}
	for _, statements := range []string{"i = n\nn = n + 1", "n = n + 1\ni = n", "i = n\nn = j", "n = j\ni = n", "i = j\nn = n + 1", "n = n + 1\nj = j + 1"} {
		add("", sentinel+" atomic capture\n"+statements+"\n"+sentinel+" end atomic")
	}
	return programs
}

func openMPInFortran() (clauses, declaratives, constructs, loops []string) {
	return strings.Split("parallel;private(@)|parallel;firstprivate(@)|parallel;shared(@)|parallel;copyin(@)|parallel;reduction(+:@)|parallel;reduction(max:@)|"+
			"parallel;reduction(.and.:@)|parallel;if(@)|parallel;num_threads(@)|parallel do;lastprivate(@)|parallel do;firstprivate(@)|simd;linear(@)|simd;aligned(@)|"+
			"single;copyprivate(@)|task;depend(in:@)|target;map(@)|target;is_device_ptr(@)|target update;to(@)|parallel;private(@) shared(@)", "|"),
		[]string{"threadprivate(@)", "declare target(@)"},
		strings.Split("parallel|do|do;ordered|simd|parallel do|sections|parallel sections|single|workshare|master|critical|ordered|task|taskloop|taskgroup|"+
			"target|target data;map(a)|teams|target teams|distribute|barrier|flush|cancel;do|cancel;parallel", "|"),
		[]string{"do", "parallel do;collapse(2)", "simd;collapse(2)", "do;ordered(2)"}
}

func openACCInFortran() (clauses, declaratives, constructs, loops []string) {
	return strings.Split("parallel;private(@)|parallel;firstprivate(@)|parallel;reduction(+:@)|parallel;if(@)|parallel;num_gangs(@)|data;copy(@)|data;present(@)|"+
			"enter data;attach(@)|update;self(@)|host_data;use_device(@)|parallel;private(@) firstprivate(@)|parallel loop;private(@) reduction(+:@)", "|"),
		[]string{"declare create(@)"},
		strings.Split("parallel|kernels|serial|data;copy(a)|parallel loop|parallel loop;vector|loop;gang|loop;vector|loop;seq|update;self(a)|set;device_num(0)|wait", "|"),
		[]string{"parallel loop", "parallel loop;seq", "kernels loop;collapse(2)", "parallel loop;tile(2,2)"}
}
