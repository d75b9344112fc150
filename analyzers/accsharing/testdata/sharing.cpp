struct Sized { explicit Sized(int); };
struct Unique { Unique(); Unique(const Unique &) = delete; };
struct Totals { int count; double sum; };
struct Linked { int count; Linked *next; };

void copies(int n, Sized sized) {
  const int limit = n;
  Unique unique;
#pragma acc parallel private(unique) firstprivate(sized, limit)
  ;
#pragma acc parallel private(sized) // want error "no default constructor"
  ;
#pragma acc parallel firstprivate(unique) // want error "is deleted"
  ;
#pragma acc parallel private(limit) // want warning "is const"
  ;
#pragma acc parallel private(n) copy(n) // want warning "both private and copy"
  ;
}

void reductions(int n, float x, float *p, Totals totals, Linked linked) {
#pragma acc parallel copy(n) reduction(+ : n, x, totals, p[0 : 4])
  ;
#pragma acc parallel reduction(& : x) // want error "not defined for 'x'"
  ;
#pragma acc parallel reduction(+ : linked) // want error "a part of type"
  ;
#pragma acc parallel reduction(+ : n) reduction(* : n) // want warning "twice in reduction"
  ;
#pragma acc parallel reduction(+ : x)
  {
#pragma acc loop reduction(+ : x)
    for (int i = 0; i < n; i++) x += i;
#pragma acc loop reduction(max : x) // want warning "with \\+ by a construct around it"
    for (int i = 0; i < n; i++) x += i;
  }
}

void none(int n, float x, float *p, float *q) {
  int i;
#pragma acc data copy(p[0 : n]) default(none)
#pragma acc parallel loop firstprivate(n, x)
  for (i = 0; i < n; i++)
    p[i] = x * q[i]; // want warning "'q' is used under default\\(none\\)"
}
