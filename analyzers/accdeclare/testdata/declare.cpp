double table[8], other[8], big[8];
#pragma acc declare create(table) link(big)
#pragma acc declare copyin(table) // want error "listed twice"
#pragma acc declare copy(other) // want error "needs a function to end with"

void local(double *p, int n) {
  extern double elsewhere[8];
  double work[8], more[8];
#pragma acc declare copy(work) present(p[0 : n])
#pragma acc declare create(big) // want error "scope that declares 'big'"
#pragma acc declare link(more) // want error "global or extern"
#pragma acc declare copyout(elsewhere) // want error "extern variable"
}

struct Grid {
  int size;
#pragma acc declare create(size) // want error "exists only in an object"
};

int one(int);
int both(int);
int both(double);
#pragma acc routine(one) seq bind("first")
#pragma acc routine(one) seq bind("second") // want error "bound to \"first\" already"
#pragma acc routine(both) seq // want error "2 overloads"
#pragma acc routine(table) seq // want error "needs a function or a lambda"
