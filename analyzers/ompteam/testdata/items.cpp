struct Cell { void (*move)(Cell *, double); };
void settle(Cell *, double);

void step(Cell **cells, int n, double dt) {
#pragma omp parallel // want warning "every thread runs the whole of this loop"
  for (int i = 0; i < n; i++) cells[i]->move(cells[i], dt);

  // Braces show that the team is meant, and the callee may share its work out.
#pragma omp parallel
  {
    for (int i = 0; i < n; i++) settle(cells[i], dt);
  }
}
