#include <Eigen/Dense>
#include <functional>
#include <no_such_library.h>

static void parallel_for(int n, const std::function<void(int)> &body) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) body(i);
}

int wrapped(int *v, int n) {
  int sum = 0;
  parallel_for(n, [&](int i) { v[i] = i; });
  parallel_for(n, [&](int i) { sum += v[i]; }); // want warning "'sum': every thread updates it"
  return sum;
}

struct Tally { virtual void add(int) = 0; };
struct Total : Tally { int sum = 0; void add(int x) override { sum += x; } };

void overridden(Tally &tally, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) tally.add(i); // want warning "'tally.sum': every thread updates it"
}

template <class T> struct Base { int calls; void count() { calls++; } };
template <class T> struct Derived : Base<T> {
  void run(int n) {
#pragma omp parallel for
    for (int i = 0; i < n; i++) this->count(); // want warning "'calls': every thread updates it"
  }
};

void others(Eigen::MatrixXd &m, Eigen::VectorXd &sums, Money *prices, int n) {
  Money total;
  int steps = 0;
#pragma omp parallel for
  for (int i = 0; i < m.rows(); i++) {
    total += prices[i]; // want warning "'total': every thread updates it"
    for (int j = 0; j < m.cols(); j++, steps += 2) { // want warning "'steps': every thread updates it"
      m(i, j) *= 2;
      sums[j] += m(i, j); // want warning "'sums.j.': every thread updates it"
    }
  }
}

static int *table, made;
static int *lazy() { if (!table) { table = new int[8]; made++; } return table; }
void unseen();

void startedFirst(int *v) {
  lazy();
  unseen();
#pragma omp parallel for
  for (int i = 0; i < 8; i++) v[i] = lazy()[i];
}

int roots(const int *parent, int n) {
  int count = 0;
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    if (parent[i] == i) count++; // want warning "'count'"
  return count;
}
