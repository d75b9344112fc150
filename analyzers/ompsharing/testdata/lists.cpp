// flags: -fopenmp-version=51
int ticks;
#pragma omp threadprivate(ticks)
struct Pool { static int size; };

void lists(int n, int x, int *p) {
#pragma omp parallel for firstprivate(x) lastprivate(x)
  for (int i = 0; i < n; i++) x = i;
#pragma omp parallel private(x) shared(x) // want error "both private and shared"
  ;
#pragma omp parallel private(x, x) // want warning "twice in private"
  ;
#pragma omp parallel reduction(+ : x) reduction(* : x) // want error "twice in reduction"
  ;
#pragma omp teams distribute firstprivate(x) lastprivate(x) // want error "both firstprivate and lastprivate"
  for (int i = 0; i < n; i++) x = i;
#pragma omp simd aligned(p) linear(p)
  for (int i = 0; i < n; i++) p++;
#pragma omp target map(x) firstprivate(x) // want error "both map and firstprivate"
  ;
#pragma omp target parallel map(x) firstprivate(x)
  ;
#pragma omp target is_device_ptr(p) private(p) // want error "both is_device_ptr and private"
  ;
#pragma omp parallel copyin(ticks) firstprivate(Pool::size)
  ;
#pragma omp parallel private(ticks) // want error "is threadprivate"
  ;
#pragma omp parallel private(Pool::size) // want error "always shared"
  ;
}

void context(int n, int x, int &total) {
#pragma omp parallel
  {
    int mine = 0;
#pragma omp for reduction(+ : x)
    for (int i = 0; i < n; i++) x += i;
#pragma omp for reduction(+ : mine) // want error "each thread has its own"
    for (int i = 0; i < n; i++) mine += i;
#pragma omp single copyprivate(mine, ticks)
    mine = 1;
#pragma omp single copyprivate(x) // want error "it is shared"
    x = 1;
  }
#pragma omp parallel
#pragma omp target
#pragma omp for reduction(+ : x) // want warning "each thread has its own"
  for (int i = 0; i < n; i++) x += i;
#pragma omp for lastprivate(x) // want error "each thread has its own"
  for (int i = 0; i < n; i++) x = i;
#pragma omp for reduction(+ : total)
  for (int i = 0; i < n; i++) total += i;
}
