int work(int);

int waits(void) {
  int a = 0, b = 0, c = 0, d = 0;
#pragma omp task shared(a)
  a = work(1); // want warning "a task writes it while code outside it reads it"
  d = a;
#pragma omp task shared(b, c)
  {
    b = work(2);
#pragma omp task shared(c) // want note "may outlive its parent"
    c = work(3); // want warning "'c'"
  }
#pragma omp taskwait
  d += b + c;
#pragma omp taskgroup
  {
#pragma omp task shared(b)
#pragma omp task shared(b)
    b = work(4);
  }
#pragma omp task shared(d) if (0)
  d += b;
#pragma omp task
  d++;
  return d;
}

int depends(void) {
  int x, y, z, sum = 0;
#pragma omp parallel
#pragma omp single
  {
#pragma omp task depend(out : x)
    x = work(1);
#pragma omp task depend(in : x) depend(out : y)
    y = work(x);
#pragma omp task depend(in : y)
    z = x + y; // want warning "a task writes it while another task reads it"
#pragma omp task depend(in : y)
    sum = z;
#pragma omp taskwait depend(in : y)
    work(x + y);
  }
  return sum;
}

void loops(int n, int *v) {
  int total = 0, i;
#pragma omp parallel
#pragma omp single
  {
    for (int k = 0; k < n; k++) {
#pragma omp task depend(out : v[k])
      {
        v[k] = work(k);
        total += k; // want warning "several instances of a task update it"
      }
    }
    for (int k = 1; k < n; k++) {
#pragma omp task depend(in : v[k - 1]) depend(inout : v[k])
      v[k] += v[k - 1];
    }
  }
#pragma omp parallel
#pragma omp single
  for (i = 0; i < n; i++) { // want warning "'i'"
#pragma omp task
    work(i);
  }
#pragma omp parallel
#pragma omp single
  for (i = 0; i < n; i++) {
#pragma omp task firstprivate(i)
    v[i] = work(i);
#pragma omp task depend(mutexinoutset : total)
    total++;
  }
#pragma omp parallel
#pragma omp single
  for (i = 0; i < n; i++) {
#pragma omp task
    total += i;
#pragma omp taskwait
  }
}

struct node { struct node *next; int value; };

void list(struct node *head) {
#pragma omp parallel
#pragma omp single
  for (struct node *p = head; p; p = p->next) {
#pragma omp task
    p->value = work(p->value);
  }
}

void sections(int *v) {
  int x = 0, y = 0;
#pragma omp parallel sections
  {
#pragma omp section
    { x = work(1); v[0] = 1; } // want warning "a section writes it while another section reads it"
#pragma omp section
    { y = work(x); v[1] = y; }
  }
}

void offloads(int n, int *v, int *w) {
#pragma omp target nowait map(v[0 : n])
  for (int i = 0; i < n; i++) v[i] = i; // want warning "'v.i.'"
#pragma omp target map(v[0 : n])
  for (int i = 0; i < n; i++) v[i]++;
#pragma omp taskwait
#pragma omp target nowait map(w[0 : n]) depend(out : w)
  for (int i = 0; i < n; i++) w[i] = i;
#pragma omp target map(w[0 : n]) depend(inout : w)
  for (int i = 0; i < n; i++) w[i]++;
}

void items(int n, int size, double *a) {
#pragma omp parallel
#pragma omp single
  for (int k = 0; k < n; k++) {
#pragma omp task depend(inout : a[k * size])
    for (int j = 0; j < size; j++) a[k * size + j] *= 2;
    for (int i = k + 1; i < n; i++) {
#pragma omp task depend(in : a[k * size]) depend(inout : a[i * size])
      for (int j = 0; j < size; j++) a[i * size + j] -= a[k * size + j];
    }
  }
#pragma omp parallel
#pragma omp single
  for (int k = 1; k < n; k++) {
#pragma omp task depend(out : a[k])
    a[k] = k; // want warning "'a.k.'"
#pragma omp task depend(in : a[k - 1])
    a[n + k] = a[k];
  }
}

#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define MIN(a, b) ((a) < (b) ? (a) : (b))

void wavefront(int bx, int by, int sx, int sy, int nx, int ny, float *v, float **proxy) {
  for (int j = MAX(1, by * sy); j < MIN(ny - 1, (by + 1) * sy); j++)
    for (int i = MAX(1, bx * sx); i < MIN(nx - 1, (bx + 1) * sx); i++) {
#pragma omp task depend(in : proxy[i][j - 1], proxy[i - 1][j]) depend(out : proxy[i][j])
      v[i + nx * j] = v[i - 1 + nx * j] + v[i + nx * (j - 1)];
    }
#pragma omp taskwait
}
