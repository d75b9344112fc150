// A race stands in the user's lambda, however many functions pass that along.
template <class F> void visit(int i, F f) { f(i); }

template <class F> void forAll(int n, F f) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) visit(i, [&](int j) { f(j); });
}

double sum(int n, const double *x) {
  double total = 0;
  forAll(n, [&](int i) {
    total += x[i]; // want warning "data race on 'total'"
  });
  return total;
}

void add(double &to, double x) { to += x; }

double throughCall(int n, const double *x) {
  double total = 0;
  forAll(n, [&](int i) {
    add(total, x[i]); // want warning "data race"
  });
  return total;
}

// A callee's own lambda is the callee's business.
void addAll(double &to, const double *x) {
  visit(0, [&](int i) { to += x[i]; });
}

double calleesOwn(int n, const double *x) {
  double total = 0;
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    addAll(total, x + i); // want warning "data race on 'total'"
  return total;
}
