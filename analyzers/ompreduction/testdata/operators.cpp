struct Pair { double low, high; };
struct Wider : Pair {};
struct Sum { Sum(); Sum &operator+=(const Sum &); };
class Hidden { Hidden &operator+=(const Hidden &); };

#pragma omp declare reduction(widen : Pair : omp_out.low += omp_in.low)
#pragma omp declare reduction(widen : Pair : omp_out.high += omp_in.high) // want error "declared twice"
#pragma omp declare reduction(frozen : const int : (void)omp_in) // want error "must not be an array"
#pragma omp declare reduction(+ : int : omp_out += omp_in) // want warning "built in"

void operators(int n, float x, int *p, Pair pair, Wider wider, Sum sum, Hidden hidden) {
  const int limit = n;
#pragma omp declare reduction(scaled : int : omp_out += n * omp_in) // want error "only omp_in and omp_out"
#pragma omp parallel reduction(& : n) reduction(max : x) reduction(widen : pair, wider) reduction(+ : sum, p[0 : 4])
  ;
#pragma omp parallel reduction(+ : limit) // want error "is const"
  ;
#pragma omp parallel reduction(| : x) // want error "not defined for 'x'"
  ;
#pragma omp parallel reduction(+ : p) // want error "not defined for 'p'"
  ;
#pragma omp parallel reduction(max : p) // want warning "not defined for 'p'"
  ;
#pragma omp parallel reduction(+ : pair) // want error "no operator\\+"
  ;
#pragma omp parallel reduction(+ : hidden) // want error "not accessible"
  ;
#pragma omp parallel reduction(widen : n) // want error "no built-in reduction"
  ;
  {
#pragma omp declare reduction(inner : int : omp_out ^= omp_in)
#pragma omp parallel reduction(inner : n)
    ;
  }
#pragma omp parallel reduction(inner : n) // want error "no built-in reduction"
  ;
}

struct Bounded { explicit Bounded(int); };
#pragma omp declare reduction(bare : Bounded : omp_out = omp_in)
#pragma omp declare reduction(started : Bounded : omp_out = omp_in) initializer(omp_priv(0))

void initializers(Bounded b) {
#pragma omp parallel reduction(started : b)
  ;
#pragma omp parallel reduction(bare : b) // want error "no default constructor"
  ;
}

void tasks(int n) {
#pragma omp taskgroup task_reduction(+ : n)
  {
#pragma omp task in_reduction(+ : n)
    n++;
#pragma omp task in_reduction(* : n) // want warning "takes part in a reduction with \\+"
    n *= 2;
  }
#pragma omp parallel reduction(task, + : n)
  {
#pragma omp task in_reduction(+ : n)
    n++;
#pragma omp task
    n++; // want warning "a task uses 'n'"
  }
}
