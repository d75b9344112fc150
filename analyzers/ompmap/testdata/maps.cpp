// flags: -fopenmp-version=51
struct Later;
extern Later later;
int ticks;
#pragma omp threadprivate(ticks)
struct List { int n; double *data; };
struct Other { int n; };

#pragma omp declare mapper(deep : List l) map(l, l.data[0 : l.n])
#pragma omp declare mapper(deep : List l) map(l) // want error "declared twice"
#pragma omp declare mapper(number : int i) map(i) // want error "needs a struct"

void maps(int n, double *p, List list, Other other) {
  double a[8];
#pragma omp target enter data map(to : n) map(alloc : a)
#pragma omp target enter data map(from : n) // want error "does not take the map type from"
#pragma omp target exit data map(n) // want error "needs a map type"
#pragma omp target map(delete : n) // want error "does not take the map type delete"
  ;
#pragma omp target map(ticks) // want error "threadprivate"
  ;
#pragma omp target map(later) // want error "incomplete"
  ;
#pragma omp target
  (void)&later; // want error "incomplete"
#pragma omp target map(list, list.data[0 : n], a[0 : 4], a[4 : 4])
  ;
#pragma omp target map(a[0 : 4], a[2 : 4]) // want warning "parts of one array"
  ;
#pragma omp target update to(n) from(n) // want warning "they are the same"
#pragma omp target is_device_ptr(p)
  ;
#pragma omp target is_device_ptr(n) // want error "needs a pointer"
  ;
#pragma omp target is_device_ptr(p) map(p[0 : n]) // want error "reached through the other"
  ;
#pragma omp target data use_device_ptr(p) use_device_addr(a)
  ;
#pragma omp target data use_device_ptr(a) // want error "use_device_addr takes any variable"
  ;
#pragma omp target data use_device_ptr(p) use_device_addr(p) // want warning "asked for twice"
  ;
#pragma omp target map(mapper(deep), to : list)
  ;
#pragma omp target map(mapper(deep), to : other) // want error "no declare mapper directive provides 'deep'"
  ;
#pragma omp target map(mapper(deep), to : n) // want error "no struct, class or union"
  ;
}
