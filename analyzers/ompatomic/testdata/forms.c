struct pair { int a, b; };

void plain(int x, int v, int e, int *p, struct pair s, struct pair t) {
#pragma omp atomic read
  v = p[e];
#pragma omp atomic read
  v = x + 1; // want error "is a value"
#pragma omp atomic write
  s = t; // want error "not a scalar type"
#pragma omp atomic write
  x += 1; // want error "plain assignment"
#pragma omp atomic write
  x = x + 1; // want warning "read a second time"
#pragma omp atomic
  s.a = e * 2 - s.a;
#pragma omp atomic
  p[e] = p[v] + 1; // want error "one other operand"
#pragma omp atomic
  x = x && e; // want error "not one of the atomic operators"
#pragma omp atomic
  x %= e; // want warning "not one of the atomic operators"
#pragma omp atomic
  { x++; } // want error "must be an update"
#pragma omp atomic capture
  v = x <<= 1;
#pragma omp atomic capture
  x = x++; // want warning "both the atomic location"
#pragma omp atomic capture
  { v = x; x = e; }
#pragma omp atomic capture
  { x--; v = x; }
#pragma omp atomic capture
  { x = e; v = x; } // want error "one other operand"
#pragma omp atomic capture
  { v = x; e++; } // want error "change that same x"
#pragma omp atomic capture
  { v = x++; } // want error "exactly two statements"
}

void conditional(int x, int v, int e, int d, int r) {
#pragma omp atomic compare
  if (e < x) { x = e; }
#pragma omp atomic compare
  x = x == e ? d : x;
#pragma omp atomic compare
  if (x <= e) { x = e; } // want error "comparison with"
#pragma omp atomic compare
  if (x < e) { x = d; } // want error "the one that is stored"
#pragma omp atomic compare
  if (x < e) x = e; // want warning "needs braces"
#pragma omp atomic compare
  x = x < e ? x : e; // want error "last operand"
#pragma omp atomic compare weak
  if (x < e) { x = e; } // want error "'weak' needs"
#pragma omp atomic compare capture
  if (x == e) { x = d; } else { v = x; }
#pragma omp atomic compare capture
  { r = x == e; if (r) { x = d; } else { v = x; } }
#pragma omp atomic compare capture
  { v = x; x = x > e ? e : x; }
#pragma omp atomic compare capture
  if (x == e) { x = d; } // want error "nothing is captured"
#pragma omp atomic compare capture
  { if (x < e) { x = e; } v = d; } // want error "must be that of 'x'"
#pragma omp atomic compare capture
  { r = x == e; if (v) { x = d; } } // want error "must test 'r'"
}
