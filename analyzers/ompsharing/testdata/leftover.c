#include <no_such_library.h>

void clear(int *v, int n) {
#pragma omp parallel for private(spare, library_state, SCRATCH) // want warning "'spare' is listed in private, but nothing in sight declares it"
  for (int i = 0; i < n; i++) v[i] = library_state = i;
}
