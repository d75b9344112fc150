static unsigned state = 1, uses;
static double kept[1000];

double draw(void) {
  state = state * 69069u + 1;
  return state;
}

double locked(void) {
  double n;
#pragma omp critical
  n = ++uses;
  return n;
}

void add(double *into, double x) { *into += x; }

void put(int i, double x) { kept[i] = x; }
